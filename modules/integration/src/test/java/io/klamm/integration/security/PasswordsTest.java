package io.klamm.integration.security;

import static io.klamm.integration.security.Guest.merged;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.Tree;
import io.klamm.testkit.TestBroker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateDelegationTokenOptions;
import org.apache.kafka.clients.admin.ExpireDelegationTokenOptions;
import org.apache.kafka.clients.admin.RenewDelegationTokenOptions;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialDeletion;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.DelegationTokenOwnerMismatchException;
import org.apache.kafka.common.errors.UnacceptableCredentialException;
import org.apache.kafka.common.errors.UnsupportedByAuthenticationException;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;
import org.apache.kafka.common.security.scram.internals.ScramCredentialUtils;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** PLAIN, SCRAM and delegation tokens, with the stock client. */
class PasswordsTest {
    private static final Authority AUTHORITY = new Authority();
    private static final String USERS =
            Guest.plainJaas("user_alice=\"alice-secret\" user_bob=\"bob-secret\" user_eve=\"eve-secret\"");
    private static TestBroker broker;
    private static Guest door;
    private static Guest alice;

    /** Admits a user whose password is the name twice over. */
    public static final class NameTwice implements AuthenticateCallbackHandler {
        @Override
        public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {}

        @Override
        public void handle(Callback[] callbacks) {
            PlainAuthenticateCallback check = (PlainAuthenticateCallback) callbacks[1];
            check.authenticated(new String(check.password())
                    .equals(((NameCallback) callbacks[0]).getDefaultName().repeat(2)));
        }

        @Override
        public void close() {}
    }

    @BeforeAll
    static void start() {
        broker = TestBroker.start(merged(
                Guest.TOKENS,
                AUTHORITY.issue("CN=broker").inline(),
                Map.of(
                        "listeners",
                        "PLAINTEXT://127.0.0.1:0,SASL_SSL://127.0.0.1:0,SASL_PLAINTEXT://127.0.0.1:0",
                        "connection.failed.authentication.delay.ms",
                        "0",
                        "sasl.enabled.mechanisms",
                        "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
                        "listener.name.sasl_ssl.plain.sasl.jaas.config",
                        USERS,
                        "listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config",
                        Guest.scramJaas(""),
                        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
                        Guest.scramJaas(""),
                        "listener.name.sasl_plaintext.sasl.enabled.mechanisms",
                        "PLAIN",
                        "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                        Guest.plainJaas(""),
                        "listener.name.sasl_plaintext.plain.connections.max.reauth.ms",
                        "1000",
                        "listener.name.sasl_plaintext.plain.sasl.server.callback.handler.class",
                        NameTwice.class.getName())));
        door = Guest.at(broker.port("SASL_SSL"), "SASL_SSL").with(AUTHORITY.trusted());
        alice = door.as("PLAIN", "alice", "alice-secret");
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void plainAdmitsTheUsersOfItsJaasEntry() throws Exception {
        try (LogCapture log = LogCapture.of("io.klamm")) {
            assertThat(alice.principal()).isEqualTo("User:alice");
            alice.assertRoundTrip("plain");
            door.as("PLAIN", "alice", "bob-secret").assertTurnedAway();
            door.as("PLAIN", "nobody", "alice-secret").assertTurnedAway();
            assertThat(log.messages()).isNotEmpty().noneMatch(line -> line.contains("-secret"));
        }
    }

    @Test
    void aListenerHasItsOwnMechanismsAndHandler() throws Exception {
        Guest other = Guest.at(broker.port("SASL_PLAINTEXT"), "SASL_PLAINTEXT");

        assertThat(other.as("PLAIN", "tom", "tomtom").principal()).isEqualTo("User:tom");
        other.as("PLAIN", "alice", "alice-secret").assertTurnedAway();
        other.as("SCRAM-SHA-256", "tom", "tomtom").assertTurnedAway();
    }

    @Test
    void aProducerLogsInAgainOnItsConnection() throws Exception {
        try (Producer<String, String> producer = Guest.at(broker.port("SASL_PLAINTEXT"), "SASL_PLAINTEXT")
                .as("PLAIN", "tom", "tomtom")
                .producer()) {
            AtomicLong next = new AtomicLong();
            Await.until("a second login", () -> {
                assertThat(producer.send(new ProducerRecord<>("again", "v"))
                                .get()
                                .offset())
                        .isEqualTo(next.getAndIncrement());
                return producer.metrics().entrySet().stream()
                        .anyMatch(metric -> metric.getKey().name().equals("successful-reauthentication-total")
                                && (Double) metric.getValue().metricValue() > 0);
            });
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SCRAM_SHA_256", "SCRAM_SHA_512"})
    void aScramUserLogsInFromItsCreationToItsDeletion(ScramMechanism mechanism) throws Exception {
        String user = "a/b=c," + mechanism;
        ScramCredentialInfo info = new ScramCredentialInfo(mechanism, 4096);
        Guest guest = door.as(mechanism.mechanismName(), user, "scram-secret");
        try (Admin admin = alice.admin()) {
            guest.assertTurnedAway();
            assertThatThrownBy(() -> admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                                    user, new ScramCredentialInfo(mechanism, 10), "weak")))
                            .all()
                            .get())
                    .hasCauseInstanceOf(UnacceptableCredentialException.class);

            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(user, info, "scram-secret")))
                    .all()
                    .get();
            assertThat(admin.describeUserScramCredentials()
                            .all()
                            .get()
                            .get(user)
                            .credentialInfos())
                    .containsExactly(info);
            assertThat(guest.principal()).isEqualTo("User:" + user);
            door.as(mechanism.mechanismName(), user, "wrong").assertTurnedAway();

            admin.alterUserScramCredentials(List.of(new UserScramCredentialDeletion(user, mechanism)))
                    .all()
                    .get();
            guest.assertTurnedAway();
        }
    }

    @Test
    void aUserThatAnOldToolWritesToZooKeeperLogsIn() throws Exception {
        String credential = ScramCredentialUtils.credentialToString(
                new ScramFormatter(org.apache.kafka.common.security.scram.internals.ScramMechanism.SCRAM_SHA_512)
                        .generateCredential("old-secret", 4096));
        try (Tree tree = new Tree(broker)) {
            tree.create("/config/users/old%20hand", "{'version':1,'config':{'SCRAM-SHA-512':'" + credential + "'}}");
        }

        Await.untilAsserted(() -> assertThat(
                        door.as("SCRAM-SHA-512", "old hand", "old-secret").principal())
                .isEqualTo("User:old hand"));
    }

    @Test
    void aTokenStandsForItsOwnerUntilItIsExpired() throws Exception {
        try (Admin owner = alice.admin();
                Admin renewer = door.as("PLAIN", "bob", "bob-secret").admin();
                Admin stranger = door.as("PLAIN", "eve", "eve-secret").admin()) {
            DelegationToken token = owner.createDelegationToken(
                            new CreateDelegationTokenOptions().renewers(List.of(new KafkaPrincipal("User", "bob"))))
                    .delegationToken()
                    .get();
            Guest bearer = bearer(token, token.hmacAsBase64String());

            bearer.assertRoundTrip("token");
            assertThatThrownBy(bearer::principal).hasCauseInstanceOf(UnsupportedByAuthenticationException.class);
            bearer(token, "forged").assertTurnedAway();
            assertThat(renewer.describeDelegationToken().delegationTokens().get())
                    .contains(token);
            assertThatThrownBy(() -> stranger.renewDelegationToken(token.hmac())
                            .expiryTimestamp()
                            .get())
                    .hasCauseInstanceOf(DelegationTokenOwnerMismatchException.class);
            assertThat(renewer.renewDelegationToken(
                                    token.hmac(),
                                    new RenewDelegationTokenOptions()
                                            .renewTimePeriodMs(
                                                    Duration.ofHours(1).toMillis()))
                            .expiryTimestamp()
                            .get())
                    .isBetween(
                            token.tokenInfo().issueTimestamp()
                                    + Duration.ofHours(1).toMillis(),
                            token.tokenInfo().expiryTimestamp() - 1);

            owner.expireDelegationToken(token.hmac(), new ExpireDelegationTokenOptions().expiryTimePeriodMs(-1))
                    .expiryTimestamp()
                    .get();
            bearer.assertTurnedAway();
        }
    }

    @Test
    void aTokenOutlivesARestartAndNotItsTime() throws Exception {
        try (Admin owner = alice.admin()) {
            DelegationToken lasting =
                    owner.createDelegationToken().delegationToken().get();
            DelegationToken brief = owner.createDelegationToken(new CreateDelegationTokenOptions().maxLifetimeMs(1))
                    .delegationToken()
                    .get();
            broker.restart();

            bearer(lasting, lasting.hmacAsBase64String()).assertAdmitted();
            bearer(brief, brief.hmacAsBase64String()).assertTurnedAway();
        }
    }

    private static Guest bearer(DelegationToken token, String hmac) {
        return door.using(
                "SCRAM-SHA-256",
                Guest.scramJaas(
                        "tokenauth=true username=\"" + token.tokenInfo().tokenId() + "\" password=\"" + hmac + "\""));
    }
}
