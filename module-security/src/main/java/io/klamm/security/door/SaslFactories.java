package io.klamm.security.door;

import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.security.auth.callback.CallbackHandler;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslClientFactory;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import javax.security.sasl.SaslServerFactory;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerSaslClient;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerSaslServer;
import org.apache.kafka.common.security.plain.internals.PlainSaslServer;
import org.apache.kafka.common.security.scram.internals.ScramSaslClient;
import org.jspecify.annotations.Nullable;

/**
 * What makes the exchanges of one mechanism: the JVM's providers, or else the classes of {@code kafka-clients}. Those are
 * not taken from the JVM, where they would stay behind, and where another release of them may be. It is immutable.
 */
record SaslFactories(
        String mechanism,
        Map<String, Object> values,
        List<SaslServerFactory> servers,
        List<SaslClientFactory> clients) {
    /** Call it after the login, whose module may register a provider. */
    static SaslFactories of(String mechanism, Map<String, Object> values) {
        return new SaslFactories(
                mechanism,
                values,
                serving(
                        mechanism,
                        Sasl.getSaslServerFactories(),
                        factory -> factory.getMechanismNames(values),
                        List.of(
                                new PlainSaslServer.PlainSaslServerFactory(),
                                new OAuthBearerSaslServer.OAuthBearerSaslServerFactory())),
                serving(
                        mechanism,
                        Sasl.getSaslClientFactories(),
                        factory -> factory.getMechanismNames(values),
                        List.of(
                                new ScramSaslClient.ScramSaslClientFactory(),
                                new OAuthBearerSaslClient.OAuthBearerSaslClientFactory())));
    }

    private static <F> List<F> serving(
            String mechanism, Enumeration<F> registered, Function<F, String[]> names, List<F> kafkas) {
        return Stream.concat(
                        Collections.list(registered).stream()
                                .filter(factory ->
                                        !factory.getClass().getName().startsWith("org.apache.kafka.common.")),
                        kafkas.stream())
                .filter(factory -> List.of(names.apply(factory)).contains(mechanism))
                .toList();
    }

    @Nullable
    SaslServer newServer(String service, String host, CallbackHandler handler) throws SaslException {
        for (SaslServerFactory factory : servers) {
            SaslServer server = factory.createSaslServer(mechanism, service, host, values, handler);
            if (server != null) {
                return server;
            }
        }
        return null;
    }

    @Nullable
    SaslClient newClient(@Nullable String actingAs, String service, String host, CallbackHandler handler)
            throws SaslException {
        for (SaslClientFactory factory : clients) {
            SaslClient client =
                    factory.createSaslClient(new String[] {mechanism}, actingAs, service, host, values, handler);
            if (client != null) {
                return client;
            }
        }
        return null;
    }

    /** Leaves out the values, which hold secrets. */
    @Override
    public String toString() {
        return "the factories of " + mechanism;
    }
}
