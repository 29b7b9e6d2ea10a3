package io.klamm.group.consumer;

import io.klamm.metadata.PartitionId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One run of a consumer. It starts on a partition as soon as it is told of it, and lets go of one a step later. */
abstract class SimulatedClient {
    static final int REBALANCE_MS = 12_000;

    final Set<PartitionId> owned = new HashSet<>();
    final SimulatedCoordinator coordinator;
    final String instanceId;

    String memberId = "";
    int epoch;
    List<String> topics;

    SimulatedClient(SimulatedCoordinator coordinator, String instanceId, List<String> topics) {
        this.coordinator = coordinator;
        this.instanceId = instanceId;
        this.topics = topics;
    }

    /** Does the next thing that a real consumer would. The reply may be lost on its way. */
    abstract void act(boolean losesReply);

    abstract void subscribe(List<String> topics);

    abstract void close();

    abstract void coordinatorMoved();
}
