package io.klamm.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.testkit.TestBroker;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.security.auth.SecurityProviderCreator;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each key that tunes TLS takes effect, on the listener that it is set for. */
class TlsSettingsTest {
    private static final Authority AUTHORITY = new Authority();
    private static final Set<String> ASKED_OF_THE_SPY = ConcurrentHashMap.newKeySet();

    @TempDir
    static Path folder;

    private static TestBroker broker;

    /** Offers the JDK's own services under other names, and notes which are taken. */
    public static final class Spy implements SecurityProviderCreator {
        @Override
        public Provider getProvider() {
            return new SpyProvider();
        }
    }

    private static final class SpyProvider extends Provider {
        private static final long serialVersionUID = 1;

        SpyProvider() {
            super("Spy", "1", "Notes what is asked of it");
            Map.of("SSLContext", "TLSv1.3", "KeyManagerFactory", "SunX509", "TrustManagerFactory", "PKIX")
                    .forEach((type, real) -> putService(new Provider.Service(this, type, "Spied", "none", null, null) {
                        @Override
                        public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
                            ASKED_OF_THE_SPY.add(type);
                            return Security.getProvider("SunJSSE")
                                    .getService(type, real)
                                    .newInstance(parameter);
                        }
                    }));
        }
    }

    /** Speaks only TLS 1.2. */
    public static final class OldEngines extends DefaultSslEngineFactory {
        @Override
        public SSLEngine createServerSslEngine(String host, int port) {
            SSLEngine engine = super.createServerSslEngine(host, port);
            engine.setEnabledProtocols(new String[] {"TLSv1.2"});
            return engine;
        }
    }

    @BeforeAll
    static void start() throws Exception {
        Authority.Identity own = AUTHORITY.issue("CN=broker");
        broker = new ManyListeners(
                        "SSL",
                        Guest.merged(
                                own.storedIn(folder.resolve("keys"), "JKS"),
                                Map.of(
                                        "security.providers", Spy.class.getName(),
                                        "password.encoder.secret", "encoder-secret",
                                        "password.encoder.cipher.algorithm", "AES/GCM/NoPadding",
                                        "password.encoder.keyfactory.algorithm", "PBKDF2WithHmacSHA256",
                                        "password.encoder.key.length", "256",
                                        "password.encoder.iterations", "1025")))
                .with("usual", Map.of())
                .with("suites", Map.of("ssl.cipher.suites", "TLS_CHACHA20_POLY1305_SHA256"))
                .with("versions", Map.of("ssl.enabled.protocols", "TLSv1.2"))
                .with("engines", Map.of("ssl.engine.factory.class", OldEngines.class.getName()))
                .with("random", Map.of("ssl.secure.random.implementation", "SHA1PRNG"))
                .with(
                        "spied",
                        Map.of(
                                "ssl.provider",
                                "Spy",
                                "ssl.protocol",
                                "Spied",
                                "ssl.keymanager.algorithm",
                                "Spied",
                                "ssl.trustmanager.algorithm",
                                "Spied"))
                .with(
                        "locked",
                        Guest.merged(
                                own.storedIn(folder.resolve("locked"), "JKS", "key-secret"),
                                Map.of("ssl.key.password", "key-secret")))
                .with(
                        "trusting",
                        Guest.merged(
                                AUTHORITY.trustedIn(folder.resolve("roots"), "PKCS12"),
                                Map.of("ssl.client.auth", "required")))
                .start();
    }

    @AfterAll
    static void stop() {
        broker.close();
        assertThat(Security.getProvider("Spy")).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "usual, TLSv1.3, TLS_AES_",
        "suites, TLSv1.3, TLS_CHACHA20_POLY1305_SHA256",
        "versions, TLSv1.2, TLS_ECDHE_ECDSA_",
        "engines, TLSv1.2, TLS_ECDHE_ECDSA_",
        "random, TLSv1.3, TLS_AES_",
        "spied, TLSv1.3, TLS_AES_",
        "locked, TLSv1.3, TLS_AES_"
    })
    void aHandshakeSettlesOnWhatItsListenerAllows(String listener, String version, String suite) throws Exception {
        SSLSession session = AUTHORITY.handshake(broker.port(listener));
        assertThat(session.getProtocol()).isEqualTo(version);
        assertThat(session.getCipherSuite()).startsWith(suite);
    }

    @Test
    void theNamedProviderAndAlgorithmsAreTaken() {
        assertThat(Security.getProviders()[0].getName()).isEqualTo("Spy");
        assertThat(ASKED_OF_THE_SPY)
                .containsExactlyInAnyOrder("SSLContext", "KeyManagerFactory", "TrustManagerFactory");
    }

    @Test
    void aTrustStoreFileDecidesWhoComesIn() throws Exception {
        Guest guest = Guest.at(broker.port("trusting"), "SSL").with(AUTHORITY.trusted());
        guest.with(AUTHORITY.issue("CN=alice").inline()).assertAdmitted();
        guest.with(new Authority().issue("CN=alice").inline()).assertTurnedAway();
    }

    @ParameterizedTest
    @CsvSource({
        "usual, ssl.provider, no such provider: NONSUCH",
        "usual, ssl.protocol, NONSUCH SSLContext",
        "usual, ssl.keymanager.algorithm, NONSUCH KeyManagerFactory",
        "usual, ssl.trustmanager.algorithm, NONSUCH TrustManagerFactory",
        "usual, ssl.secure.random.implementation, NONSUCH SecureRandom",
        "usual, ssl.cipher.suites, NONSUCH",
        "usual, ssl.enabled.protocols, NONSUCH",
        "locked, ssl.key.password, Cannot recover key",
        "trusting, ssl.truststore.password, password was incorrect",
        "trusting, ssl.truststore.type, NONSUCH"
    })
    void aValueThatCannotWorkIsRefused(String listener, String key, String cause) {
        assertThatThrownBy(() -> set("listener.name." + listener + "." + key, "NONSUCH"))
                .hasMessageContaining("Listener " + listener.toUpperCase(Locale.ROOT))
                .hasMessageContaining(cause);
    }

    @Test
    void aProviderThatIsMissingStopsTheBoot() {
        assertThatThrownBy(() -> TestBroker.start(Map.of("security.providers", "no.such.Creator"))
                        .close())
                .hasMessageContaining("security.providers")
                .hasMessageContaining("no.such.Creator");
    }

    @Test
    void aDynamicSecretIsSealedAsTheEncoderKeysSay() throws Exception {
        set("listener.name.usual.ssl.key.password", Authority.STORE_PASSWORD);
        ZooKeeper zooKeeper = ExternalZooKeeper.connect(broker);
        try {
            assertThat(new String(zooKeeper.getData("/config/brokers/" + broker.id(), false, null), UTF_8))
                    .contains(
                            "cipherAlgorithm:AES/GCM/NoPadding",
                            "keyFactoryAlgorithm:PBKDF2WithHmacSHA256",
                            "keyLength:256",
                            "iterations:1025")
                    .doesNotContain(Authority.STORE_PASSWORD);
        } finally {
            zooKeeper.close();
        }
    }

    private static void set(String key, String value) throws Exception {
        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            Guest.set(admin, broker.id(), key, value);
        }
    }
}
