package io.klamm.group.consumer;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.consumer.ConsumerRules.Trouble;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.records.Subscriber;
import io.klamm.group.state.RebalanceLog;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * Stores what a member of either protocol says of itself, and raises the group's epoch if that calls for a new
 * assignment.
 *
 * @param known the member itself, or the earlier instance whose place it takes; null for a newcomer
 * @param patternBytes what the subscriber's expression takes if the group has to compile it
 * @param reason the client's own words
 */
record Enrolment(
        ConsumerState group,
        @Nullable Member known,
        String memberId,
        Subscriber subscriber,
        long patternBytes,
        @Nullable String reason) {

    /** Returns null if the sender is a member now, with a fresh session. */
    @Nullable
    Refusal run(Turn<GroupRecord> turn) {
        if (known == null || !known.id.equals(memberId) || !known.subscriber().equals(subscriber)) {
            Refusal refusal = objection();
            refusal = refusal != null ? refusal : group.write(records(turn.wallMs()), turn);
            if (refusal != null) {
                return refusal;
            }
        }
        group.heardFrom(group.roster.member(memberId), turn.nowMs());
        return null;
    }

    private @Nullable Refusal objection() {
        ConsumerRules rules = group.rules;
        if (known == null && group.roster.size() >= rules.config().maxSize()) {
            return rules.full(group.id);
        }
        boolean newExpression = group.roster.interests.isNew(subscriber.regex());
        if (newExpression && group.roster.interests.isFull()) {
            return rules.refuse(
                    Trouble.MEMBER_REFUSED,
                    Errors.INVALID_REGULAR_EXPRESSION,
                    group.id,
                    "refused a regular expression: it has " + Interests.MAX_EXPRESSIONS
                            + " others, which is the limit");
        }
        long bytes = Member.sizeBytes(memberId, subscriber) + (newExpression ? patternBytes : 0);
        boolean hasRoom = known == null
                ? rules.budget().admitsNew(group.id, bytes)
                : rules.budget().admitsGrowth(group.id, bytes - Member.sizeBytes(known.id, known.subscriber()));
        return hasRoom ? null : ConsumerRules.outOfMemory();
    }

    private List<GroupRecord> records(long wallMs) {
        List<GroupRecord> records = new ArrayList<>();
        if (known == null || !known.subscriber().wantsSameAs(subscriber)) {
            String cause = RebalanceLog.label(memberId, subscriber.clientHost())
                    + (known == null ? " joined" : " changed its subscription")
                    + RebalanceLog.saying(reason);
            records.add(group.nextEpoch(new RebalanceCause(wallMs, memberId, cause)));
        }
        if (known != null && !known.id.equals(memberId)) {
            records.addAll(known.tombstones(group.id));
            records.add(new ConsumerGroupRecord.Target(group.id, memberId, known.target()));
            records.add(new ConsumerGroupRecord.Held(
                    group.id, memberId, known.holding().shelvedAt(0)));
        }
        records.add(new ConsumerGroupRecord.Joined(group.id, memberId, subscriber));
        return records;
    }
}
