package io.klamm.group.consumer;

import io.klamm.coordinator.machine.Turn;
import io.klamm.core.text.UserText;
import io.klamm.group.records.ByTopic;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.Holding;
import io.klamm.group.records.Subscriber;
import io.klamm.group.state.Membership;
import io.klamm.metadata.PartitionId;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** One ConsumerGroupHeartbeat's way through its group. */
record Beating(ConsumerState group, Beat beat, Turn<GroupRecord> turn) {
    static ConsumerGroupHeartbeatResponseData refused(Refusal refusal) {
        return new ConsumerGroupHeartbeatResponseData()
                .setErrorCode(refusal.error().code())
                .setErrorMessage(refusal.message());
    }

    ConsumerGroupHeartbeatResponseData run() {
        if (beat.epoch() == Beat.JOIN) {
            return join();
        }
        Errors error = group.roster.identify(beat.memberId(), beat.data().instanceId());
        if (error != Errors.NONE) {
            return refused(Refusal.of(error));
        }
        Member member = group.roster.member(beat.memberId());
        if (member.isClassic()) {
            return refused(new Refusal(Errors.UNKNOWN_MEMBER_ID, "The member with that id uses the classic protocol."));
        }
        if (beat.epoch() < 0) {
            Refusal refusal = beat.epoch() == Beat.PAUSE ? pause(member) : new Removals(group, turn).leave(member);
            return refusal != null
                    ? refused(refusal)
                    : new ConsumerGroupHeartbeatResponseData()
                            .setMemberId(member.id)
                            .setMemberEpoch(beat.epoch());
        }
        List<PartitionId> owned = beat.owned();
        if (!isInStep(member.holding(), owned)) {
            return refused(new Refusal(
                    Errors.FENCED_MEMBER_EPOCH,
                    "The member's epoch is " + member.holding().epoch() + ", not " + beat.epoch()
                            + ". It must give up its partitions and join again."));
        }
        return carryOn(member, beat.applyTo(member.subscriber()), owned);
    }

    private ConsumerGroupHeartbeatResponseData join() {
        String instanceId = beat.data().instanceId();
        Member same = group.roster.get(beat.memberId());
        if (same != null && !Objects.equals(same.subscriber().instanceId(), instanceId)) {
            return refused(new Refusal(Errors.FENCED_INSTANCE_ID, "The member has joined with another instance id."));
        }
        Member earlier = same == null ? group.roster.getInstance(instanceId) : null;
        // A classic member does not say when it stops, so its next instance always takes over.
        if (earlier != null && !earlier.isClassic() && earlier.holding().epoch() != Beat.PAUSE) {
            return refused(new Refusal(
                    Errors.UNRELEASED_INSTANCE_ID,
                    "Instance id " + UserText.quote(instanceId) + " belongs to " + earlier.label()
                            + ", which has not left."));
        }
        return carryOn(same != null ? same : earlier, beat.subscriber(), List.of());
    }

    /** One that has missed a reply is an epoch behind, which does no harm unless it owns what it should not. */
    private boolean isInStep(Holding holding, @Nullable List<PartitionId> owned) {
        return beat.epoch() == holding.epoch()
                || (beat.epoch() == holding.previousEpoch()
                        && owned != null
                        && owned.stream().allMatch(partition -> holding.since(partition) != null));
    }

    private @Nullable Refusal pause(Member member) {
        Holding shelved = member.holding().shelvedAt(Beat.PAUSE);
        Refusal refusal = group.write(List.of(new ConsumerGroupRecord.Held(group.id, member.id, shelved)), turn);
        if (refusal == null) {
            member.deadlineMs = Membership.NEVER;
            group.heardFrom(member, turn.nowMs());
        }
        return refusal;
    }

    private ConsumerGroupHeartbeatResponseData carryOn(
            @Nullable Member known, Subscriber subscriber, @Nullable List<PartitionId> owned) {
        Refusal refusal = new Enrolment(group, known, beat.memberId(), subscriber, beat.patternBytes(), null).run(turn);
        if (refusal != null) {
            return refused(refusal);
        }
        Member member = group.roster.member(beat.memberId());
        Holding before = member.holding();
        refusal = group.targets.screen(member, beat.seesTopic(), turn);
        if (refusal != null) {
            return refused(refusal);
        }
        group.targets.refresh(turn);
        refusal = HandOver.step(group, member, beat.epoch(), owned, turn);
        if (refusal != null) {
            return refused(refusal);
        }
        Holding after = member.holding();
        boolean tell = beat.saysAll()
                || beat.epoch() != before.epoch()
                || !after.assigned().equals(before.assigned());
        return new ConsumerGroupHeartbeatResponseData()
                .setMemberId(member.id)
                .setMemberEpoch(after.epoch())
                .setHeartbeatIntervalMs(group.rules.config().heartbeatIntervalMs())
                .setAssignment(tell ? assignment(after) : null);
    }

    private static ConsumerGroupHeartbeatResponseData.Assignment assignment(Holding holding) {
        ConsumerGroupHeartbeatResponseData.Assignment assignment = new ConsumerGroupHeartbeatResponseData.Assignment();
        ByTopic.of(holding.assigned().keySet())
                .forEach((id, indexes) -> assignment
                        .topicPartitions()
                        .add(new ConsumerGroupHeartbeatResponseData.TopicPartitions()
                                .setTopicId(id)
                                .setPartitions(indexes)));
        return assignment;
    }
}
