package io.klamm.group.consumer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.klamm.group.classic.Protocols;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.Holding;
import io.klamm.group.records.Subscriber;
import io.klamm.group.state.Membership;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.RebalanceLog;
import io.klamm.metadata.PartitionId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One member of a consumer group: its three records, which only replay changes, and its deadlines. */
final class Member {
    /** For a partition in a target; and for one that is held, with its entry in the group's index. */
    static final int TARGET_BYTES = 60;

    static final int HELD_BYTES = 160;

    private static final int OVERHEAD_BYTES = 600;
    private static final int TOPIC_BYTES = 120;

    final String id;
    final Screen screen = new Screen();

    /** Null while only its other records are there. Until then it is not a member. */
    @Nullable
    Subscriber joined;

    @Nullable
    Set<PartitionId> target;

    @Nullable
    Holding held;

    long sessionEndMs = Membership.NEVER;

    /** When it must have given partitions up or, if it is classic, have sent its next JoinGroup or SyncGroup. */
    long deadlineMs = Membership.NEVER;

    Member(String id) {
        this.id = id;
    }

    Subscriber subscriber() {
        return requireNonNull(joined, "A member has joined");
    }

    Set<PartitionId> target() {
        return target == null ? Set.of() : target;
    }

    Holding holding() {
        return held == null ? Holding.NOTHING : held;
    }

    boolean isClassic() {
        return subscriber().classic() != null;
    }

    /** As a log line names it. */
    String label() {
        return RebalanceLog.label(id, subscriber().clientHost());
    }

    /** The subscriber's goes last, so that a member who is half removed is still found and removed. */
    List<GroupRecord> tombstones(String groupId) {
        return List.of(
                new ConsumerGroupRecord.Target(groupId, id, null),
                new ConsumerGroupRecord.Held(groupId, id, null),
                new ConsumerGroupRecord.Joined(groupId, id, null));
    }

    /** Without its partitions. */
    static long sizeBytes(String id, Subscriber member) {
        long bytes = OVERHEAD_BYTES
                + MemoryBudget.sizeOf(id)
                + MemoryBudget.sizeOf(requireNonNullElse(member.instanceId(), ""))
                + MemoryBudget.sizeOf(requireNonNullElse(member.rackId(), ""))
                + MemoryBudget.sizeOf(member.clientId())
                + MemoryBudget.sizeOf(member.regex());
        for (String topic : member.topics()) {
            bytes += TOPIC_BYTES + MemoryBudget.sizeOf(topic);
        }
        Subscriber.Classic classic = member.classic();
        return classic == null ? bytes : bytes + new Protocols(classic.protocols()).sizeBytes();
    }
}
