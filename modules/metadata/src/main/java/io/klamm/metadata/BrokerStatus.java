package io.klamm.metadata;

import java.util.Map;
import java.util.Set;

/**
 * What one incarnation of a broker tells the cluster about itself.
 *
 * @param lineage the earlier incarnations whose records it still has in full
 * @param stopping whether it is about to stop, and wants to be rid of its partitions
 * @param missing the replicas that it is assigned and has no folder for, until it is admitted
 * @param offline the replicas that a disk keeps from serving
 * @param logEnds of its replicas that have no leader, at most {@link #MAX_LOG_ENDS}
 */
public record BrokerStatus(
        Set<String> lineage,
        boolean stopping,
        PartitionSet missing,
        PartitionSet offline,
        Map<PartitionId, LogEnd> logEnds) {
    public static final BrokerStatus NONE =
            new BrokerStatus(Set.of(), false, PartitionSet.NONE, PartitionSet.NONE, Map.of());
    public static final int MAX_LOG_ENDS = 2_500;

    public BrokerStatus withLineage(Set<String> incarnations) {
        return new BrokerStatus(incarnations, stopping, missing, offline, logEnds);
    }

    public BrokerStatus asStopping() {
        return new BrokerStatus(lineage, true, missing, offline, logEnds);
    }

    public BrokerStatus withReplicas(PartitionSet nowMissing, PartitionSet nowOffline, Map<PartitionId, LogEnd> ends) {
        return new BrokerStatus(lineage, stopping, nowMissing, nowOffline, ends);
    }
}
