package io.klamm.security.door;

import io.netty.buffer.PooledByteBufAllocator;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.OpenSslContextOption;
import io.netty.handler.ssl.OpenSslX509KeyManagerFactory;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.config.SecurityConfig;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.ssl.SslFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * TLS 1.3 through BoringSSL, whose ciphers take much less CPU than the JVM's. It serves only where it has nothing to decide
 * that the JVM would: it judges no certificate, no setting narrows its choices, and the key stays in the JVM. It is immutable.
 */
final class NativeTls {
    private static final Logger LOG = LoggerFactory.getLogger(NativeTls.class);
    private static final String VERSION = "TLSv1.3";

    private static final List<String> SUITES =
            List.of("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256");

    /** With any of these, the operator has chosen how TLS is done. */
    private static final List<String> CHOOSING_KEYS = List.of(
            SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG,
            SslConfigs.SSL_PROVIDER_CONFIG,
            SslConfigs.SSL_SECURE_RANDOM_IMPLEMENTATION_CONFIG,
            SslConfigs.SSL_CIPHER_SUITES_CONFIG,
            SecurityConfig.SECURITY_PROVIDERS_CONFIG);

    private static final List<String> CHOOSING_PROPERTIES = List.of(
            "jdk.tls.namedGroups", "jdk.tls.server.SignatureSchemes", "jdk.tls.server.enableStatusRequestExtension");

    /** The JVM's, which present what is in the key store. */
    private static final Set<String> OWN_KEY_MANAGERS = Set.of("SunX509", "NewSunX509", "PKIX");

    private final SslContext context;

    private NativeTls(SslContext context) {
        this.context = context;
    }

    /** Null where the JVM has to serve every client. {@code factory} is the JVM's, and has been configured. */
    static @Nullable NativeTls of(DoorSettings settings, SslFactory factory) {
        if (!settings.allowsNativeTls()
                || isChosen(settings)
                || !isLikeTheJvms(factory.createSslEngine("localhost", 0))) {
            return null;
        }
        String listener = settings.listener().name();
        try {
            Signer signer = Signer.of(factory.sslEngineFactory().keystore(), settings.values());
            if (signer == null
                    || !OpenSsl.isAvailable()
                    || !OpenSsl.versionString().equals("BoringSSL")) {
                return null;
            }
            SslContext context = SslContextBuilder.forServer(OpenSslX509KeyManagerFactory.newKeyless(signer.chain()))
                    .sslProvider(SslProvider.OPENSSL)
                    .protocols(VERSION)
                    .option(OpenSslContextOption.PRIVATE_KEY_METHOD, signer)
                    .option(OpenSslContextOption.USE_TASKS, true)
                    .build();
            LOG.info("Listener {} does TLS 1.3 through BoringSSL", listener);
            return new NativeTls(context);
        } catch (GeneralSecurityException | IOException e) {
            LOG.warn(
                    "Listener {} leaves all TLS to the JVM, since BoringSSL cannot use its certificate: {}",
                    listener,
                    e.toString());
            return null;
        }
    }

    private static boolean isChosen(DoorSettings settings) {
        return CHOOSING_KEYS.stream()
                        .anyMatch(key -> !settings.texts().getOrDefault(key, "").isBlank())
                || !OWN_KEY_MANAGERS.contains(
                        String.valueOf(settings.values().get(SslConfigs.SSL_KEYMANAGER_ALGORITHM_CONFIG)))
                || CHOOSING_PROPERTIES.stream().anyMatch(property -> System.getProperty(property) != null);
    }

    private static boolean isLikeTheJvms(SSLEngine engine) {
        return engine.getClass().getModule().equals(Object.class.getModule())
                && !engine.getNeedClientAuth()
                && !engine.getWantClientAuth()
                && List.of(engine.getEnabledProtocols()).contains(VERSION)
                && List.of(engine.getEnabledCipherSuites()).containsAll(SUITES);
    }

    SSLEngine forClient(InetSocketAddress peer) {
        return context.newEngine(
                PooledByteBufAllocator.DEFAULT, peer.getAddress().getHostAddress(), peer.getPort());
    }
}
