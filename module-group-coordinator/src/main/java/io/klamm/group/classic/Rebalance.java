package io.klamm.group.classic;

import static org.apache.kafka.common.GroupState.COMPLETING_REBALANCE;
import static org.apache.kafka.common.GroupState.EMPTY;
import static org.apache.kafka.common.GroupState.PREPARING_REBALANCE;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.classic.ClassicRules.Trouble;
import io.klamm.group.records.ClassicSnapshot;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.state.Membership;
import io.klamm.group.state.RebalanceLog;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * How a classic group gets from one generation to the next.
 *
 * <pre>
 * EMPTY or STABLE --a change of members--> PREPARING_REBALANCE --all have joined, or the deadline-->
 * COMPLETING_REBALANCE --the leader's assignment is written--> STABLE
 * </pre>
 *
 * <p>A change while it completes starts it over, and a group that is left without members becomes {@code EMPTY}.
 */
final class Rebalance {

    private Rebalance() {}

    /** Starts a rebalance for {@code cause} unless one is being prepared, and ends its join if nobody is missing. */
    static void require(ClassicState group, @Nullable String memberId, String cause, Turn<GroupRecord> turn) {
        if (group.phase != PREPARING_REBALANCE) {
            begin(group, new RebalanceCause(turn.wallMs(), memberId, cause), turn.nowMs());
        }
        endJoinIfComplete(group, turn);
    }

    private static void begin(ClassicState group, RebalanceCause cause, long nowMs) {
        group.cause = cause;
        RebalanceLog.began(group.id, "generation " + group.generation, cause);
        for (Member member : group.roster.members()) {
            member.owesSync = false;
            if (member.parkedSync != null) {
                member.answerSync(SyncResult.refused(Errors.REBALANCE_IN_PROGRESS));
                group.heardFrom(member, nowMs);
            }
        }
        long timeoutAtMs = nowMs + group.roster.longestRebalanceTimeoutMs();
        boolean gathers = group.phase == EMPTY && group.rules.config().initialRebalanceDelayMs() > 0;
        group.phase = PREPARING_REBALANCE;
        group.gatherUntilMs = gathers ? timeoutAtMs : Membership.NEVER;
        if (gathers) {
            waitForMore(group, nowMs);
        } else {
            group.setDeadline(timeoutAtMs);
        }
    }

    /** Each arrival in a group that was empty starts the initial delay again (KIP-134). */
    static void waitForMore(ClassicState group, long nowMs) {
        if (group.gatherUntilMs != Membership.NEVER) {
            group.setDeadline(
                    Math.min(group.gatherUntilMs, nowMs + group.rules.config().initialRebalanceDelayMs()));
        }
    }

    static void endJoinIfComplete(ClassicState group, Turn<GroupRecord> turn) {
        boolean allHere = group.gatherUntilMs == Membership.NEVER
                && group.roster.joined() == group.roster.size()
                && group.pending.isEmpty();
        if (group.phase == PREPARING_REBALANCE && (allHere || group.roster.isEmpty())) {
            endJoin(group, turn);
        }
    }

    /** Those who have not joined are out, except static members, who keep their place until their session ends. */
    static void endJoin(ClassicState group, Turn<GroupRecord> turn) {
        group.gatherUntilMs = Membership.NEVER;
        group.deadlineMs = Membership.NEVER;
        for (Member member : group.roster.members()) {
            if (member.parkedJoin == null && !member.isStatic()) {
                group.roster.remove(member, Errors.UNKNOWN_MEMBER_ID);
            }
        }
        if (group.roster.isEmpty()) {
            becomeEmpty(group, turn);
        } else if (group.roster.joined() > 0) {
            nextGeneration(group, turn.nowMs());
        }
        // Otherwise nobody is here to lead. The next join sets a new deadline, or the sessions run out.
    }

    private static void nextGeneration(ClassicState group, long nowMs) {
        List<Member> joined = group.roster.members().stream()
                .filter(member -> member.parkedJoin != null)
                .toList();
        if (joined.stream().noneMatch(group::isLeader)) {
            group.leaderId = joined.get(0).id();
        }
        group.generation++;
        group.protocol = group.roster.electProtocol();
        group.phase = COMPLETING_REBALANCE;
        group.setDeadline(nowMs + group.roster.longestRebalanceTimeoutMs());
        for (Member member : joined) {
            group.roster.answerJoin(member, group.joinResult(member));
            member.owesSync = true;
            group.heardFrom(member, nowMs);
        }
    }

    private static void becomeEmpty(ClassicState group, Turn<GroupRecord> turn) {
        ClassicSnapshot empty = new ClassicSnapshot(
                group.protocolType, group.generation + 1, null, null, turn.wallMs(), List.of(), group.cause);
        Errors error = turn.write(List.of(new GroupRecord.Classic(group.id, empty)));
        if (error != Errors.NONE) {
            // The members are gone all the same. The next coordinator will load them, and see their sessions end.
            group.rules.explain(Trouble.WRITE_FAILED, group.id, "is empty, but that could not be stored: " + error);
            group.adopt(empty);
        }
    }
}
