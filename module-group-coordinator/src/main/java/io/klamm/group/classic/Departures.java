package io.klamm.group.classic;

import static org.apache.kafka.common.GroupState.PREPARING_REBALANCE;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Membership;
import io.klamm.group.state.RebalanceLog;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The members that leave a group in one turn, by request or by silence. However many, they cost one rebalance. */
final class Departures {
    private final ClassicState group;
    private final Turn<GroupRecord> turn;
    private @Nullable String firstCause;
    private @Nullable String firstId;
    private int count;

    Departures(ClassicState group, Turn<GroupRecord> turn) {
        this.group = group;
        this.turn = turn;
    }

    /** Returns an error for each of {@code leavers}. */
    List<Errors> leave(List<MemberIdentity> leavers) {
        List<Errors> errors = new ArrayList<>();
        leavers.forEach(leaver -> errors.add(leaveOne(leaver)));
        rebalance();
        return errors;
    }

    private Errors leaveOne(MemberIdentity leaver) {
        if (group.pending.remove(leaver.memberId())) {
            return Errors.NONE;
        }
        // An operator names a static member by its instance id alone.
        Member instance = leaver.memberId().isEmpty() ? group.roster.getInstance(leaver.groupInstanceId()) : null;
        String memberId = instance == null ? leaver.memberId() : instance.id();
        Errors error = group.roster.identify(memberId, leaver.groupInstanceId());
        if (error == Errors.NONE) {
            String deed = instance == null ? " left" : " was removed by request";
            remove(group.member(memberId), deed + RebalanceLog.saying(leaver.reason()));
        }
        return error;
    }

    /** Ends the sessions and deadlines that are over, and finds the next. */
    void expire() {
        long nowMs = turn.nowMs();
        boolean overdue = group.deadlineMs <= nowMs;
        boolean joinOverdue = overdue && group.phase == PREPARING_REBALANCE;
        if (overdue) {
            group.deadlineMs = Membership.NEVER;
        }
        group.wakeAtMs = Math.min(group.deadlineMs, group.pending.expire(nowMs));
        for (Member member : group.roster.members()) {
            if (overdue && member.owesSync) {
                remove(member, " did not ask for its assignment within the rebalance time-out");
            } else if (!member.isParked()) {
                checkSession(member);
            }
        }
        if (joinOverdue) {
            Rebalance.endJoin(group, turn);
        } else {
            rebalance();
        }
    }

    private void checkSession(Member member) {
        if (member.sessionEndMs <= turn.nowMs()) {
            remove(member, " sent no heartbeat for " + member.profile.sessionTimeoutMs() + " ms");
        } else {
            group.wakeBy(member.sessionEndMs);
        }
    }

    private void remove(Member member, String deed) {
        group.roster.remove(member, Errors.UNKNOWN_MEMBER_ID);
        if (count++ == 0) {
            firstId = member.id();
            firstCause = member.label() + deed;
        }
    }

    private void rebalance() {
        if (firstCause == null) {
            Rebalance.endJoinIfComplete(group, turn);
        } else {
            Rebalance.require(
                    group, firstId, firstCause + (count > 1 ? ", and " + (count - 1) + " more are gone" : ""), turn);
        }
    }
}
