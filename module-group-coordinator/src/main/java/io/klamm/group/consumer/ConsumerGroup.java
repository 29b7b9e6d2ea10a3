package io.klamm.group.consumer;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Strings;
import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.classic.ClassicHost;
import io.klamm.group.classic.JoinRequest;
import io.klamm.group.classic.JoinResult;
import io.klamm.group.classic.Subscriptions;
import io.klamm.group.classic.SyncResult;
import io.klamm.group.records.ClassicSnapshot;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.Holding;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.state.Committer;
import io.klamm.group.state.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * A group under the consumer protocol (KIP-848), where the coordinator assigns the work and each member moves to its
 * target at its own pace. Like a classic group it knows no clock, thread or log. The shard's thread owns it.
 */
record ConsumerGroup(ConsumerState group) implements ClassicHost {
    static final int OVERHEAD_BYTES = 1200;

    @Override
    public void join(JoinRequest request, Reply<JoinResult> reply, Turn<GroupRecord> turn) {
        reply.send(new ClassicGuests(group, turn).join(request));
    }

    @Override
    public void sync(SyncGroupRequestData request, Reply<SyncResult> reply, Turn<GroupRecord> turn) {
        reply.send(new ClassicGuests(group, turn).sync(request));
    }

    @Override
    public Errors heartbeat(String memberId, @Nullable String instanceId, int generation, Turn<GroupRecord> turn) {
        return new ClassicGuests(group, turn).heartbeat(memberId, instanceId, generation);
    }

    @Override
    public List<Errors> leave(List<MemberIdentity> leavers, Turn<GroupRecord> turn) {
        return new Removals(group, turn).leave(leavers);
    }

    @Override
    public Errors admitCommit(Committer committer, long nowMs) {
        if (committer.generation() < 0 && group.roster.size() == 0) {
            // A tool, or a consumer that picks its own partitions.
            return Errors.NONE;
        }
        Member member = group.roster.get(committer.memberId());
        if (member == null) {
            // Clients of the consumer protocol have no answer to FENCED_INSTANCE_ID here.
            return Errors.UNKNOWN_MEMBER_ID;
        }
        if (!member.isClassic() && !committer.knowsMemberEpochs()) {
            return Errors.UNSUPPORTED_VERSION;
        }
        if (!mayCommit(member.holding(), committer)) {
            return wrongEpoch(member);
        }
        if (member.isClassic()) {
            group.heardFrom(member, nowMs);
        }
        return Errors.NONE;
    }

    /** An epoch may end while a commit is on its way, which is good for what the member has held throughout (KIP-1251). */
    private static boolean mayCommit(Holding holding, Committer committer) {
        int epoch = committer.generation();
        if (epoch >= holding.epoch()) {
            return epoch == holding.epoch() && epoch > 0;
        }
        return committer.partitions().stream().allMatch(partition -> {
            Integer since = holding.since(partition);
            return since != null && since <= epoch;
        });
    }

    @Override
    public Errors admitFetch(@Nullable String memberId, int memberEpoch) {
        if (Strings.isNullOrEmpty(memberId) && memberEpoch < 0) {
            return Errors.NONE;
        }
        Member member = memberId == null ? null : group.roster.get(memberId);
        if (member == null) {
            return Errors.UNKNOWN_MEMBER_ID;
        }
        return memberEpoch == member.holding().epoch() ? Errors.NONE : wrongEpoch(member);
    }

    private static Errors wrongEpoch(Member member) {
        return member.isClassic() ? Errors.ILLEGAL_GENERATION : Errors.STALE_MEMBER_EPOCH;
    }

    @Override
    public void replay(GroupRecord record) {
        group.replay((ConsumerGroupRecord) record);
    }

    @Override
    public List<GroupRecord> tombstones() {
        List<GroupRecord> tombstones = new ArrayList<>();
        if (group.head != null) {
            tombstones.add(new ConsumerGroupRecord.Head(group.id, null));
        }
        group.roster.entries().forEach(member -> tombstones.addAll(member.tombstones(group.id)));
        if (group.assigned != null) {
            tombstones.add(new ConsumerGroupRecord.Assigned(group.id, null));
        }
        return tombstones;
    }

    @Override
    public void resume(Turn<GroupRecord> turn) {
        // What is left of a member whose first record could not be read would hold its partitions for ever.
        turn.writeInParts(group.roster.entries().stream()
                .filter(entry -> entry.joined == null)
                .flatMap(entry -> entry.tombstones(group.id).stream())
                .toList());
        for (Member member : group.roster.members()) {
            group.heardFrom(member, turn.nowMs());
            if (!member.holding().revoking().isEmpty()) {
                group.startDeadline(member, turn.nowMs());
            }
        }
    }

    @Override
    public long wakeAtMs() {
        return group.wakeAtMs;
    }

    @Override
    public void wake(Turn<GroupRecord> turn) {
        new Removals(group, turn).expire();
    }

    @Override
    public GroupType type() {
        return GroupType.CONSUMER;
    }

    @Override
    public GroupState state() {
        if (group.roster.size() == 0) {
            return GroupState.EMPTY;
        }
        if (group.isAssigning()) {
            return GroupState.ASSIGNING;
        }
        return group.roster.entries().stream()
                        .allMatch(member -> member.holding().isSettledAt(group.targetEpoch()))
                ? GroupState.STABLE
                : GroupState.RECONCILING;
    }

    @Override
    public String protocolType() {
        return Subscriptions.CONSUMER_PROTOCOL_TYPE;
    }

    @Override
    public boolean isBlank() {
        return group.head == null
                && group.assigned == null
                && group.roster.entries().isEmpty();
    }

    @Override
    public long sizeBytes() {
        return OVERHEAD_BYTES
                + group.roster.sizeBytes()
                + MemoryBudget.sizeOf(group.head == null ? null : group.head.cause());
    }

    @Override
    public long emptySinceMs() {
        return group.assigned == null ? ClassicSnapshot.NO_TIME : group.assigned.timeMs();
    }

    @Override
    public Set<String> subscribedAmong(Set<String> topics) {
        return topics.stream().filter(group.roster.interests::includes).collect(toSet());
    }

    @Override
    public @Nullable RebalanceCause lastRebalance() {
        return group.head().cause();
    }

    @Override
    public DescribedGroup describe() {
        return new DescribedGroup().setGroupId(group.id).setGroupState(GroupState.DEAD.toString());
    }
}
