package io.klamm.group.consumer;

import static java.util.Objects.requireNonNullElse;

import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.text.UserText;
import io.klamm.group.classic.ClassicGroup;
import io.klamm.group.classic.ClassicHost;
import io.klamm.group.classic.ClassicRules;
import io.klamm.group.classic.JoinRequest;
import io.klamm.group.classic.JoinResult;
import io.klamm.group.classic.SyncResult;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.state.Committer;
import io.klamm.group.state.Group;
import io.klamm.group.state.Membership;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A group's members under whichever protocol it has, and its moves between the two. The records say which: it is a
 * consumer group while it has that protocol's head record and no classic one. The shard's thread owns it.
 */
public final class EitherProtocol implements ClassicHost {
    private static final Logger LOG = LoggerFactory.getLogger(EitherProtocol.class);

    private final String id;
    private final Factory rules;
    private ClassicGroup classic;

    /** Null while the log holds none of its records, as it does not for most classic groups. */
    private @Nullable ConsumerGroup consumer;

    private long downgradeAfterMs = Long.MIN_VALUE;

    private EitherProtocol(String id, Factory rules) {
        this.id = id;
        this.rules = rules;
        this.classic = new ClassicGroup(id, rules.classic);
    }

    static EitherProtocol of(Group group) {
        return (EitherProtocol) group.membership();
    }

    /** Null unless it is a consumer group. */
    @Nullable
    ConsumerGroup asConsumerGroup() {
        return consumer != null && consumer.group().head != null && !classic.isStored() ? consumer : null;
    }

    ConsumerGroupHeartbeatResponseData heartbeat(Beat beat, Turn<GroupRecord> turn) {
        if (asConsumerGroup() == null) {
            // A member that was removed before its group turned classic, or was deleted, may join again.
            Refusal refusal = beat.epoch() == Beat.JOIN ? upgrade(beat, turn) : Refusal.of(Errors.UNKNOWN_MEMBER_ID);
            if (refusal != null) {
                return Beating.refused(refusal);
            }
        }
        ConsumerGroupHeartbeatResponseData response = new Beating(consumer().group(), beat, turn).run();
        downgradeIfDue(turn);
        return response;
    }

    @Override
    public void join(JoinRequest request, Reply<JoinResult> reply, Turn<GroupRecord> turn) {
        ConsumerGroup current = asConsumerGroup();
        Errors error = current != null && current.group().roster.size() == 0 ? downgrade(current, turn) : Errors.NONE;
        if (error != Errors.NONE) {
            reply.send(JoinResult.refused(error, request.sentId()));
            return;
        }
        active().join(request, reply, turn);
    }

    @Override
    public void sync(SyncGroupRequestData request, Reply<SyncResult> reply, Turn<GroupRecord> turn) {
        active().sync(request, reply, turn);
    }

    @Override
    public Errors heartbeat(String memberId, @Nullable String instanceId, int generation, Turn<GroupRecord> turn) {
        downgradeIfDue(turn);
        return active().heartbeat(memberId, instanceId, generation, turn);
    }

    @Override
    public List<Errors> leave(List<MemberIdentity> leavers, Turn<GroupRecord> turn) {
        List<Errors> errors = active().leave(leavers, turn);
        downgradeIfDue(turn);
        return errors;
    }

    @Override
    public void wake(Turn<GroupRecord> turn) {
        active().wake(turn);
        downgradeIfDue(turn);
    }

    @Override
    public void resume(Turn<GroupRecord> turn) {
        dropLeftovers(turn);
        active().resume(turn);
    }

    @Override
    public void replay(GroupRecord record) {
        if (record instanceof ConsumerGroupRecord) {
            consumer().replay(record);
        } else {
            classic.replay(record);
        }
    }

    private @Nullable Refusal upgrade(Beat beat, Turn<GroupRecord> turn) {
        boolean wasLive = classic.state() != GroupState.EMPTY;
        Refusal refusal = new Upgrade(classic, consumer(), turn).run(beat);
        if (refusal != null) {
            dropLeftovers(turn);
            return refusal;
        }
        classic = new ClassicGroup(id, rules.classic);
        consumer().resume(turn);
        if (wasLive) {
            LOG.info("Group {} is a consumer group now", UserText.quote(id));
        }
        return null;
    }

    private void downgradeIfDue(Turn<GroupRecord> turn) {
        ConsumerGroup current = asConsumerGroup();
        if (current != null
                && Downgrade.isDue(current.group())
                && turn.nowMs() >= downgradeAfterMs
                && downgrade(current, turn) != Errors.NONE) {
            downgradeAfterMs = turn.nowMs() + ConsumerState.RETRY_MS;
        }
    }

    private Errors downgrade(ConsumerGroup current, Turn<GroupRecord> turn) {
        Errors error = new Downgrade(current, turn).run();
        if (error == Errors.NONE) {
            resume(turn);
        }
        return error;
    }

    /** What a failed write leaves is ignored, and goes at the next load, migration or deletion. */
    private void dropLeftovers(Turn<GroupRecord> turn) {
        if (consumer != null && asConsumerGroup() == null && turn.writeInParts(consumer.tombstones()) == Errors.NONE) {
            consumer = null;
        }
    }

    private ConsumerGroup consumer() {
        if (consumer == null) {
            consumer = new ConsumerGroup(new ConsumerState(id, rules.consumer));
        }
        return consumer;
    }

    private ClassicHost active() {
        return requireNonNullElse(asConsumerGroup(), classic);
    }

    @Override
    public List<GroupRecord> tombstones() {
        List<GroupRecord> tombstones = new ArrayList<>(consumer == null ? List.of() : consumer.tombstones());
        tombstones.addAll(classic.tombstones());
        return tombstones;
    }

    @Override
    public boolean isBlank() {
        return classic.isBlank() && (consumer == null || consumer.isBlank());
    }

    @Override
    public long sizeBytes() {
        return classic.sizeBytes() + (consumer == null ? 0 : consumer.sizeBytes());
    }

    @Override
    public GroupType type() {
        return active().type();
    }

    @Override
    public GroupState state() {
        return active().state();
    }

    @Override
    public String protocolType() {
        return active().protocolType();
    }

    @Override
    public long emptySinceMs() {
        return active().emptySinceMs();
    }

    @Override
    public @Nullable Set<String> subscribedAmong(Set<String> topics) {
        return active().subscribedAmong(topics);
    }

    @Override
    public Errors admitCommit(Committer committer, long nowMs) {
        return active().admitCommit(committer, nowMs);
    }

    @Override
    public Errors admitFetch(@Nullable String memberId, int memberEpoch) {
        return active().admitFetch(memberId, memberEpoch);
    }

    @Override
    public @Nullable RebalanceCause lastRebalance() {
        return active().lastRebalance();
    }

    @Override
    public DescribedGroup describe() {
        return active().describe();
    }

    @Override
    public long wakeAtMs() {
        return active().wakeAtMs();
    }

    /** Makes groups that take the protocol of their first member. */
    public static final class Factory implements Membership.Factory {
        private final ClassicRules classic;
        private final ConsumerRules consumer;

        @Inject
        Factory(ClassicRules classic, ConsumerRules consumer) {
            this.classic = classic;
            this.consumer = consumer;
        }

        @Override
        public EitherProtocol blank(String groupId) {
            return new EitherProtocol(groupId, this);
        }
    }
}
