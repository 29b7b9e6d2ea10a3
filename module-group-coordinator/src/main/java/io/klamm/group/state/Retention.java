package io.klamm.group.state;

import com.google.common.math.LongMath;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.CommittedOffset;
import io.klamm.group.records.GroupRecord;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.TopicImage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.GroupState;

/** When offsets, and then their group, are forgotten (KIP-211, KIP-496). */
record Retention(long retentionMs, long sweepIntervalMs) {
    long nextSweepMs(long nowMs) {
        return LongMath.saturatedAdd(nowMs, sweepIntervalMs);
    }

    /** A write that fails is tried again by the next sweep. */
    void expire(Group group, Turn<GroupRecord> turn) {
        turn.writeInParts(expired(group, turn.wallMs()));
        if (group.membership().state() == GroupState.EMPTY && group.offsets().isEmpty()) {
            group.delete(turn);
        }
    }

    private List<GroupRecord> expired(Group group, long wallMs) {
        Membership members = group.membership();
        if (members.state() == GroupState.EMPTY) {
            return group.offsets()
                    .tombstones(group.id(), (topic, offset) -> isOver(offset, members.emptySinceMs(), wallMs));
        }
        // During a rebalance the subscriptions are incomplete: whoever reads a topic may be about to join.
        Set<String> subscribed = members.state() == GroupState.STABLE
                ? members.subscribedAmong(group.offsets().topics())
                : null;
        if (subscribed == null) {
            return List.of();
        }
        return group.offsets()
                .tombstones(
                        group.id(),
                        (topic, offset) -> !subscribed.contains(topic) && isOver(offset, Long.MIN_VALUE, wallMs));
    }

    private boolean isOver(CommittedOffset offset, long unusedSinceMs, long wallMs) {
        if (offset.expireTimeMs() != CommittedOffset.NO_EXPIRY) {
            return wallMs >= offset.expireTimeMs();
        }
        return wallMs - retentionMs >= Math.max(unusedSinceMs, offset.commitTimeMs());
    }

    /**
     * Tombstones for the offsets of topics that are known to be deleted. An offset that does not name its topic's id
     * can be matched only at the moment when that topic goes.
     */
    static List<GroupRecord> ofDeletedTopics(Group group, ClusterImage image, Map<String, TopicImage> justRemoved) {
        return group.offsets().tombstones(group.id(), (topic, offset) -> {
            TopicImage removed = justRemoved.get(topic);
            return image.wasDeleted(offset.topicId())
                    || (removed != null && offset.mayBelongTo(removed.id()) && image.wasDeleted(removed.id()));
        });
    }
}
