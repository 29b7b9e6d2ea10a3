package io.klamm.group.consumer;

import static java.util.Objects.requireNonNull;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.consumer.ConsumerRules.Trouble;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.ConsumerGroupRecord.Assigned;
import io.klamm.group.records.ConsumerGroupRecord.GroupEpoch;
import io.klamm.group.records.ConsumerGroupRecord.Head;
import io.klamm.group.records.ConsumerGroupRecord.TargetEpoch;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.records.Subscriber;
import io.klamm.group.state.Membership;
import io.klamm.group.state.RebalanceLog;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The data of one consumer group, which the steps of its protocol share. The shard's thread owns it. */
final class ConsumerState {
    /** How long a step that the coordinator takes by itself waits after it has failed. */
    static final long RETRY_MS = 1000;

    final Roster roster = new Roster();
    final Targets targets = new Targets(this);
    final String id;
    final ConsumerRules rules;

    @Nullable
    GroupEpoch head;

    @Nullable
    TargetEpoch assigned;

    /** No deadline or session ends before this. It may be too early, so that a heartbeat need not reset a timer. */
    long wakeAtMs = Membership.NEVER;

    /** Of the latest removal of members since this coordinator loaded the group. */
    @Nullable
    RebalanceCause lastDeparture;

    ConsumerState(String id, ConsumerRules rules) {
        this.id = id;
        this.rules = rules;
    }

    /** The one way in which anything that is stored changes. */
    void replay(ConsumerGroupRecord record) {
        if (record instanceof Head next) {
            head = next.value();
        } else if (record instanceof Assigned next) {
            assigned = next.value();
        } else {
            roster.replay((ConsumerGroupRecord.OfMember) record);
        }
    }

    GroupEpoch head() {
        return requireNonNull(head, "Only a group that is stored is served");
    }

    int epoch() {
        return head().epoch();
    }

    /** The epoch that members move to. It is never 0, which stands for a member that is joining. */
    int targetEpoch() {
        return assigned == null ? 1 : assigned.epoch();
    }

    /** Whether something has changed that the targets do not yet allow for. */
    boolean isAssigning() {
        return epoch() > targetEpoch();
    }

    /** The record of the next epoch. Changes that come before the targets are computed share the first one's cause. */
    Head nextEpoch(RebalanceCause cause) {
        return new Head(id, new GroupEpoch(epoch() + 1, head().topicsHash(), isAssigning() ? head().cause() : cause));
    }

    /** Writes one batch. Returns null if it is written. */
    @Nullable
    Refusal write(List<GroupRecord> records, Turn<GroupRecord> turn) {
        return logged(() -> turn.write(records));
    }

    /** Like {@link #write}, in as many batches as it takes. */
    @Nullable
    Refusal writeInParts(List<GroupRecord> records, Turn<GroupRecord> turn) {
        return logged(() -> turn.writeInParts(records));
    }

    private @Nullable Refusal logged(Supplier<Errors> write) {
        GroupEpoch before = head;
        boolean wasAssigning = before != null && isAssigning();
        Errors error = write.get();
        RebalanceCause cause = head == null ? null : head.cause();
        if (before != null && !wasAssigning && cause != null && epoch() > before.epoch()) {
            RebalanceLog.began(id, "epoch " + before.epoch(), cause);
        }
        if (error == Errors.MESSAGE_TOO_LARGE) {
            // Clients would retry any of the coordinator's own errors for ever.
            return rules.refuse(
                    Trouble.TOO_LARGE,
                    Errors.UNKNOWN_SERVER_ERROR,
                    id,
                    "cannot store a member: its subscription or assignment exceeds max.message.bytes of __consumer_offsets");
        }
        return error == Errors.NONE ? null : Refusal.of(error);
    }

    int sessionTimeoutMs(Member member) {
        Subscriber.Classic classic = member.subscriber().classic();
        return classic == null ? rules.config().sessionTimeoutMs() : classic.sessionTimeoutMs();
    }

    void heardFrom(Member member, long nowMs) {
        member.sessionEndMs = nowMs + sessionTimeoutMs(member);
        wakeBy(member.sessionEndMs);
    }

    /** Gives the member its rebalance time-out, unless that is running. */
    void startDeadline(Member member, long nowMs) {
        if (member.deadlineMs == Membership.NEVER) {
            member.deadlineMs = nowMs + member.subscriber().rebalanceTimeoutMs();
            wakeBy(member.deadlineMs);
        }
    }

    void wakeBy(long atMs) {
        wakeAtMs = Math.min(wakeAtMs, atMs);
    }
}
