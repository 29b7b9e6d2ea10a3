package io.klamm.metadata;

import java.util.List;

/**
 * A leader's wish for its partition's next ISR. It is void once the partition's state has changed, the leader has
 * registered anew, or a broker that would join is no longer as the leader saw it.
 *
 * @param partitionEpoch the state that it replaces
 */
public record IsrChange(
        PartitionId partition, int partitionEpoch, Candidates next, BrokerImage leader, List<BrokerImage> joining) {}
