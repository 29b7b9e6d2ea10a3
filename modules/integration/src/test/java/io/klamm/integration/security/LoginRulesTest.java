package io.klamm.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.message.CreateDelegationTokenRequestData;
import org.apache.kafka.common.message.CreateDelegationTokenResponseData;
import org.apache.kafka.common.message.DescribeDelegationTokenRequestData;
import org.apache.kafka.common.message.DescribeDelegationTokenResponseData;
import org.apache.kafka.common.message.ExpireDelegationTokenRequestData;
import org.apache.kafka.common.message.ExpireDelegationTokenResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.RenewDelegationTokenRequestData;
import org.apache.kafka.common.message.RenewDelegationTokenResponseData;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.security.scram.internals.ScramSaslClientProvider;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The SASL exchange on the wire, with a clock that stands still. */
class LoginRulesTest {
    private static final Duration SESSION = Duration.ofMinutes(5);
    private static TestBroker broker;

    @BeforeAll
    static void start() throws Exception {
        ScramSaslClientProvider.initialize();
        broker = TestBroker.startWithManualClock(Map.of(
                "listeners",
                "PLAINTEXT://127.0.0.1:0,SASL_PLAINTEXT://127.0.0.1:0",
                "connection.failed.authentication.delay.ms",
                "0",
                "delegation.token.secret.key",
                "token-secret",
                "connections.max.reauth.ms",
                Long.toString(SESSION.toMillis()),
                "listener.name.sasl_plaintext.sasl.server.max.receive.size",
                "1000",
                "sasl.enabled.mechanisms",
                "PLAIN,SCRAM-SHA-256",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                Guest.plainJaas("user_alice=right user_bob=right"),
                "listener.name.sasl_plaintext.scram-sha-256.sasl.jaas.config",
                Guest.scramJaas("")));
        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                            "alice", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), "right")))
                    .all()
                    .get();
        }
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAIN", "SCRAM-SHA-256"})
    void afterHandshakeZeroTokensComeBareAndThenRequestsAgain(String mechanism) throws Exception {
        try (RawClient client = connect()) {
            handshake(client, mechanism, 0);
            SaslClient sasl = saslClient(mechanism, "alice", "right");
            byte[] token = sasl.evaluateChallenge(new byte[0]);
            while (token != null) {
                client.sendBytes(ByteBuffer.allocate(4 + token.length)
                        .putInt(token.length)
                        .put(token)
                        .array());
                byte[] challenge = Utils.toArray(client.receiveFrame());
                token = sasl.isComplete() ? null : sasl.evaluateChallenge(challenge);
            }
            assertServed(client);
        }
    }

    @ParameterizedTest
    @CsvSource({"PLAIN, right", "PLAIN, wrong", "SCRAM-SHA-256, right", "SCRAM-SHA-256, wrong"})
    void onlyTheRightPasswordOpensTheConnection(String mechanism, String password) throws Exception {
        try (RawClient client = connect()) {
            SaslAuthenticateResponseData last = logIn(client, mechanism, "alice", password);

            if (password.equals("right")) {
                assertThat(last.sessionLifetimeMs()).isEqualTo(SESSION.toMillis());
                assertServed(client);
            } else {
                assertThat(last.errorCode()).isEqualTo(Errors.SASL_AUTHENTICATION_FAILED.code());
                assertThat(client.isClosedByBroker()).isTrue();
            }
        }
    }

    @Test
    void aRequestBehindAWrongPasswordIsNotServed() throws Exception {
        try (RawClient client = connect()) {
            handshake(client, "PLAIN", 1);
            byte[] login = RawClient.frame(
                    ApiKeys.SASL_AUTHENTICATE,
                    1,
                    1,
                    RawClient.serialize(
                            new SaslAuthenticateRequestData().setAuthBytes("\0alice\0wrong".getBytes(UTF_8)), 1));
            byte[] metadata =
                    RawClient.frame(ApiKeys.METADATA, 4, 2, RawClient.serialize(new MetadataRequestData(), 4));
            client.sendBytes(ByteBuffer.allocate(login.length + metadata.length)
                    .put(login)
                    .put(metadata)
                    .array());

            assertThat(client.receiveFrame().getInt()).as("correlation id").isEqualTo(1);
            assertThat(client.isClosedByBroker()).isTrue();
        }
    }

    @Test
    void anUnknownMechanismIsToldTheKnownOnes() throws Exception {
        try (RawClient client = connect()) {
            SaslHandshakeResponseData reply = handshake(client, "GSSAPI", 1);

            assertThat(reply.errorCode()).isEqualTo(Errors.UNSUPPORTED_SASL_MECHANISM.code());
            assertThat(reply.mechanisms()).containsExactly("PLAIN", "SCRAM-SHA-256");
            assertThat(client.isClosedByBroker()).isTrue();
        }
    }

    @Test
    void beforeLoginFramesAreSmallAndTimeIsShort() throws Exception {
        try (RawClient large = connect();
                RawClient slow = connect();
                RawClient known = connect()) {
            large.sendBytes(ByteBuffer.allocate(4).putInt(1001).array());
            assertThat(large.isClosedByBroker()).isTrue();

            handshake(slow, "PLAIN", 1);
            logIn(known, "PLAIN", "alice", "right");
            broker.advanceClock(Duration.ofMinutes(1));
            assertThat(slow.isClosedByBroker()).isTrue();
            assertThat(known.exchange(
                                    new MetadataRequestData()
                                            .setAllowAutoTopicCreation(false)
                                            .setTopics(List.of(new MetadataRequestData.MetadataRequestTopic()
                                                    .setName("x".repeat(2000)))),
                                    12,
                                    MetadataResponseData.class)
                            .topics())
                    .hasSize(1);
        }
    }

    @Test
    void aSessionEndsUnlessItsOwnUserLogsInAgain() throws Exception {
        try (RawClient renewed = connect();
                RawClient lapsed = connect();
                RawClient swapped = connect()) {
            for (RawClient client : List.of(renewed, lapsed, swapped)) {
                logIn(client, "PLAIN", "alice", "right");
            }
            broker.advanceClock(SESSION.plusSeconds(1));

            logIn(renewed, "PLAIN", "alice", "right");
            assertServed(renewed);
            lapsed.send(new MetadataRequestData(), 12);
            assertThat(lapsed.isClosedByBroker()).isTrue();
            assertThat(logIn(swapped, "PLAIN", "bob", "right").errorCode())
                    .isEqualTo(Errors.SASL_AUTHENTICATION_FAILED.code());
            assertThat(swapped.isClosedByBroker()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(shorts = {0, 1, 2, 3})
    void tokensAreServedInEachVersion(short version) throws Exception {
        try (RawClient client = connect()) {
            logIn(client, "PLAIN", "bob", "right");
            short older = (short) Math.min(version, 2);

            CreateDelegationTokenResponseData token = ask(
                    client, new CreateDelegationTokenRequestData(), version, new CreateDelegationTokenResponseData());
            assertThat(token.principalName()).isEqualTo("bob");
            assertThat(ask(
                                    client,
                                    new DescribeDelegationTokenRequestData().setOwners(null),
                                    version,
                                    new DescribeDelegationTokenResponseData())
                            .tokens())
                    .singleElement()
                    .satisfies(described -> assertThat(described.hmac()).isEqualTo(token.hmac()));
            assertThat(ask(
                                    client,
                                    new RenewDelegationTokenRequestData()
                                            .setHmac(token.hmac())
                                            .setRenewPeriodMs(1000),
                                    older,
                                    new RenewDelegationTokenResponseData())
                            .expiryTimestampMs())
                    .isEqualTo(broker.nowMs() + 1000);
            assertThat(ask(
                                    client,
                                    new ExpireDelegationTokenRequestData()
                                            .setHmac(token.hmac())
                                            .setExpiryTimePeriodMs(-1),
                                    older,
                                    new ExpireDelegationTokenResponseData())
                            .errorCode())
                    .isZero();
        }
    }

    /** For the APIs whose version 0, which kafka-clients lacks, is laid out as version 1. */
    private static <R extends ApiMessage> R ask(RawClient client, ApiMessage request, short version, R reply)
            throws IOException {
        short layout = (short) Math.max(version, 1);
        client.send(ApiKeys.forId(request.apiKey()), version, RawClient.serialize(request, layout));
        reply.read(new ByteBufferAccessor(client.receiveBody()), layout);
        return reply;
    }

    private static RawClient connect() throws IOException {
        return RawClient.connect(broker.port("SASL_PLAINTEXT"));
    }

    private static void assertServed(RawClient client) throws IOException {
        assertThat(client.exchange(new MetadataRequestData(), 12, MetadataResponseData.class)
                        .brokers())
                .hasSize(1);
    }

    private static SaslHandshakeResponseData handshake(RawClient client, String mechanism, int version)
            throws IOException {
        return client.exchange(
                new SaslHandshakeRequestData().setMechanism(mechanism), version, SaslHandshakeResponseData.class);
    }

    /** Gives the last reply. */
    private static SaslAuthenticateResponseData logIn(RawClient client, String mechanism, String user, String password)
            throws IOException {
        assertThat(handshake(client, mechanism, 1).errorCode()).isZero();
        SaslClient sasl = saslClient(mechanism, user, password);
        byte[] token = sasl.evaluateChallenge(new byte[0]);
        SaslAuthenticateResponseData reply;
        do {
            reply = client.exchange(
                    new SaslAuthenticateRequestData().setAuthBytes(token), 2, SaslAuthenticateResponseData.class);
            token = reply.errorCode() != 0 || sasl.isComplete() ? null : sasl.evaluateChallenge(reply.authBytes());
        } while (token != null);
        return reply;
    }

    private static SaslClient saslClient(String mechanism, String user, String password) throws IOException {
        return Sasl.createSaslClient(new String[] {mechanism}, null, "kafka", "localhost", Map.of(), callbacks -> {
            for (Callback callback : callbacks) {
                if (callback instanceof NameCallback name) {
                    name.setName(user);
                } else if (callback instanceof PasswordCallback secret) {
                    secret.setPassword(password.toCharArray());
                }
            }
        });
    }
}
