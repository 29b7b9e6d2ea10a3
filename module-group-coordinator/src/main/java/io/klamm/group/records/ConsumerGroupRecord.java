package io.klamm.group.records;

import io.klamm.metadata.PartitionId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of a group under the consumer protocol (KIP-848). Each has a key of its own, so a change writes only what it
 * touches, and the latest value of each key makes up the group in whatever order they are read.
 */
public sealed interface ConsumerGroupRecord extends GroupRecord {
    /** The group itself. Without this record, the others are leftovers of a migration or a deletion. */
    record Head(String groupId, @Nullable GroupEpoch value) implements ConsumerGroupRecord {}

    /** Which epoch the members' targets were computed for. */
    record Assigned(String groupId, @Nullable TargetEpoch value) implements ConsumerGroupRecord {}

    /** One of the three records of a member. */
    sealed interface OfMember extends ConsumerGroupRecord {
        String memberId();
    }

    /** Who a member is, and what it wants to read. */
    record Joined(String groupId, String memberId, @Nullable Subscriber value) implements OfMember {}

    /** What a member is to own in the end. */
    record Target(String groupId, String memberId, @Nullable Set<PartitionId> value) implements OfMember {}

    /** What a member may own now. */
    record Held(String groupId, String memberId, @Nullable Holding value) implements OfMember {}

    /**
     * Rises with each change that calls for a new assignment.
     *
     * @param topicsHash of the topics, with their ids and sizes, that the last assignment was made of
     */
    record GroupEpoch(int epoch, long topicsHash, @Nullable RebalanceCause cause) {}

    /** An epoch, and the wall-clock time at which its assignment was made. */
    record TargetEpoch(int epoch, long timeMs) {}
}
