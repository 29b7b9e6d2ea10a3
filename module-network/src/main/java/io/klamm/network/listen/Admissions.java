package io.klamm.network.listen;

import io.klamm.config.NetworkConfig;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/** The limits on how many connections are open, and on how fast new ones come. One thread owns it. */
final class Admissions {
    /** What {@link #delayMs} answers while a connection must close first. */
    static final long UNTIL_ONE_CLOSES = Long.MAX_VALUE;

    private static final long WINDOW_MS = 1_000;

    /** The connections of one listener, or of all. */
    private static final class Tally {
        int open;
        long windowEndMs = Long.MIN_VALUE;
        int admittedInWindow;

        long delayMs(int maxOpen, int maxPerSecond, long nowMs) {
            if (open >= maxOpen) {
                return UNTIL_ONE_CLOSES;
            }
            // Even a rate of 0 admits one a second, as in Kafka.
            return nowMs < windowEndMs && admittedInWindow >= maxPerSecond ? windowEndMs - nowMs : 0;
        }

        void admit(long nowMs) {
            if (nowMs >= windowEndMs) {
                windowEndMs = nowMs + WINDOW_MS;
                admittedInWindow = 0;
            }
            admittedInWindow++;
            open++;
        }
    }

    private final Tally broker = new Tally();
    private final Map<String, Tally> listeners = new HashMap<>();
    private final Map<InetAddress, Integer> openByAddress = new HashMap<>();
    private NetworkConfig config;
    private Map<InetAddress, Integer> addressLimits = Map.of();

    Admissions(NetworkConfig config) {
        this.config = config;
    }

    /** Connections that are open stay, even above a lowered limit. */
    void configure(NetworkConfig config, Map<InetAddress, Integer> addressLimits) {
        this.config = config;
        this.addressLimits = addressLimits;
    }

    /** How long a new connection on {@code listener} must wait. */
    long delayMs(String listener, long nowMs) {
        long ownMs = tally(listener)
                .delayMs(config.maxConnections(listener), config.maxConnectionCreationRate(listener), nowMs);
        // Clients must not lock the brokers out, unless both use the only listener.
        boolean spared = listener.equals(config.interBrokerListenerName())
                && config.listeners().size() > 1;
        return spared
                ? ownMs
                : Math.max(ownMs, broker.delayMs(config.maxConnections(), config.maxConnectionCreationRate(), nowMs));
    }

    int limitOf(InetAddress address) {
        return addressLimits.getOrDefault(address, config.maxConnectionsPerIp());
    }

    /** Counts the connection, unless its address has all that it may. */
    boolean tryAdmit(String listener, InetAddress address, long nowMs) {
        if (openByAddress.getOrDefault(address, 0) >= limitOf(address)) {
            return false;
        }
        openByAddress.merge(address, 1, Integer::sum);
        tally(listener).admit(nowMs);
        broker.admit(nowMs);
        return true;
    }

    void closed(String listener, InetAddress address) {
        openByAddress.merge(address, -1, Integer::sum);
        openByAddress.remove(address, 0);
        tally(listener).open--;
        broker.open--;
    }

    private Tally tally(String listener) {
        return listeners.computeIfAbsent(listener, unused -> new Tally());
    }
}
