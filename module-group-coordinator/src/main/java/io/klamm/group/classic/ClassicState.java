package io.klamm.group.classic;

import static java.util.Objects.requireNonNull;

import io.klamm.group.records.ClassicSnapshot;
import io.klamm.group.records.ClassicSnapshot.Seat;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.state.Membership;
import java.util.List;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.message.JoinGroupResponseData.JoinGroupResponseMember;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The data of one classic group, which the steps of its protocol share. The shard's thread owns it. */
final class ClassicState {
    final Roster roster = new Roster();
    final PendingIds pending = new PendingIds();
    final String id;
    final ClassicRules rules;

    GroupState phase = GroupState.EMPTY;
    int generation;
    String protocolType = "";

    /** Those of the generation. During a rebalance, members may have come that lack it, and the leader may be gone. */
    @Nullable
    String protocol;

    @Nullable
    String leaderId;

    @Nullable
    RebalanceCause cause;

    /** Whether the log holds a record of this group. */
    boolean stored;

    /** The wall-clock time at which the group last became stable or empty. */
    long settledAtMs = ClassicSnapshot.NO_TIME;

    /** When those who have not joined, or once the join is over have not synced, are given up on. */
    long deadlineMs = Membership.NEVER;

    /** While a group that was empty waits for more members: the latest that its deadline may move to. */
    long gatherUntilMs = Membership.NEVER;

    /** No deadline or session ends before this. It may be too early, so that a heartbeat need not reset a timer. */
    long wakeAtMs = Membership.NEVER;

    ClassicState(String id, ClassicRules rules) {
        this.id = id;
        this.rules = rules;
    }

    /** The one way into the phases {@code STABLE} and, unless the write fails, {@code EMPTY}. */
    void replay(@Nullable ClassicSnapshot record) {
        stored = record != null;
        ClassicSnapshot snapshot = record != null
                ? record
                : new ClassicSnapshot("", 0, null, null, ClassicSnapshot.NO_TIME, List.of(), null);
        adopt(snapshot);
    }

    void adopt(ClassicSnapshot snapshot) {
        generation = snapshot.generation();
        protocolType = snapshot.protocolType();
        protocol = snapshot.protocol();
        leaderId = snapshot.leaderId();
        settledAtMs = snapshot.stateTimeMs();
        cause = snapshot.cause();
        roster.replay(snapshot.seats(), protocol == null ? "" : protocol);
        phase = roster.isEmpty() ? GroupState.EMPTY : GroupState.STABLE;
    }

    /** This generation, with the given leader and members. */
    ClassicSnapshot snapshot(@Nullable String leader, List<Seat> seats, long wallMs) {
        return new ClassicSnapshot(protocolType, generation, protocol, leader, wallMs, seats, cause);
    }

    /** The protocol of a generation that has members. */
    String electedProtocol() {
        return requireNonNull(protocol, "A generation with members has a protocol");
    }

    boolean isLeader(Member member) {
        return member.id().equals(leaderId);
    }

    /** {@code NONE} if the sender is a member, and knows of this generation. */
    Errors identify(String memberId, @Nullable String instanceId, int claimedGeneration) {
        Errors error = roster.identify(memberId, instanceId);
        return error == Errors.NONE && claimedGeneration != generation ? Errors.ILLEGAL_GENERATION : error;
    }

    /** A member that has been identified. */
    Member member(String memberId) {
        return requireNonNull(roster.get(memberId), "The member was identified");
    }

    void heardFrom(Member member, long nowMs) {
        member.sessionEndMs = nowMs + member.profile.sessionTimeoutMs();
        wakeBy(member.sessionEndMs);
    }

    void setDeadline(long atMs) {
        deadlineMs = atMs;
        wakeBy(atMs);
    }

    void wakeBy(long atMs) {
        wakeAtMs = Math.min(wakeAtMs, atMs);
    }

    /** What {@code member} is told of this generation. */
    JoinResult joinResult(Member member) {
        List<JoinGroupResponseMember> members = !isLeader(member)
                ? List.of()
                : roster.members().stream()
                        .map(other -> new JoinGroupResponseMember()
                                .setMemberId(other.id())
                                .setGroupInstanceId(other.profile.instanceId())
                                .setMetadata(other.protocols
                                        .metadata(electedProtocol())
                                        .get()))
                        .toList();
        String leader = leaderId == null ? "" : leaderId;
        return new JoinResult(Errors.NONE, member.id(), generation, protocolType, protocol, leader, members, false);
    }
}
