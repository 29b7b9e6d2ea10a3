package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import io.klamm.testkit.TestBroker;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLSession;
import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SslAuthenticationContext;
import org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder;
import org.apache.kafka.common.security.ssl.SslPrincipalMapper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** BoringSSL serves the clients and listeners that it suits, and the JVM all others. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class NativeTlsTest {
    private static final Authority AUTHORITY = new Authority();
    private static final SetMultimap<String, String> ENGINES = Multimaps.synchronizedSetMultimap(HashMultimap.create());

    @TempDir
    static Path folder;

    private static TestBroker broker;

    /** Notes whose session each listener's clients have. */
    public static final class Spy extends DefaultKafkaPrincipalBuilder {
        public Spy() {
            super(null, SslPrincipalMapper.fromRules("DEFAULT"));
        }

        @Override
        public KafkaPrincipal build(AuthenticationContext context) {
            SSLSession session = ((SslAuthenticationContext) context).session();
            ENGINES.put(
                    context.listenerName().toLowerCase(Locale.ROOT),
                    (session.getClass().getName().startsWith("io.netty.") ? "native " : "jvm ")
                            + session.getProtocol());
            return super.build(context);
        }
    }

    @BeforeAll
    static void start() throws Exception {
        broker = new ManyListeners(
                        "SSL",
                        Guest.merged(
                                AUTHORITY.issue("CN=broker").storedIn(folder.resolve("keys"), "PKCS12"),
                                AUTHORITY.trusted(),
                                Map.of("principal.builder.class", Spy.class.getName())))
                .with("usual", Map.of())
                .with("older", Map.of())
                .with("rsa", stored("rsa", "RSA", 2048))
                .with("p384", stored("p384", "EC", 384))
                .with("p521", stored("p521", "EC", 521))
                .with("asking", Map.of("ssl.client.auth", "requested"))
                .with("suites", Map.of("ssl.cipher.suites", "TLS_AES_256_GCM_SHA384"))
                .with("off", Map.of("klamm.ssl.native.enable", "false"))
                .start();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @ParameterizedTest
    @CsvSource({
        "usual, TLSv1.3, native",
        "rsa, TLSv1.3, native",
        "p384, TLSv1.3, native",
        "older, TLSv1.2, jvm",
        "p521, TLSv1.3, jvm",
        "asking, TLSv1.3, jvm",
        "suites, TLSv1.3, jvm",
        "off, TLSv1.3, jvm"
    })
    void theEngineFollowsTheListenerAndTheClient(String listener, String version, String engine) throws Exception {
        guest(listener).with(Map.of("ssl.enabled.protocols", version)).assertAdmitted();

        assertThat(ENGINES.get(listener)).containsExactly(engine + " " + version);
    }

    @Test
    void theSuiteIsTheOneThatTheJvmChooses() throws Exception {
        assertThat(AUTHORITY.handshake(port("rsa")).getCipherSuite())
                .isEqualTo(AUTHORITY.handshake(port("off")).getCipherSuite());
    }

    private static Map<String, String> stored(String name, String algorithm, int bits) throws Exception {
        return AUTHORITY.issue("CN=broker", algorithm, bits).storedIn(folder.resolve(name), "PKCS12");
    }

    private static Guest guest(String listener) {
        return Guest.at(port(listener), "SSL").with(AUTHORITY.trusted());
    }

    private static int port(String listener) {
        return broker.port(listener.toUpperCase(Locale.ROOT));
    }
}
