package io.klamm.controller.plan;

import static java.util.Objects.requireNonNull;

import io.klamm.metadata.Assignment;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.LogEnd;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides one partition's leader and candidates from who is registered. It does no I/O.
 *
 * <p>A broker that has registered anew and is not admitted yet counts as having died. Every state that is decided here
 * has dealt with that, and is written only while its leader is still the incarnation that was seen.
 */
public final class Election {
    private static final Logger LOG = LoggerFactory.getLogger(Election.class);

    private final StoredTopic topic;
    private final PartitionId partition;
    private final Assignment assignment;
    private final StoredTopic.State state;
    private final StateNode now;
    private final Members members;
    private final Supplier<TopicRules> rules;

    private Election(
            StoredTopic topic,
            PartitionId partition,
            Assignment assignment,
            StoredTopic.State state,
            Members members,
            Supplier<TopicRules> rules) {
        this.topic = topic;
        this.partition = partition;
        this.assignment = assignment;
        this.state = state;
        this.now = state.node();
        this.members = members;
        this.rules = rules;
    }

    /** Null unless the partition exists and has had a leader. */
    public static @Nullable Election of(StoredTopic topic, int index, Members members, Supplier<TopicRules> rules) {
        TopicNode node = topic.assignment();
        Uuid id = topic.id();
        StoredTopic.State state = topic.state(index);
        return node == null
                        || id == null
                        || state == null
                        || index >= node.replicas().size()
                ? null
                : new Election(topic, new PartitionId(id, index), node.assignment(index), state, members, rules);
    }

    /** A new partition's state. Nothing while none of its brokers is registered. */
    static Optional<StateNode> first(List<Integer> replicas, Members members) {
        List<BrokerImage> registered = replicas.stream()
                .map(members.brokers()::get)
                .filter(Objects::nonNull)
                .toList();
        List<Integer> ready = registered.stream()
                .filter(broker -> members.isAdmitted(broker) && !broker.status().stopping())
                .map(BrokerImage::id)
                .toList();
        List<Integer> isr = ready.isEmpty()
                ? registered.stream().map(BrokerImage::id).limit(1).toList()
                : ready;
        return isr.stream()
                .findFirst()
                .map(leader -> new StateNode(members.controllerEpochNumber(), leader, 0, Candidates.inSync(isr)));
    }

    public StateNode now() {
        return now;
    }

    /** What the state should be. Equal to {@link #now} if that is right. */
    public StateNode settled() {
        Candidates candidates = survivors();
        List<Integer> unbroken =
                now.leader() == PartitionImage.NO_LEADER ? List.of() : keep(candidates.isr(), this::isUnbroken);
        if (unbroken.isEmpty()) {
            return recovered(candidates);
        }
        List<Integer> staying = keep(unbroken, this::isAvailable);
        List<Integer> choice = staying.isEmpty() ? unbroken : staying;
        int leader =
                choice.contains(now.leader()) ? now.leader() : inOrder(choice).get(0);
        List<Integer> isr = staying.isEmpty() ? List.of(leader) : staying;
        if (leader == now.leader() && isr.equals(candidates.isr()) && candidates.equals(now.candidates())) {
            return now;
        }
        return next(leader, leader != now.leader(), candidates.withIsr(isr, minIsr()));
    }

    /** {@link #settled}, under the first replica if that is in sync. */
    public StateNode preferred() {
        StateNode settled = settled();
        int first = assignment.replicas().get(0);
        return settled.leader() != first && canTakeOver(settled, first)
                ? next(first, true, settled.candidates())
                : settled;
    }

    /** {@link #settled}, or if that has no leader, under the most complete replica that is up, whatever it lacks. */
    public StateNode unclean() {
        StateNode settled = settled();
        return settled.leader() != PartitionImage.NO_LEADER
                ? settled
                : mostComplete(lastResorts(settled.candidates()))
                        .map(this::uncleanly)
                        .orElse(settled);
    }

    /** Writes {@code next} on condition that nothing which it rests on has changed. */
    public List<Write> writes(StateNode next) {
        return next.equals(now) ? List.of() : writes(topic, partition.index(), next, members);
    }

    static List<Write> writes(StoredTopic topic, int index, StateNode next, Members members) {
        List<Write> writes = new ArrayList<>(List.of(topic.guard()));
        Optional.ofNullable(members.brokers().get(next.leader()))
                .map(Members::guard)
                .ifPresent(writes::add);
        writes.add(topic.put(Znodes.state(topic.name(), index), next.text()));
        return writes;
    }

    boolean canTakeOver(StateNode settled, int id) {
        return settled.leader() != PartitionImage.NO_LEADER
                && settled.candidates().isr().contains(id)
                && isAvailable(id);
    }

    StateNode next(int leader, boolean newEpoch, Candidates candidates) {
        return new StateNode(
                members.controllerEpochNumber(), leader, now.leaderEpoch() + (newEpoch ? 1 : 0), candidates);
    }

    /** The candidates, less those that came back with an empty disk, and with doubt on those that had crashed. */
    private Candidates survivors() {
        if (now.candidates().all().stream().noneMatch(this::isReborn)) {
            return now.candidates();
        }
        return now.candidates()
                .only(id -> !isReborn(id)
                        || assignment.replicas().size() == 1
                        || !broker(id).status().missing().contains(partition))
                .doubting(id -> isReborn(id) && !members.isIntact(broker(id)));
    }

    /** For a partition with nobody left in sync. */
    private StateNode recovered(Candidates candidates) {
        Optional<Integer> clean = Stream.of(candidates.isr(), candidates.eligible())
                .flatMap(ids -> inOrder(ids).stream())
                .filter(id -> isAvailable(id) && !candidates.doubted().contains(id))
                .findFirst()
                .or(() -> afterCrashes(candidates));
        if (clean.isPresent()) {
            return next(clean.get(), true, candidates.withIsr(List.of(clean.get()), minIsr()));
        }
        List<Integer> lastResorts = lastResorts(candidates);
        if (!lastResorts.isEmpty() && areComparable(lastResorts) && rules.get().uncleanElection()) {
            return uncleanly(mostComplete(lastResorts).orElseThrow());
        }
        boolean hadLeader = now.leader() != PartitionImage.NO_LEADER;
        return hadLeader || !candidates.equals(now.candidates())
                ? next(PartitionImage.NO_LEADER, hadLeader, candidates)
                : now;
    }

    /**
     * Once every candidate is back from a crash, the most complete has whatever any of them has. Where no candidate is
     * left, only a partition that no replica has a record of can go on without loss.
     */
    private Optional<Integer> afterCrashes(Candidates candidates) {
        boolean none = candidates.all().isEmpty();
        List<Integer> pool = none ? assignment.replicas() : candidates.all();
        if (!pool.stream().allMatch(this::isAvailable) || !areComparable(pool)) {
            return Optional.empty();
        }
        return none
                        && pool.stream()
                                .anyMatch(id -> logEnd(id)
                                        .filter(end -> end.endOffset() > 0)
                                        .isPresent())
                ? Optional.empty()
                : mostComplete(pool);
    }

    private List<Integer> lastResorts(Candidates candidates) {
        List<Integer> doubted = keep(candidates.doubted(), this::isAvailable);
        return doubted.isEmpty() ? keep(assignment.replicas(), this::isAvailable) : doubted;
    }

    private StateNode uncleanly(int leader) {
        LOG.warn(
                "Electing broker {} for {}-{} uncleanly: acknowledged records may be lost",
                leader,
                topic.name(),
                partition.index());
        return next(leader, true, Candidates.inSync(List.of(leader)));
    }

    private boolean areComparable(List<Integer> ids) {
        return ids.size() == 1 || ids.stream().allMatch(id -> logEnd(id).isPresent());
    }

    /** Of equals, the first replica. */
    private Optional<Integer> mostComplete(List<Integer> ids) {
        LogEnd unknown = new LogEnd(now.leaderEpoch(), -1, -1);
        return inOrder(ids).stream()
                .reduce(BinaryOperator.maxBy(
                        Comparator.comparing((Integer id) -> logEnd(id).orElse(unknown), LogEnd.BY_COMPLETENESS)));
    }

    private Optional<LogEnd> logEnd(int id) {
        return Optional.ofNullable(broker(id).status().logEnds().get(partition))
                .filter(end -> end.asOfEpoch() == now.leaderEpoch());
    }

    /** Whether this state has yet to take note of the broker's new incarnation. */
    private boolean isReborn(int id) {
        BrokerImage broker = members.brokers().get(id);
        return broker != null
                && !members.isAdmitted(broker)
                && !(now.leader() == id && state.writtenZxid() > broker.epoch());
    }

    private boolean isUnbroken(int id) {
        BrokerImage broker = members.brokers().get(id);
        return broker != null
                && assignment.replicas().contains(id)
                && !isReborn(id)
                && !broker.status().offline().contains(partition);
    }

    private boolean isAvailable(int id) {
        BrokerImage broker = members.brokers().get(id);
        return broker != null && assignment.replicas().contains(id) && broker.canServe(partition);
    }

    private BrokerImage broker(int id) {
        return requireNonNull(members.brokers().get(id));
    }

    private int minIsr() {
        return assignment.replicas().size() == 1
                ? 1
                : assignment.minIsr(rules.get().minInsyncReplicas());
    }

    private List<Integer> inOrder(List<Integer> ids) {
        return keep(assignment.replicas(), ids::contains);
    }

    private static List<Integer> keep(List<Integer> ids, IntPredicate kept) {
        return ids.stream().filter(kept::test).toList();
    }
}
