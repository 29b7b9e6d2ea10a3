package io.klamm.config;

import com.google.common.math.LongMath;
import io.klamm.config.key.ClientListeners;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.ListenerKeys;
import io.klamm.config.key.NetworkKeys;
import io.klamm.config.layer.Settings;
import io.klamm.config.value.Address;
import io.klamm.config.value.Formats;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Listeners, connections and their limits.
 *
 * @param maxConnectionsByListener only the listeners that have a limit of their own
 * @param maxConnectionCreationRateByListener likewise
 */
public record NetworkConfig(
        List<Listener> listeners,
        List<Listener> advertisedListeners,
        String interBrokerListenerName,
        int networkThreads,
        long connectionsMaxIdleMs,
        int queuedMaxRequests,
        long queuedMaxRequestBytes,
        int socketRequestMaxBytes,
        int socketSendBufferBytes,
        int socketReceiveBufferBytes,
        int socketListenBacklogSize,
        int maxConnections,
        int maxConnectionCreationRate,
        int maxConnectionsPerIp,
        Map<String, Integer> maxConnectionsPerIpOverrides,
        Map<String, Integer> maxConnectionsByListener,
        Map<String, Integer> maxConnectionCreationRateByListener,
        Dialling dialling) {
    /** This broker as the client of another. */
    public record Dialling(int requestTimeoutMs, long setupTimeoutMs, long setupTimeoutMaxMs) {
        /** The wait for a connection doubles with each try that has failed. */
        public long setupTimeoutMs(int failures) {
            return Math.min(
                    setupTimeoutMaxMs,
                    LongMath.saturatedMultiply(setupTimeoutMs, 1L << Math.min(failures, Integer.SIZE)));
        }
    }

    static NetworkConfig from(Settings values) {
        return new NetworkConfig(
                Listener.allOf(ListenerKeys.LISTENERS, values),
                Listener.allOf(ListenerKeys.ADVERTISED_LISTENERS, values),
                values.get(ListenerKeys.INTER_BROKER_LISTENER_NAME).toUpperCase(Locale.ROOT),
                values.get(NetworkKeys.NUM_NETWORK_THREADS),
                values.get(NetworkKeys.CONNECTIONS_MAX_IDLE_MS),
                values.get(NetworkKeys.QUEUED_MAX_REQUESTS),
                values.get(NetworkKeys.QUEUED_MAX_REQUEST_BYTES),
                values.get(NetworkKeys.SOCKET_REQUEST_MAX_BYTES),
                values.get(NetworkKeys.SOCKET_SEND_BUFFER_BYTES),
                values.get(NetworkKeys.SOCKET_RECEIVE_BUFFER_BYTES),
                values.get(NetworkKeys.SOCKET_LISTEN_BACKLOG_SIZE),
                values.get(NetworkKeys.MAX_CONNECTIONS),
                values.get(NetworkKeys.MAX_CONNECTION_CREATION_RATE),
                values.get(NetworkKeys.MAX_CONNECTIONS_PER_IP),
                Formats.hostCounts(values.get(NetworkKeys.MAX_CONNECTIONS_PER_IP_OVERRIDES)),
                byListener(NetworkKeys.MAX_CONNECTIONS, values),
                byListener(NetworkKeys.MAX_CONNECTION_CREATION_RATE, values),
                new Dialling(
                        values.get(NetworkKeys.REQUEST_TIMEOUT_MS),
                        values.get(NetworkKeys.SOCKET_CONNECTION_SETUP_TIMEOUT_MS),
                        values.get(NetworkKeys.SOCKET_CONNECTION_SETUP_TIMEOUT_MAX_MS)));
    }

    /** The listener's own limit, which holds beside the broker's; the largest int if it has none. */
    public int maxConnections(String listener) {
        return maxConnectionsByListener.getOrDefault(listener, Integer.MAX_VALUE);
    }

    /** The listener's own rate, which holds beside the broker's; the largest int if it has none. */
    public int maxConnectionCreationRate(String listener) {
        return maxConnectionCreationRateByListener.getOrDefault(listener, Integer.MAX_VALUE);
    }

    private static Map<String, Integer> byListener(ConfigKey<Integer> key, Settings values) {
        Map<String, Integer> limits = new HashMap<>();
        for (Address listener : ClientListeners.of(ListenerKeys.LISTENERS, values)) {
            values.findForListener(listener.name(), key).ifPresent(limit -> limits.put(listener.name(), limit));
        }
        return Map.copyOf(limits);
    }
}
