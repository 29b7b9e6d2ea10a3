package io.klamm.group.consumer;

import static java.util.stream.Collectors.toSet;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.Holding;
import io.klamm.group.records.Subscriber;
import io.klamm.group.state.Membership;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.TopicImage;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves one member towards its target. A partition is in at most one holding, and leaves it only when its member says
 * that it has let go, or is removed.
 *
 * <pre>
 * settled --its target lacks some of its partitions--> revoking --it has let go--> the target's epoch
 * the target's epoch --others hold some of its target--> waiting --they have let go--> settled
 * </pre>
 */
final class HandOver {
    private HandOver() {}

    /**
     * Takes the step that is possible now, and stores it. Returns null unless that fails.
     *
     * @param knownEpoch the epoch that the member has shown that it knows
     * @param owned what the member says that it owns; null if it did not say
     */
    static @Nullable Refusal step(
            ConsumerState group,
            Member member,
            int knownEpoch,
            @Nullable Collection<PartitionId> owned,
            Turn<GroupRecord> turn) {
        Holding now = member.holding();
        if ((now.isSettledAt(group.targetEpoch()) && !group.isAssigning()) || mayOwnAny(owned, now.revoking())) {
            return null;
        }
        Holding next = next(group, member, knownEpoch, owned);
        if (next.equals(now)) {
            return null;
        }
        Refusal refusal = group.write(List.of(new ConsumerGroupRecord.Held(group.id, member.id, next)), turn);
        if (refusal == null) {
            member.deadlineMs = Membership.NEVER;
            if (!next.revoking().isEmpty()) {
                group.startDeadline(member, turn.nowMs());
            }
        }
        return refusal;
    }

    /** Whether a step would get the member anywhere, once it has given up what it must. */
    static boolean isDue(ConsumerState group, Member member) {
        Holding now = member.holding();
        if (now.epoch() != group.targetEpoch() || !now.revoking().isEmpty()) {
            return true;
        }
        // Each step stops an eager member's work, so it takes all that it waits for at once.
        return now.waiting()
                && wanted(group, member).stream()
                        .allMatch(
                                partition -> now.assigned().containsKey(partition) || isFreeFor(group, now, partition));
    }

    private static boolean isFreeFor(ConsumerState group, Holding holding, PartitionId partition) {
        return group.roster.holders(partition) == (holding.since(partition) == null ? 0 : 1);
    }

    private static Holding next(
            ConsumerState group, Member member, int knownEpoch, @Nullable Collection<PartitionId> owned) {
        Holding now = member.holding();
        Set<PartitionId> wanted = wanted(group, member);
        Map<PartitionId, Integer> kept = new HashMap<>();
        Map<PartitionId, Integer> unwanted = new HashMap<>();
        now.assigned()
                .forEach((partition, since) -> (wanted.contains(partition) ? kept : unwanted).put(partition, since));
        if (mayOwnAny(owned, unwanted)) {
            return new Holding(now.epoch(), now.previousEpoch(), false, kept, unwanted);
        }
        int epoch = group.targetEpoch();
        for (PartitionId partition : wanted) {
            if (isFreeFor(group, now, partition)) {
                kept.putIfAbsent(partition, epoch);
            }
        }
        int previousEpoch = epoch == now.epoch() ? now.previousEpoch() : knownEpoch;
        return new Holding(epoch, previousEpoch, kept.size() < wanted.size(), kept, Map.of());
    }

    /** A target that is out of date may have topics that the member has dropped since. */
    private static Set<PartitionId> wanted(ConsumerState group, Member member) {
        if (!group.isAssigning()) {
            return member.target();
        }
        ClusterImage catalog = group.rules.catalog();
        Subscriber subscriber = member.subscriber();
        Set<String> matched = group.roster.interests.matching(subscriber.regex(), catalog);
        return member.target().stream()
                .filter(partition -> {
                    TopicImage topic = catalog.topic(partition.topicId());
                    return topic != null
                            && (subscriber.topics().contains(topic.name()) || matched.contains(topic.name()));
                })
                .collect(toSet());
    }

    private static boolean mayOwnAny(@Nullable Collection<PartitionId> owned, Map<PartitionId, Integer> partitions) {
        return !partitions.isEmpty() && (owned == null || owned.stream().anyMatch(partitions::containsKey));
    }
}
