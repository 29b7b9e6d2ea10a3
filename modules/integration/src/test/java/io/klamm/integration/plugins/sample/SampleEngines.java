package io.klamm.integration.plugins.sample;

import java.security.KeyStore;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;

/** Kafka's own engines, which speak only the protocol that {@code sample.tls} names. */
public final class SampleEngines implements SslEngineFactory {
    private static final String KEY = "sample.tls";

    private final DefaultSslEngineFactory stock = new DefaultSslEngineFactory();
    private String protocol;

    @Override
    public void configure(Map<String, ?> settings) {
        stock.configure(settings);
        protocol = (String) settings.get(KEY);
    }

    @Override
    public SSLEngine createClientSslEngine(String host, int port, String identification) {
        return stock.createClientSslEngine(host, port, identification);
    }

    @Override
    public SSLEngine createServerSslEngine(String host, int port) {
        SSLEngine engine = stock.createServerSslEngine(host, port);
        engine.setEnabledProtocols(new String[] {protocol});
        return engine;
    }

    @Override
    public boolean shouldBeRebuilt(Map<String, Object> next) {
        return !protocol.equals(next.get(KEY));
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of(KEY);
    }

    @Override
    public KeyStore keystore() {
        return stock.keystore();
    }

    @Override
    public KeyStore truststore() {
        return stock.truststore();
    }

    @Override
    public void close() {
        stock.close();
    }
}
