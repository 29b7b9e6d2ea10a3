package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mechanisms whose classes are found by name or by service, on the module path of the tarball. */
@Tag("matrix")
class TarballLoginsIT {
    private static final Authority AUTHORITY = new Authority();
    private static final int SECURED_PORT = FreePort.take();

    @TempDir
    static Path folder;

    private static Kdc kdc;
    private static Issuer issuer;
    private static BrokerProcess broker;
    private static Guest door;

    @BeforeAll
    static void start() throws Exception {
        kdc = new Kdc(folder);
        issuer = new Issuer();
        String prefix = "listener.name.sasl_ssl.";
        broker = BrokerProcess.start(
                Guest.merged(
                        Guest.TOKENS,
                        AUTHORITY.issue("CN=broker").storedIn(folder.resolve("first"), "PKCS12"),
                        Map.of(
                                "listeners",
                                "PLAINTEXT://127.0.0.1:0,SASL_SSL://localhost:" + SECURED_PORT,
                                "sasl.enabled.mechanisms",
                                "GSSAPI,OAUTHBEARER,SCRAM-SHA-256",
                                "sasl.kerberos.service.name",
                                "kafka",
                                "sasl.oauthbearer.jwks.endpoint.url",
                                issuer.url("/keys"),
                                "sasl.oauthbearer.expected.audience",
                                "klamm",
                                "sasl.oauthbearer.token.endpoint.url",
                                issuer.url("/token"),
                                prefix + "gssapi.sasl.jaas.config",
                                kdc.enrol("kafka/localhost"),
                                prefix + "oauthbearer.sasl.jaas.config",
                                Issuer.MODULE + " clientId=broker clientSecret=secret;",
                                prefix + "oauthbearer.sasl.login.callback.handler.class",
                                OAuthBearerLoginCallbackHandler.class.getName(),
                                prefix + "scram-sha-256.sasl.jaas.config",
                                Guest.scramJaas(""))),
                Map.of("KAFKA_OPTS", Distribution.QUICK_JVM + " " + kdc.jvmOption()));
        door = Guest.at(SECURED_PORT, "SASL_SSL")
                .with(AUTHORITY.trusted())
                .with(Map.of("bootstrap.servers", "localhost:" + SECURED_PORT));
    }

    @AfterAll
    static void stop() throws Exception {
        broker.close();
        issuer.close();
        kdc.close();
    }

    @Test
    void aKerberosTicketLogsIn() throws Exception {
        Guest known = door.using("GSSAPI", kdc.enrol("bob")).with(Map.of("sasl.kerberos.service.name", "kafka"));
        kdc.enrol("mail/localhost");

        assertThat(known.principal()).isEqualTo("User:bob");
        known.assertRoundTrip("tickets");
        known.with(Map.of("sasl.kerberos.service.name", "mail")).assertTurnedAway();
    }

    @Test
    void onlyATokenOfTheIssuerLogsIn() throws Exception {
        assertThat(alice().principal()).isEqualTo("User:alice");
        door.with(Issuer.presenting(Issuer.signed(Issuer.newKey(), claims -> {})))
                .assertTurnedAway();
    }

    @Test
    void aDelegationTokenLogsInUntilItIsExpired() throws Exception {
        try (Admin admin = alice().admin()) {
            DelegationToken token =
                    admin.createDelegationToken().delegationToken().get();
            Guest holder = door.using(
                    "SCRAM-SHA-256",
                    Guest.scramJaas("tokenauth=true username=\""
                            + token.tokenInfo().tokenId() + "\" password=\"" + token.hmacAsBase64String() + "\""));
            holder.assertAdmitted();

            admin.expireDelegationToken(token.hmac()).expiryTimestamp().get();

            holder.assertTurnedAway();
        }
    }

    @Test
    void aCertificateIsReplacedAndABadOneIsRefused() throws Exception {
        String key = "listener.name.sasl_ssl.ssl.keystore.location";
        Authority.Identity second = AUTHORITY.issue("CN=broker");
        second.storedIn(folder.resolve("second"), "PKCS12");
        AUTHORITY.issue("CN=broker", Duration.ofDays(-1)).storedIn(folder.resolve("expired"), "PKCS12");
        try (Admin admin = alice().admin()) {
            Guest.set(admin, 0, key, folder.resolve("second").toString());
            assertThatThrownBy(() ->
                            Guest.set(admin, 0, key, folder.resolve("expired").toString()))
                    .hasMessageContaining("valid only from");
        }

        assertThat(AUTHORITY.handshake(SECURED_PORT).getPeerCertificates()[0]).isEqualTo(second.certificate());
        alice().assertAdmitted();
    }

    private static Guest alice() {
        return door.with(Issuer.presenting(issuer.signed(claims -> {})));
    }
}
