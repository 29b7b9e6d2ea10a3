package io.klamm.group.consumer;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.state.Membership;
import io.klamm.group.state.RebalanceLog;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The members that leave a consumer group in one turn, by request or by silence. However many, they cost one epoch. */
final class Removals {
    private final Set<Member> leaving = new LinkedHashSet<>();
    private final ConsumerState group;
    private final Turn<GroupRecord> turn;
    private String firstDeed = "";

    Removals(ConsumerState group, Turn<GroupRecord> turn) {
        this.group = group;
        this.turn = turn;
    }

    /** Returns null unless the write fails. */
    @Nullable
    Refusal leave(Member member) {
        add(member, " left");
        return store();
    }

    /** Returns an error for each of {@code leavers}. */
    List<Errors> leave(List<MemberIdentity> leavers) {
        List<Errors> errors = new ArrayList<>();
        leavers.forEach(leaver -> errors.add(leaveOne(leaver)));
        Refusal refusal = store();
        if (refusal != null) {
            errors.replaceAll(error -> error == Errors.NONE ? refusal.error() : error);
        }
        return errors;
    }

    private Errors leaveOne(MemberIdentity leaver) {
        // An operator names a static member by its instance id alone.
        Member instance = leaver.memberId().isEmpty() ? group.roster.getInstance(leaver.groupInstanceId()) : null;
        String memberId = instance == null ? leaver.memberId() : instance.id;
        Errors error = group.roster.identify(memberId, leaver.groupInstanceId());
        if (error == Errors.NONE) {
            Member member = group.roster.member(memberId);
            String deed = instance == null && member.isClassic() ? " left" : " was removed by request";
            add(member, deed + RebalanceLog.saying(leaver.reason()));
        }
        return error;
    }

    /** Ends the sessions and deadlines that are over, and finds the next. */
    void expire() {
        group.wakeAtMs = Membership.NEVER;
        for (Member member : group.roster.members()) {
            if (member.sessionEndMs <= turn.nowMs()) {
                add(member, " sent no heartbeat for " + group.sessionTimeoutMs(member) + " ms");
            } else if (member.deadlineMs <= turn.nowMs()) {
                String duty = member.isClassic() ? "join and ask for its assignment" : "give up partitions";
                add(
                        member,
                        " did not " + duty + " within " + member.subscriber().rebalanceTimeoutMs() + " ms");
            } else {
                group.wakeBy(Math.min(member.sessionEndMs, member.deadlineMs));
            }
        }
        if (store() != null) {
            group.wakeBy(turn.nowMs() + ConsumerState.RETRY_MS);
        }
    }

    private void add(Member member, String deed) {
        firstDeed = leaving.isEmpty() ? deed : firstDeed;
        leaving.add(member);
    }

    private @Nullable Refusal store() {
        if (leaving.isEmpty()) {
            return null;
        }
        Member first = leaving.iterator().next();
        String others = leaving.size() > 1 ? ", and " + (leaving.size() - 1) + " more are gone" : "";
        RebalanceCause cause = new RebalanceCause(turn.wallMs(), first.id, first.label() + firstDeed + others);
        group.lastDeparture = cause;
        List<GroupRecord> records = new ArrayList<>();
        records.add(group.nextEpoch(cause));
        leaving.forEach(member -> records.addAll(member.tombstones(group.id)));
        if (leaving.size() == group.roster.size()) {
            // Nobody is left to assign to. The retention of the offsets counts from this record's time.
            records.add(new ConsumerGroupRecord.Assigned(
                    group.id, new ConsumerGroupRecord.TargetEpoch(group.epoch() + 1, turn.wallMs())));
            group.targets.forgetCatalog();
        }
        return group.writeInParts(records, turn);
    }
}
