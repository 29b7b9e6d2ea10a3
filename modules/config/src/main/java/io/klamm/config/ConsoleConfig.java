package io.klamm.config;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.klamm.config.key.ConsoleKeys;
import io.klamm.config.key.Values;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The web console.
 *
 * @param hosts in lower case
 * @param listenerName in capitals
 */
public record ConsoleConfig(boolean enabled, boolean allowsRemote, Set<String> hosts, Optional<String> listenerName) {
    static ConsoleConfig from(Values values) {
        return new ConsoleConfig(
                values.get(ConsoleKeys.ENABLE),
                values.get(ConsoleKeys.ALLOW_REMOTE),
                values.get(ConsoleKeys.HOSTS).stream()
                        .map(host -> host.toLowerCase(Locale.ROOT))
                        .collect(toUnmodifiableSet()),
                values.find(ConsoleKeys.LISTENER_NAME).map(name -> name.toUpperCase(Locale.ROOT)));
    }
}
