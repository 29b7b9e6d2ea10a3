package io.klamm.metadata.znode;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** {@code /brokers/ids/N}. Version 1 has one host and port, 2 adds endpoints, 3 the rack, and 4 listener names. */
public record BrokerNode(List<Endpoint> endpoints, @Nullable String rack) {
    private static final String PROTOCOLS = "listener_security_protocol_map";
    private static final Pattern ENDPOINT = Pattern.compile("([^:/]+)://\\[?([^\\[\\]]*)]?:([0-9]{1,5})");

    public static BrokerNode parse(@Nullable String text) throws BadZnodeException {
        Json json = Json.parse(text);
        List<Endpoint> endpoints = new ArrayList<>();
        if (json.has("endpoints")) {
            for (String endpoint : json.list("endpoints", String.class)) {
                endpoints.add(endpoint(endpoint, json));
            }
        } else {
            endpoints.add(
                    new Endpoint("PLAINTEXT", SecurityProtocol.PLAINTEXT, json.string("host"), json.integer("port")));
        }
        return new BrokerNode(List.copyOf(endpoints), json.has("rack") ? json.string("rack") : null);
    }

    private static Endpoint endpoint(String text, Json json) throws BadZnodeException {
        Matcher parts = ENDPOINT.matcher(text);
        if (!parts.matches()) {
            throw new BadZnodeException("an endpoint is not NAME://host:port");
        }
        String listener = parts.group(1);
        String protocol = json.has(PROTOCOLS) ? json.object(PROTOCOLS).string(listener) : listener;
        if (!SecurityProtocol.names().contains(protocol)) {
            throw new BadZnodeException("an endpoint has no known security protocol");
        }
        return new Endpoint(
                listener.toUpperCase(Locale.ROOT),
                SecurityProtocol.forName(protocol),
                parts.group(2),
                Integer.parseInt(parts.group(3)));
    }

    public String text(long wallMs) {
        Json protocols = new Json();
        List<String> addresses = new ArrayList<>();
        Endpoint plain = null;
        for (Endpoint endpoint : endpoints) {
            protocols.with(endpoint.listener(), endpoint.securityProtocol().name);
            addresses.add(endpoint.listener() + "://" + Utils.formatAddress(endpoint.host(), endpoint.port()));
            if (plain == null && endpoint.securityProtocol() == SecurityProtocol.PLAINTEXT) {
                plain = endpoint;
            }
        }
        Json json = new Json()
                .with("features", new Json())
                .with(PROTOCOLS, protocols)
                .with("endpoints", addresses);
        if (rack != null) {
            json.with("rack", rack);
        }
        // The oldest readers know only "host" and "port", and speak only plain text.
        return json.with("jmx_port", Integer.getInteger("com.sun.management.jmxremote.port", -1))
                .with("port", plain == null ? -1 : plain.port())
                .with("host", plain == null ? null : plain.host())
                .with("version", 5)
                .with("timestamp", Long.toString(wallMs))
                .text();
    }
}
