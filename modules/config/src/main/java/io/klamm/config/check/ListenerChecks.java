package io.klamm.config.check;

import io.klamm.config.key.ClientListeners;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.ListenerKeys;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Settings;
import io.klamm.config.value.Address;
import io.klamm.config.value.Formats;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** The rules that tie the listener keys together. */
public final class ListenerChecks {
    private ListenerChecks() {}

    public static void run(Settings settings, Findings findings) {
        try {
            Map<String, SecurityProtocol> protocols =
                    Formats.protocols(settings.get(ListenerKeys.LISTENER_SECURITY_PROTOCOL_MAP));
            for (ConfigKey<List<String>> key : List.of(ListenerKeys.LISTENERS, ListenerKeys.ADVERTISED_LISTENERS)) {
                for (Address address : ClientListeners.of(key, settings)) {
                    if (!protocols.containsKey(address.name())) {
                        findings.error("", "listener.security.protocol.map has no protocol for " + address.name());
                    }
                }
            }
        } catch (Settings.RefusedValueException alreadyReported) {
            // The value's own error stands.
        }
    }
}
