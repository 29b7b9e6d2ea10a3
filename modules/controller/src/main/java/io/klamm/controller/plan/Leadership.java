package io.klamm.controller.plan;

import static java.util.Objects.requireNonNull;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.znode.StateNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides a partition's leader and ISR from who is registered. It does no I/O. */
final class Leadership {
    private Leadership() {}

    /**
     * The state that the partition should have next, or nothing if it is right or cannot be started yet. A broker that
     * has registered anew counts as having died: it leaves the ISR unless nobody else is left to lead.
     */
    static Optional<StateNode> next(
            List<Integer> replicas, StoredTopic.@Nullable State state, Members members, int controllerEpoch) {
        if (state == null) {
            List<Integer> live =
                    replicas.stream().filter(members.brokers()::containsKey).toList();
            return live.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new StateNode(controllerEpoch, live.get(0), 0, live));
        }
        StateNode now = state.node();
        List<Integer> registered =
                now.isr().stream().filter(members.brokers()::containsKey).toList();
        List<Integer> unbroken = registered.stream()
                .filter(id -> !isRebornSince(state, id, members))
                .toList();
        if (unbroken.equals(now.isr()) && unbroken.contains(now.leader())) {
            return Optional.empty();
        }
        List<Integer> candidates = unbroken.isEmpty() ? registered : unbroken;
        int leader = candidates.contains(now.leader())
                ? now.leader()
                : replicas.stream().filter(candidates::contains).findFirst().orElse(PartitionImage.NO_LEADER);
        if (leader == PartitionImage.NO_LEADER) {
            return now.leader() == leader
                    ? Optional.empty()
                    : Optional.of(new StateNode(controllerEpoch, leader, now.leaderEpoch() + 1, now.isr()));
        }
        return Optional.of(new StateNode(
                controllerEpoch, leader, now.leaderEpoch() + 1, unbroken.isEmpty() ? List.of(leader) : unbroken));
    }

    private static boolean isRebornSince(StoredTopic.State state, int brokerId, Members members) {
        BrokerImage broker = requireNonNull(members.brokers().get(brokerId));
        return !members.isAdmitted(broker) && state.writtenZxid() < broker.epoch();
    }
}
