package io.klamm.group.classic;

import static org.apache.kafka.common.GroupState.EMPTY;
import static org.apache.kafka.common.GroupState.PREPARING_REBALANCE;
import static org.apache.kafka.common.GroupState.STABLE;

import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.classic.ClassicRules.Trouble;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.ClassicSnapshot.Seat;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Membership;
import io.klamm.group.state.RebalanceLog;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** One JoinGroup's way through its group. It ends with the reply sent or parked. */
record Joining(ClassicState group, JoinRequest request, Reply<JoinResult> reply, Turn<GroupRecord> turn) {
    void run() {
        Profile profile = request.profile();
        Roster roster = group.roster;
        boolean arrives =
                request.isNew() || (profile.instanceId() == null && group.pending.contains(profile.memberId()));
        Errors error = arrives ? Errors.NONE : roster.identify(profile.memberId(), profile.instanceId());
        Member known = request.isNew() ? roster.getInstance(profile.instanceId()) : roster.get(profile.memberId());
        if (error == Errors.NONE) {
            error = objection(known);
        }
        if (error != Errors.NONE) {
            refuse(error, known);
        } else if (known == null && request.isNew() && request.mustConfirmId() && profile.instanceId() == null) {
            handOutId();
        } else if (known == null) {
            add();
        } else if (request.isNew()) {
            replace(known);
        } else {
            rejoin(known);
        }
    }

    private Errors objection(@Nullable Member known) {
        boolean sameKind = group.phase == EMPTY || group.protocolType.equals(request.protocolType());
        if (!sameKind || !group.roster.accepts(request.protocols(), known)) {
            return Errors.INCONSISTENT_GROUP_PROTOCOL;
        }
        int maxSize = group.rules.config().maxSize();
        if (known == null && group.roster.size() >= maxSize) {
            group.rules.explain(
                    Trouble.GROUP_FULL, group.id, "refused a member: it has " + maxSize + ", which is group.max.size");
            return Errors.GROUP_MAX_SIZE_REACHED;
        }
        if (known != null && isOneTooMany(known)) {
            return Errors.GROUP_MAX_SIZE_REACHED;
        }
        long sizeBytes = Member.sizeBytes(request.profile(), request.protocols());
        boolean hasRoom = known == null
                ? group.rules.budget().admitsNew(group.id, sizeBytes)
                : group.rules
                        .budget()
                        .admitsGrowth(group.id, sizeBytes - Member.sizeBytes(known.profile, known.protocols));
        return hasRoom ? Errors.NONE : Errors.GROUP_MAX_SIZE_REACHED;
    }

    /** A group that was stored under a higher {@code group.max.size} keeps those who are first to join again. */
    private boolean isOneTooMany(Member known) {
        return known.parkedJoin == null
                && group.roster.joined() >= group.rules.config().maxSize();
    }

    private void refuse(Errors error, @Nullable Member known) {
        boolean full = error == Errors.GROUP_MAX_SIZE_REACHED;
        reply.send(JoinResult.refused(error, full ? "" : request.sentId()));
        if (full && known != null && isOneTooMany(known)) {
            group.roster.remove(known, error);
        }
        // A rebalance need not wait for an id whose holder was turned away.
        group.pending.remove(request.sentId());
        Rebalance.endJoinIfComplete(group, turn);
    }

    /** So that a client which times out and tries again leaves no member behind. */
    private void handOutId() {
        Profile profile = request.profile();
        long endMs = turn.nowMs() + profile.sessionTimeoutMs();
        group.pending.add(profile.memberId(), endMs);
        group.wakeBy(endMs);
        reply.send(JoinResult.refused(Errors.MEMBER_ID_REQUIRED, profile.memberId()));
    }

    private void add() {
        group.pending.remove(request.profile().memberId());
        group.protocolType = request.protocolType();
        Rebalance.waitForMore(group, turn.nowMs());
        park(group.roster.add(request.profile(), request.protocols()), " joined");
    }

    private void rejoin(Member member) {
        boolean changed = !member.protocols.sameAs(request.protocols());
        // A leader joins again when it wants to assign anew, as after a topic has gained partitions.
        boolean leaderAsks = group.phase == STABLE && group.isLeader(member);
        if (group.phase != PREPARING_REBALANCE && !changed && !leaderAsks) {
            // It has missed the answer to its last join.
            group.heardFrom(member, turn.nowMs());
            reply.send(group.joinResult(member));
            return;
        }
        Profile sent = request.profile();
        Profile updated = new Profile(
                member.id(),
                member.profile.instanceId(),
                sent.clientId(),
                sent.clientHost(),
                sent.rebalanceTimeoutMs(),
                sent.sessionTimeoutMs());
        group.roster.update(member, updated, request.protocols());
        park(member, changed ? " changed its subscription" : " joined again as the leader");
    }

    /** A static member is back under a new id, which fences the old one (KIP-345). */
    private void replace(Member old) {
        if (group.phase == STABLE && keepsProtocol(old)) {
            takeOverSeat(old);
            return;
        }
        boolean wasLeader = group.isLeader(old);
        group.roster.remove(old, Errors.FENCED_INSTANCE_ID);
        Member member = group.roster.add(request.profile(), request.protocols());
        if (wasLeader) {
            group.leaderId = member.id();
        }
        park(member, " took the place of its earlier instance");
    }

    private boolean keepsProtocol(Member old) {
        Protocols before = old.protocols;
        group.roster.update(old, old.profile, request.protocols());
        String elected = group.roster.electProtocol();
        group.roster.update(old, old.profile, before);
        return elected.equals(group.protocol);
    }

    /** No rebalance: the new id gets the old one's assignment. It is stored first, or a failover would undo it. */
    private void takeOverSeat(Member old) {
        String protocol = group.electedProtocol();
        String newId = request.profile().memberId();
        boolean leads = group.isLeader(old);
        List<Seat> seats = group.roster.members().stream()
                .map(member -> member.equals(old)
                        ? new Seat(request.profile(), request.protocols().metadata(protocol), old.assignment)
                        : new Seat(member.profile, member.protocols.metadata(protocol), member.assignment))
                .toList();
        Errors error = Syncing.store(group, leads ? newId : group.leaderId, seats, turn);
        if (error != Errors.NONE) {
            reply.send(JoinResult.refused(error, ""));
            return;
        }
        Member member = group.member(newId);
        group.roster.update(member, request.profile(), request.protocols());
        group.heardFrom(member, turn.nowMs());
        JoinResult result = group.joinResult(member);
        if (leads) {
            // A stable group would pass no new assignment on. A client that cannot be told to make none is not told
            // that it leads.
            result = request.canSkipAssignment() ? result.skippingAssignment() : result.asFollowerOf(old.id());
        }
        reply.send(result);
    }

    private void park(Member member, String deed) {
        group.roster.parkJoin(member, reply);
        if (group.phase == PREPARING_REBALANCE && group.deadlineMs == Membership.NEVER) {
            group.setDeadline(turn.nowMs() + group.roster.longestRebalanceTimeoutMs());
        }
        Rebalance.require(group, member.id(), member.label() + deed + RebalanceLog.saying(request.reason()), turn);
    }
}
