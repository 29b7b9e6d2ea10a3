package io.klamm.metadata;

import java.util.List;
import org.apache.kafka.common.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * A registered broker.
 *
 * @param epoch the ZooKeeper transaction that registered it, so greater for each later incarnation
 * @param incarnation names this one registration; null for a broker that is not Klamm
 * @param statusVersion rises with each change of {@code status}
 */
public record BrokerImage(
        int id,
        long epoch,
        @Nullable String incarnation,
        List<Endpoint> endpoints,
        @Nullable String rack,
        BrokerStatus status,
        int statusVersion) {
    public BrokerImage {
        endpoints = List.copyOf(endpoints);
    }

    /** Null if the broker has no listener of that name. */
    public @Nullable Endpoint endpoint(String listenerName) {
        for (Endpoint endpoint : endpoints) {
            if (listenerName.equals(endpoint.listener())) {
                return endpoint;
            }
        }
        return null;
    }

    /** Whether its replica of {@code partition} may join the ISR. */
    public boolean canServe(PartitionId partition) {
        return !status.stopping() && !status.offline().contains(partition);
    }
}
