package io.klamm.group.state;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Who belongs to a group, as offsets and the admin requests see it. Each group protocol implements it. */
public interface Membership {
    long NEVER = Long.MAX_VALUE;

    GroupType type();

    GroupState state();

    /** What the members do, such as {@code consumer} or {@code connect}; empty if none ever joined. */
    String protocolType();

    /** Whether it holds nothing, in memory or in the log, that a new instance would not. */
    boolean isBlank();

    /** An estimate of the heap that it takes. */
    long sizeBytes();

    /** The wall-clock time at which the last member left. It means something only in state {@code EMPTY}. */
    long emptySinceMs();

    /** Those of {@code topics} that the members may be reading; null if they are not consumers. */
    @Nullable
    Set<String> subscribedAmong(Set<String> topics);

    /** Whether that sender may commit offsets now. A classic member that may has also shown that it is alive. */
    Errors admitCommit(Committer committer, long nowMs);

    /** Whether that sender may read offsets now. Only members of the consumer protocol say who they are. */
    Errors admitFetch(@Nullable String memberId, int memberEpoch);

    /** Null if none is known. */
    @Nullable
    RebalanceCause lastRebalance();

    /** As DescribeGroups shows it, which takes a group that is not classic for dead. */
    DescribedGroup describe();

    /** Takes on a record that is not an offset. */
    void replay(GroupRecord record);

    /** The records that delete all that the log holds of it, in an order that may be cut short anywhere. */
    List<GroupRecord> tombstones();

    /** The log is loaded: the members' sessions begin. */
    void resume(Turn<GroupRecord> turn);

    /** Nothing falls due before this time, which may be {@link #NEVER}. */
    long wakeAtMs();

    /** Does all that is due. */
    void wake(Turn<GroupRecord> turn);

    /** Gives a group that nobody has joined yet its membership. */
    interface Factory {
        Membership blank(String groupId);
    }
}
