package io.klamm.config;

import java.util.Locale;
import java.util.Set;

/**
 * An item of {@code controller.quorum.voters}.
 *
 * @param id a broker's id
 * @param host without brackets
 * @param port where its ZooKeeper serves clients
 */
public record Voter(int id, String host, int port) {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1");

    /** Takes an item that has the key's shape. */
    static Voter parse(String text) {
        int at = text.indexOf('@');
        int colon = text.lastIndexOf(':');
        return new Voter(
                Integer.parseInt(text.substring(0, at)),
                text.substring(at + 1, colon).replaceFirst("^\\[(.*)]$", "$1"),
                Integer.parseInt(text.substring(colon + 1)));
    }

    /** As {@code host:port}, with an IPv6 address in brackets. */
    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** Judges by the text alone, since reading a config looks up no name. */
    public boolean isOn(String otherHost) {
        return host.equalsIgnoreCase(otherHost) || (isLoopback(host) && isLoopback(otherHost));
    }

    private static boolean isLoopback(String host) {
        return LOOPBACK.contains(host.toLowerCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return id + "@" + address();
    }
}
