package io.klamm.integration.security;

import static io.klamm.integration.security.Guest.merged;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.security.Authority.Identity;
import io.klamm.testkit.TestBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.message.MetadataRequestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
    private static final Authority AUTHORITY = new Authority();
    private static final Map<String, String> LISTENERS = Map.of(
            "listeners", "PLAINTEXT://127.0.0.1:0,SSL://127.0.0.1:0", "password.encoder.secret", "encoder-secret");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"JKS", "PKCS12", "PEM"})
    void recordsGoThroughWithEachKindOfStore(String type) throws Exception {
        Identity own = AUTHORITY.issue("CN=broker");
        try (TestBroker broker = TestBroker.start(
                merged(LISTENERS, type.equals("PEM") ? own.inline() : own.storedIn(folder.resolve("keys"), type)))) {
            guest(broker, "SSL")
                    .with(Map.of(
                            "ssl.protocol",
                            "TLSv1.2",
                            "ssl.enabled.protocols",
                            type.equals("JKS") ? "TLSv1.2" : "TLSv1.3,TLSv1.2"))
                    .assertRoundTrip("old");
            guest(broker, "SSL").assertRoundTrip("new");
        }
    }

    @Test
    void eachListenerAsksForCertificatesAsItIsSet() throws Exception {
        Map<String, String> listeners = Map.of(
                "listeners", "MUST://127.0.0.1:0,MAY://127.0.0.1:0",
                "listener.security.protocol.map", "MUST:SSL,MAY:SSL",
                "inter.broker.listener.name", "MUST",
                "ssl.client.auth", "required",
                "listener.name.may.ssl.client.auth", "requested",
                "listener.name.may.ssl.principal.mapping.rules", "RULE:^.*CN=([^,]*).*$/$1/U,DEFAULT");
        try (TestBroker broker = TestBroker.start(
                merged(listeners, Guest.TOKENS, AUTHORITY.issue("CN=broker").inline(), AUTHORITY.trusted()))) {
            Guest must = guest(broker, "MUST");
            Guest may = guest(broker, "MAY");
            Map<String, String> alice = AUTHORITY.issue("OU=shop,CN=alice").inline();

            assertThat(must.with(alice).principal()).isEqualTo("User:CN=alice,OU=shop");
            may.assertAdmitted();
            must.assertTurnedAway();
            must.with(AUTHORITY.issue("CN=alice", Duration.ofDays(-1)).inline()).assertTurnedAway();
            must.with(new Authority().issue("CN=alice").inline()).assertTurnedAway();
            assertThat(may.with(alice).principal()).isEqualTo("User:ALICE");
            try (RawClient plain = RawClient.connect(broker.port("MAY"))) {
                plain.send(new MetadataRequestData(), 12);
                assertThat(plain.socket().getInputStream().readAllBytes())
                        .as("at most a TLS alert")
                        .hasSizeLessThan(8);
            }
        }
    }

    @Test
    void aCertificateIsReplacedWhileItServesAndABadOneIsRefused() throws Exception {
        Path store = folder.resolve("keys");
        Identity second = AUTHORITY.issue("CN=broker");
        Identity third = AUTHORITY.issue("CN=broker");
        try (LogCapture log = LogCapture.of("io.klamm");
                TestBroker broker = TestBroker.start(merged(
                        LISTENERS,
                        AUTHORITY.issue("CN=broker", Duration.ofDays(3)).storedIn(store, "PKCS12")));
                Admin admin = guest(broker, "SSL").admin()) {
            assertThat(log.warnings())
                    .anyMatch(line -> line.contains("CN=broker") && line.contains("valid only until"));

            second.storedIn(store, "PKCS12");
            set(admin, broker, "ssl.keystore.location", store.toString());
            Await.untilAsserted(() -> assertThat(presented(broker)).isEqualTo(second.certificate()));

            Path other = folder.resolve("other");
            AUTHORITY.issue("CN=broker", Duration.ofDays(-1)).storedIn(other, "PKCS12");
            assertThatThrownBy(() -> set(admin, broker, "ssl.keystore.location", other.toString()))
                    .hasMessageContaining("valid only from");
            Files.writeString(other, "no store");
            assertThatThrownBy(() -> set(admin, broker, "ssl.keystore.location", other.toString()))
                    .hasMessageContaining("Listener SSL");
            assertThatThrownBy(() -> set(admin, broker, "ssl.keystore.password", "wrong-secret"))
                    .hasMessageContaining("Listener SSL")
                    .hasMessageNotContaining("wrong-secret");
            assertThatThrownBy(() -> Guest.set(
                            admin, broker.id(), "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,SSL:PLAINTEXT"))
                    .hasMessageContaining("cannot change");
            assertThat(presented(broker)).isEqualTo(second.certificate());

            third.storedIn(other, "PKCS12");
            set(admin, broker, "ssl.keystore.location", other.toString());
            broker.restart();
            assertThat(presented(broker)).isEqualTo(third.certificate());
            assertThat(log.messages()).noneMatch(line -> line.contains("-secret"));
        }
    }

    @Test
    void aStoreThatIsOverwrittenIsTakenWithinAMinuteUnlessItIsBad() throws Exception {
        Path store = folder.resolve("keys");
        Identity first = AUTHORITY.issue("CN=broker");
        Identity second = AUTHORITY.issue("CN=broker");
        try (TestBroker broker = TestBroker.startWithManualClock(merged(LISTENERS, first.storedIn(store, "JKS")))) {
            Files.writeString(store, "no store");
            broker.advanceClock(Duration.ofMinutes(1));
            assertThat(presented(broker)).isEqualTo(first.certificate());

            second.storedIn(store, "JKS");
            broker.advanceClock(Duration.ofMinutes(1));
            assertThat(presented(broker)).isEqualTo(second.certificate());
        }
    }

    @Test
    void aListenerWithoutACertificateStopsTheBoot() {
        assertThatThrownBy(() -> TestBroker.start(LISTENERS).close()).hasMessageContaining("ssl.keystore.location");
    }

    private static Guest guest(TestBroker broker, String listener) {
        return Guest.at(broker.port(listener), "SSL").with(AUTHORITY.trusted());
    }

    private static void set(Admin admin, TestBroker broker, String key, String value) throws Exception {
        Guest.set(admin, broker.id(), "listener.name.ssl." + key, value);
    }

    private static Certificate presented(TestBroker broker) throws Exception {
        return AUTHORITY.handshake(broker.port("SSL")).getPeerCertificates()[0];
    }
}
