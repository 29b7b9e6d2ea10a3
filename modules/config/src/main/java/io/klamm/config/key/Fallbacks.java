package io.klamm.config.key;

import io.klamm.config.value.Address;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** The fall-backs that take more than copying a value. */
final class Fallbacks {
    private static final long FOR_EVER = -1;

    private Fallbacks() {}

    static long retentionMs(Values values) {
        long ms = values.find(LogKeys.LOG_RETENTION_MINUTES)
                .map(TimeUnit.MINUTES::toMillis)
                .orElseGet(() -> TimeUnit.HOURS.toMillis(values.get(LogKeys.LOG_RETENTION_HOURS)));
        return Math.max(ms, FOR_EVER);
    }

    static long rollMs(Values values) {
        return TimeUnit.HOURS.toMillis(values.get(LogKeys.LOG_ROLL_HOURS));
    }

    static long rollJitterMs(Values values) {
        return TimeUnit.HOURS.toMillis(values.get(LogKeys.LOG_ROLL_JITTER_HOURS));
    }

    static List<String> listeners(Values values) {
        return plaintext(values.get(ListenerKeys.HOST_NAME), values.get(ListenerKeys.PORT));
    }

    static List<String> advertisedListeners(Values values) {
        boolean oldKeysSet =
                values.isSet(ListenerKeys.ADVERTISED_HOST_NAME) || values.isSet(ListenerKeys.ADVERTISED_PORT);
        if (oldKeysSet) {
            String host =
                    values.find(ListenerKeys.ADVERTISED_HOST_NAME).orElseGet(() -> values.get(ListenerKeys.HOST_NAME));
            return plaintext(host, values.get(ListenerKeys.ADVERTISED_PORT));
        }
        return ClientListeners.among(values.get(ListenerKeys.LISTENERS), values);
    }

    private static List<String> plaintext(String host, int port) {
        return List.of(new Address(SecurityProtocol.PLAINTEXT.name(), host, port).toString());
    }
}
