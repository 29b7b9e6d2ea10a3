package io.klamm.console.visit;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.klamm.config.BrokerConfig;
import io.klamm.config.ConsoleConfig;
import io.klamm.core.http.HttpCall;
import io.klamm.core.text.UserText;
import java.util.Locale;

/** Turns away requests that come from the wrong machine, or by the wrong name. */
public final class Gate {
    private Gate() {}

    /**
     * Checks the peer and the Host header.
     *
     * @throws Refusal unless the console may answer
     */
    public static void admit(HttpCall call, BrokerConfig config) {
        ConsoleConfig console = config.console();
        if (!console.allowsRemote() && !call.peer().getAddress().isLoopbackAddress()) {
            throw new Refusal(
                    403,
                    "The console has no TLS, so it serves only the broker's own machine. Use an SSH tunnel or a proxy"
                            + " with TLS on that machine, or set klamm.console.allow.remote=true.");
        }
        // A page whose own name was pointed at this address would otherwise count as the console's origin.
        String host = hostIn(call.header("Host").orElse(""));
        boolean isListeners = config.metrics()
                .httpListener()
                .filter(address -> address.getHostString().equalsIgnoreCase(host))
                .isPresent();
        if (host.isEmpty()
                || !(isLoopback(host) || isListeners || console.hosts().contains(host))) {
            throw new Refusal(
                    403,
                    "The console is not served under the name " + UserText.quote(host)
                            + ". klamm.console.hosts adds names.");
        }
    }

    private static String hostIn(String header) {
        try {
            return HostAndPort.fromString(header).getHost().toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException malformed) {
            return "";
        }
    }

    /** It asks no name server. */
    static boolean isLoopback(String host) {
        return host.equalsIgnoreCase("localhost")
                || (InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(host).isLoopbackAddress());
    }
}
