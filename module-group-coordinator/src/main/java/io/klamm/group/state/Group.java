package io.klamm.group.state;

import io.klamm.coordinator.machine.Alarm;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.tags.Rebalances;
import io.klamm.group.records.GroupRecord;
import org.apache.kafka.common.protocol.Errors;

/** A group id with its members and its offsets, either of which may be missing. The shard's thread owns it. */
public final class Group {
    private static final int OVERHEAD_BYTES = 700;

    private final GroupOffsets offsets = new GroupOffsets();
    private final RebalanceTimes rebalances = new RebalanceTimes();
    private final RebalanceCount rebalanceCount = new RebalanceCount();
    private final String id;
    private final Membership membership;
    private final Alarm<GroupRecord> alarm;
    private long chargedBytes;

    Group(String id, Membership membership, Alarm<GroupRecord> alarm) {
        this.id = id;
        this.membership = membership;
        this.alarm = alarm;
    }

    public String id() {
        return id;
    }

    public Membership membership() {
        return membership;
    }

    public GroupOffsets offsets() {
        return offsets;
    }

    /** False for a group that clients are told does not exist. */
    public boolean exists() {
        return !membership.isBlank() || !offsets.isEmpty();
    }

    /** Deletes the offsets first, so that a failure half way leaves a group that can be deleted again. */
    public Errors delete(Turn<GroupRecord> turn) {
        Errors error = turn.writeInParts(offsets.allTombstones(id));
        return error != Errors.NONE ? error : turn.writeInParts(membership.tombstones());
    }

    public Rebalances rebalances(long wallMs) {
        return rebalances.asOf(wallMs);
    }

    void noteRebalance() {
        rebalances.note(membership.lastRebalance());
    }

    RebalanceCount rebalanceCount() {
        return rebalanceCount;
    }

    Alarm<GroupRecord> alarm() {
        return alarm;
    }

    /** Brings what {@code budget} holds for this group up to date. */
    void charge(MemoryBudget budget) {
        long sizeBytes =
                exists() ? OVERHEAD_BYTES + MemoryBudget.sizeOf(id) + membership.sizeBytes() + offsets.sizeBytes() : 0;
        budget.add(sizeBytes - chargedBytes);
        chargedBytes = sizeBytes;
    }

    void refund(MemoryBudget budget) {
        budget.add(-chargedBytes);
        chargedBytes = 0;
    }
}
