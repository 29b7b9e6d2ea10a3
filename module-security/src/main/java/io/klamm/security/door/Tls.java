package io.klamm.security.door;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.network.ConnectionMode;
import org.apache.kafka.common.security.ssl.SslFactory;
import org.jspecify.annotations.Nullable;

/** One listener's certificates and trust. Any thread may call it. */
final class Tls {
    private final SslFactory factory;
    private final @Nullable NativeTls nativeTls;
    private final Map<String, Object> values;

    /** Between brokers, the certificate must be one that the listener itself trusts. */
    Tls(DoorSettings settings) {
        values = settings.values();
        boolean asksForCertificates =
                !settings.usesSasl() || settings.own().contains(BrokerSecurityConfigs.SSL_CLIENT_AUTH_CONFIG);
        factory = new SslFactory(ConnectionMode.SERVER, asksForCertificates ? null : "none", settings.betweenBrokers());
        factory.configure(values);
        if (values.get(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG) == null) {
            // Only an engine knows whether the JVM has the protocols and the suites.
            factory.createSslEngine("localhost", 0);
        }
        if (values.get(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG) == null
                && values.get(SslConfigs.SSL_PROVIDER_CONFIG) == null
                && certificates().isEmpty()) {
            throw new KafkaException(
                    "it has no certificate with a private key; set ssl.keystore.location or ssl.keystore.key");
        }
        nativeTls = NativeTls.of(settings, factory);
    }

    /** Throws unless clients that accept {@code serving} now would accept this one too, as far as can be told here. */
    void requireFitToReplace(Tls serving, long wallMs) {
        for (X509Certificate certificate : certificates()) {
            boolean valid = certificate.getNotBefore().toInstant().toEpochMilli() <= wallMs
                    && wallMs <= certificate.getNotAfter().toInstant().toEpochMilli();
            if (!valid && !serving.certificates().contains(certificate)) {
                throw new KafkaException("the new certificate is valid only from "
                        + certificate.getNotBefore().toInstant() + " to "
                        + certificate.getNotAfter().toInstant());
            }
        }
        serving.factory.validateReconfiguration(values);
    }

    SSLEngine forClient(InetSocketAddress peer) {
        return factory.createSslEngine(peer.getAddress().getHostAddress(), peer.getPort());
    }

    @Nullable
    SSLEngine nativeForClient(InetSocketAddress peer) {
        return nativeTls == null ? null : nativeTls.forClient(peer);
    }

    SSLEngine towards(String host, int port) {
        return factory.sslEngineFactory().createClientSslEngine(host, port, (String)
                values.get(SslConfigs.SSL_ENDPOINT_IDENTIFICATION_ALGORITHM_CONFIG));
    }

    /** Those that it presents, with their chains. */
    List<X509Certificate> certificates() {
        KeyStore store = factory.sslEngineFactory().keystore();
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            for (String alias : store == null ? List.<String>of() : Collections.list(store.aliases())) {
                for (Certificate each :
                        requireNonNullElse(requireNonNull(store).getCertificateChain(alias), new Certificate[0])) {
                    if (each instanceof X509Certificate certificate) {
                        certificates.add(certificate);
                    }
                }
            }
        } catch (KeyStoreException e) {
            throw new KafkaException(e);
        }
        return certificates;
    }

    Set<String> reconfigurableKeys() {
        return requireNonNullElse(factory.reconfigurableConfigs(), Set.of());
    }

    List<X509Certificate> trusted() {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(factory.sslEngineFactory().truststore());
            return List.of(((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers());
        } catch (GeneralSecurityException e) {
            throw new KafkaException(e);
        }
    }

    void close() {
        factory.close();
    }
}
