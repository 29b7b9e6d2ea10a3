package io.klamm.config.key;

import io.klamm.config.value.Address;
import java.util.List;

/** Tells the listeners that the broker opens from those that a KRaft file keeps for its metadata quorum. */
public final class ClientListeners {
    private ClientListeners() {}

    public static List<Address> of(ConfigKey<List<String>> key, Values values) {
        return among(values.get(key), values).stream().map(Address::parse).toList();
    }

    static List<String> among(List<String> listeners, Values values) {
        List<String> quorumNames =
                values.find(ListenerKeys.CONTROLLER_LISTENER_NAMES).orElse(List.of());
        return listeners.stream()
                .filter(item ->
                        quorumNames.stream().noneMatch(Address.parse(item).name()::equalsIgnoreCase))
                .toList();
    }
}
