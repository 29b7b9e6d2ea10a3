package io.klamm.config;

import io.klamm.config.key.ClientListeners;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.ListenerKeys;
import io.klamm.config.key.Values;
import io.klamm.config.value.Address;
import io.klamm.config.value.Formats;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/**
 * An item of {@code listeners} or {@code advertised.listeners}.
 *
 * @param name in capitals
 * @param host without brackets; empty stands for every interface, or, when advertised, for this machine's name
 * @param port 0 stands for a free one, or, when advertised, for the one that was bound
 */
public record Listener(String name, String host, int port, SecurityProtocol protocol) {
    static List<Listener> allOf(ConfigKey<List<String>> key, Values values) {
        Map<String, SecurityProtocol> protocols =
                Formats.protocols(values.get(ListenerKeys.LISTENER_SECURITY_PROTOCOL_MAP));
        return ClientListeners.of(key, values).stream()
                .map(at ->
                        new Listener(at.name(), at.host(), at.port(), Objects.requireNonNull(protocols.get(at.name()))))
                .toList();
    }

    @Override
    public String toString() {
        return new Address(name, host, port).toString();
    }
}
