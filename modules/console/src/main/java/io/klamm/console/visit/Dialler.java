package io.klamm.console.visit;

import static java.util.stream.Collectors.joining;

import io.klamm.config.Listener;
import io.klamm.doctor.wire.Resolver;
import io.klamm.doctor.wire.Wire;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.SslConfigs;

/** Makes clients of this cluster that have a visitor's credentials, and none of the broker's. */
final class Dialler {
    private Dialler() {}

    /** Where this broker tells the entrance's clients to dial. */
    static Node advertised(Host host, Entrance entrance) {
        return host.endpoints().current().stream()
                .filter(endpoint ->
                        endpoint.listener().equalsIgnoreCase(entrance.listener().name()))
                .map(endpoint -> new Node(-1, endpoint.host(), endpoint.port()))
                .findFirst()
                .orElseThrow(() ->
                        new Refusal(503, "The listener " + entrance.listener().name() + " is not open."));
    }

    static Wire open(Host host, Entrance entrance, Map<String, Object> login) {
        Listener listener = entrance.listener();
        Node self = advertised(host, entrance);
        Map<String, Object> settings = new HashMap<>(login);
        settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, Wire.address(self));
        settings.put(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, listener.protocol().name);
        if (entrance.usesTls()) {
            Map<String, String> texts = host.config().current().originals();
            for (String key : List.of(
                    SslConfigs.SSL_ENDPOINT_IDENTIFICATION_ALGORITHM_CONFIG,
                    SslConfigs.SSL_ENABLED_PROTOCOLS_CONFIG,
                    SslConfigs.SSL_CIPHER_SUITES_CONFIG)) {
                Entrance.setting(listener, key, texts).ifPresent(text -> settings.put(key, text));
            }
            settings.put(SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG, "PEM");
            settings.put(
                    SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG,
                    Stream.concat(
                                    host.doors().presentedBy(listener.name()).stream(),
                                    host.doors().trustedBy(listener.name()).stream())
                            .distinct()
                            .map(Dialler::pem)
                            .collect(joining()));
        }
        return new Wire(
                settings,
                node -> node.id() < 0 || node.id() == host.local().id()
                        ? List.of(bound(listener, self))
                        : Resolver.DNS.resolve(node));
    }

    /** A broker behind a port mapping cannot reach what it advertises. The name stays, for TLS to verify. */
    private static InetSocketAddress bound(Listener listener, Node advertised) throws UnknownHostException {
        InetAddress address = InetAddress.getByName(listener.host());
        InetAddress dialled = address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
        return new InetSocketAddress(
                InetAddress.getByAddress(advertised.host(), dialled.getAddress()),
                listener.port() == 0 ? advertised.port() : listener.port());
    }

    private static String pem(X509Certificate certificate) {
        try {
            return "-----BEGIN CERTIFICATE-----\n" + Base64.getEncoder().encodeToString(certificate.getEncoded())
                    + "\n-----END CERTIFICATE-----\n";
        } catch (CertificateEncodingException e) {
            throw new IllegalStateException("A certificate that was read cannot be written", e);
        }
    }
}
