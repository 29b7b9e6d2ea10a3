package io.klamm.group.classic;

import static org.apache.kafka.common.GroupState.COMPLETING_REBALANCE;
import static org.apache.kafka.common.GroupState.EMPTY;
import static org.apache.kafka.common.GroupState.PREPARING_REBALANCE;
import static org.apache.kafka.common.GroupState.STABLE;

import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.state.Committer;
import io.klamm.group.state.MemoryBudget;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroupMember;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * A group under the classic protocol, where one of the members assigns the work. It knows no clock, thread or log: time
 * comes in, and records and replies go out, through the arguments. {@link Rebalance} draws its phases. The shard's
 * thread owns it.
 */
public final class ClassicGroup implements ClassicHost {
    private final ClassicState group;

    public ClassicGroup(String id, ClassicRules rules) {
        this.group = new ClassicState(id, rules);
    }

    /** Whether the log holds a record of it. */
    public boolean isStored() {
        return group.stored;
    }

    public int generation() {
        return group.generation;
    }

    public List<Emigrant> emigrants() {
        return group.roster.members().stream()
                .map(member ->
                        new Emigrant(member.profile, member.protocols, member.assignment, member.parkedJoin != null))
                .toList();
    }

    /** Tells those who wait in JoinGroup or SyncGroup to join again. */
    public void dismissParked(long nowMs) {
        for (Member member : group.roster.members()) {
            if (member.isParked()) {
                group.roster.answerJoin(member, JoinResult.refused(Errors.REBALANCE_IN_PROGRESS, member.id()));
                member.answerSync(SyncResult.refused(Errors.REBALANCE_IN_PROGRESS));
                group.heardFrom(member, nowMs);
            }
        }
    }

    @Override
    public void join(JoinRequest request, Reply<JoinResult> reply, Turn<GroupRecord> turn) {
        new Joining(group, request, reply, turn).run();
    }

    @Override
    public void sync(SyncGroupRequestData request, Reply<SyncResult> reply, Turn<GroupRecord> turn) {
        Syncing.run(group, request, reply, turn);
    }

    @Override
    public Errors heartbeat(String memberId, @Nullable String instanceId, int generation, Turn<GroupRecord> turn) {
        Errors error = group.identify(memberId, instanceId, generation);
        if (error != Errors.NONE) {
            return error;
        }
        group.heardFrom(group.member(memberId), turn.nowMs());
        return group.phase == PREPARING_REBALANCE ? Errors.REBALANCE_IN_PROGRESS : Errors.NONE;
    }

    @Override
    public List<Errors> leave(List<MemberIdentity> leavers, Turn<GroupRecord> turn) {
        return new Departures(group, turn).leave(leavers);
    }

    @Override
    public Errors admitCommit(Committer committer, long nowMs) {
        if (committer.generation() < 0 && group.phase == EMPTY) {
            // A tool, or a consumer that picks its own partitions.
            return Errors.NONE;
        }
        Errors error = group.identify(committer.memberId(), committer.instanceId(), committer.generation());
        if (error != Errors.NONE) {
            return error;
        }
        // While the next generation is prepared a member still owns its partitions, and commits as it gives them up.
        // Once that generation has begun, it owns none until it has its assignment.
        if (group.phase == COMPLETING_REBALANCE) {
            return Errors.REBALANCE_IN_PROGRESS;
        }
        group.heardFrom(group.member(committer.memberId()), nowMs);
        return Errors.NONE;
    }

    @Override
    public Errors admitFetch(@Nullable String memberId, int memberEpoch) {
        return Errors.NONE;
    }

    @Override
    public @Nullable RebalanceCause lastRebalance() {
        return group.cause;
    }

    @Override
    public void replay(GroupRecord record) {
        group.replay(((GroupRecord.Classic) record).value());
    }

    @Override
    public List<GroupRecord> tombstones() {
        return isBlank() ? List.of() : List.of(new GroupRecord.Classic(group.id, null));
    }

    @Override
    public void resume(Turn<GroupRecord> turn) {
        group.roster.members().forEach(member -> group.heardFrom(member, turn.nowMs()));
        int maxSize = group.rules.config().maxSize();
        if (group.roster.size() > maxSize) {
            Rebalance.require(
                    group, null, "it has " + group.roster.size() + " members; group.max.size is " + maxSize, turn);
        } else if (group.phase == STABLE && group.leaderId == null) {
            // It has just turned classic, and none of its members watches the topics for changes.
            RebalanceCause stored = group.cause;
            Rebalance.require(
                    group,
                    stored == null ? null : stored.memberId(),
                    stored == null ? "it has no leader" : stored.text(),
                    turn);
        }
    }

    @Override
    public long wakeAtMs() {
        return group.wakeAtMs;
    }

    @Override
    public void wake(Turn<GroupRecord> turn) {
        new Departures(group, turn).expire();
    }

    @Override
    public GroupType type() {
        return GroupType.CLASSIC;
    }

    @Override
    public GroupState state() {
        return group.phase;
    }

    @Override
    public String protocolType() {
        return group.protocolType;
    }

    @Override
    public boolean isBlank() {
        return group.phase == EMPTY && group.generation == 0 && !group.stored && group.pending.isEmpty();
    }

    @Override
    public long sizeBytes() {
        return MemoryBudget.sizeOf(group.protocolType)
                + MemoryBudget.sizeOf(group.cause)
                + group.roster.sizeBytes()
                + group.pending.sizeBytes();
    }

    @Override
    public long emptySinceMs() {
        return group.settledAtMs;
    }

    @Override
    public @Nullable Set<String> subscribedAmong(Set<String> topics) {
        if (group.phase == EMPTY) {
            return Set.of();
        }
        if (!group.protocolType.equals(Subscriptions.CONSUMER_PROTOCOL_TYPE)) {
            return null;
        }
        return Subscriptions.among(
                topics,
                group.roster.members().stream()
                        .flatMap(member -> member.protocols.metadataByName().values().stream())
                        .toList());
    }

    /** Only a stable group has a protocol and assignments to show. */
    @Override
    public DescribedGroup describe() {
        boolean stable = group.phase == STABLE;
        DescribedGroup described = new DescribedGroup()
                .setGroupId(group.id)
                .setGroupState(group.phase.toString())
                .setProtocolType(group.protocolType)
                .setProtocolData(stable ? group.electedProtocol() : "");
        for (Member member : group.roster.members()) {
            DescribedGroupMember entry = new DescribedGroupMember()
                    .setMemberId(member.id())
                    .setGroupInstanceId(member.profile.instanceId())
                    .setClientId(member.profile.clientId())
                    .setClientHost(member.profile.clientHost());
            if (stable) {
                entry.setMemberMetadata(member.protocols
                                .metadata(group.electedProtocol())
                                .get())
                        .setMemberAssignment(member.assignment.get());
            }
            described.members().add(entry);
        }
        return described;
    }
}
