package io.klamm.config.key;

import com.google.common.net.InetAddresses;
import io.klamm.config.value.Shape;
import io.klamm.config.value.Types;
import java.util.List;

/** The web console. */
public final class ConsoleKeys {
    public static final ConfigKey<Boolean> ALLOW_REMOTE = ConfigKey.named("klamm.console.allow.remote", Types.flag())
            .defaultsTo(false)
            .describedAs(
                    "The console also serves other machines. It has no TLS, so passwords and records then cross the network in clear.");

    public static final ConfigKey<Boolean> ENABLE = ConfigKey.named("klamm.console.enable", Types.flag())
            .defaultsTo(false)
            .describedAs("A read-only web console is served at /console/ of klamm.http.listener.");

    public static final ConfigKey<List<String>> HOSTS = ConfigKey.named("klamm.console.hosts", Types.list())
            .defaultsTo(List.of())
            .shaped(Shape.of(
                    "host names or addresses, without a port",
                    hosts -> hosts.stream()
                            .allMatch(host -> host.matches("[\\w.-]+") || InetAddresses.isInetAddress(host))))
            .describedAs(
                    "The names by which browsers may ask for the console, besides localhost, loopback addresses and the host of klamm.http.listener.");

    public static final ConfigKey<String> LISTENER_NAME = ConfigKey.named("klamm.console.listener.name", Types.text())
            .describedAs(
                    "The listener whose client the console is. Unset, it takes one that fits, but none on which PLAIN would send a password over the network in clear.");

    private ConsoleKeys() {}
}
