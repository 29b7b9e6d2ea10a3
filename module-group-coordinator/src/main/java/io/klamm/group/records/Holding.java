package io.klamm.group.records;

import com.google.common.collect.ImmutableMap;
import io.klamm.metadata.PartitionId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The partitions that nobody else may be given, each with the member's epoch when it got them (KIP-1251).
 *
 * @param previousEpoch the epoch that the member still has if it has missed the reply that gave it {@code epoch}
 * @param waiting whether its target has partitions that others have yet to give up
 * @param revoking those that it was told to give up, and may still be reading
 */
public record Holding(
        int epoch,
        int previousEpoch,
        boolean waiting,
        Map<PartitionId, Integer> assigned,
        Map<PartitionId, Integer> revoking) {

    public static final Holding NOTHING = new Holding(0, 0, false, Map.of(), Map.of());

    public Holding {
        assigned = ImmutableMap.copyOf(assigned);
        revoking = ImmutableMap.copyOf(revoking);
    }

    /** The number that Kafka stores for this state. */
    public int storedState() {
        return MemberFormat.stateOf(this);
    }

    public boolean isSettledAt(int targetEpoch) {
        return epoch == targetEpoch && !waiting && revoking.isEmpty();
    }

    /** The epoch since which {@code partition} is held; null if it is not. */
    public @Nullable Integer since(PartitionId partition) {
        Integer since = assigned.get(partition);
        return since != null ? since : revoking.get(partition);
    }

    /** For a member that has stopped reading, and whose partitions are kept for its next instance. */
    public Holding shelvedAt(int newEpoch) {
        return new Holding(newEpoch, 0, waiting, assigned, Map.of());
    }
}
