package io.klamm.controller.plan;

import io.klamm.metadata.Assignment;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Begins, redirects and ends the moves of one topic's partitions, as one transaction. It does no I/O.
 *
 * <p>While a partition moves it has its old and its new replicas. The old ones go once the new are in sync. The leader
 * epoch rises whenever a replica goes, so that the leader forgets how far it had come.
 */
public final class Reassignment {
    /** The states of this many fit in one transaction. */
    public static final int MAX_PARTITIONS = 400;

    private final StoredTopic topic;
    private final TopicNode node;
    private final Members members;
    private final Supplier<TopicRules> rules;
    private final Map<Integer, Assignment> assignments = new TreeMap<>();
    private final List<Write> states = new ArrayList<>();

    public Reassignment(StoredTopic topic, TopicNode node, Members members, Supplier<TopicRules> rules) {
        this.topic = topic;
        this.node = node;
        this.members = members;
        this.rules = rules;
    }

    public static boolean isValid(List<Integer> target) {
        return !target.isEmpty()
                && target.stream().filter(id -> id >= 0).distinct().count() == target.size();
    }

    /** Sends a partition to {@code target}, whether or not it is moving. Call it once for each. */
    public void moveTo(int index, List<Integer> target) {
        Assignment before = node.assignment(index);
        Election election = Election.of(topic, index, members, rules);
        if (election == null) {
            assign(index, Assignment.of(target));
            states.addAll(unstartedGuard(index));
            return;
        }
        StateNode settled = election.settled();
        // A new replica that is no longer wanted goes at once, unless committed records may depend on it.
        List<Integer> removing = before.replicas().stream()
                .filter(id -> !target.contains(id))
                .filter(id -> !before.adding().contains(id)
                        || settled.candidates().all().contains(id))
                .toList();
        List<Integer> replicas =
                Stream.concat(target.stream(), removing.stream()).toList();
        Assignment moving = new Assignment(
                replicas,
                replicas.stream().filter(id -> !before.origin().contains(id)).toList(),
                removing);
        if (!tryFinish(index, moving, election, settled)) {
            assign(index, moving);
            if (!moving.replicas().containsAll(before.replicas())) {
                states.addAll(election.writes(election.next(settled.leader(), true, settled.candidates())));
            }
        }
    }

    /** Fails the transaction if the partition has got a state. Only making a znode can check that it is absent. */
    private List<Write> unstartedGuard(int index) {
        String name = topic.name();
        return Stream.of(Znodes.partitions(name), Znodes.partition(name, index), Znodes.state(name, index))
                .filter(path -> topic.znode(path) == null)
                .findFirst()
                .map(path -> List.of(Write.create(path, null), Write.delete(path)))
                .orElse(List.of());
    }

    /** Ends the partition's move if its new replicas have caught up, and says whether it did. */
    boolean finishIfDue(int index, Election election, StateNode settled) {
        Assignment assignment = node.assignment(index);
        return assignment.isMoving() && !isFull() && tryFinish(index, assignment, election, settled);
    }

    private boolean tryFinish(int index, Assignment moving, Election election, StateNode settled) {
        List<Integer> target = moving.target();
        List<Integer> isr = settled.candidates().only(target::contains).isr();
        Optional<Integer> leader = Stream.concat(Stream.of(settled.leader()), target.stream())
                .filter(id -> target.contains(id) && election.canTakeOver(settled, id))
                .findFirst();
        if (!moving.isMoving()
                || leader.isEmpty()
                || !moving.adding().stream().filter(target::contains).allMatch(isr::contains)
                || isr.size() < Math.min(target.size(), rules.get().minInsyncReplicas())) {
            return false;
        }
        assign(index, Assignment.of(target));
        states.addAll(election.writes(election.next(leader.get(), true, Candidates.inSync(isr))));
        return true;
    }

    private void assign(int index, Assignment assignment) {
        if (!assignment.equals(node.assignment(index))) {
            assignments.put(index, assignment);
        }
    }

    boolean isFull() {
        return assignments.size() >= MAX_PARTITIONS;
    }

    /** Nothing if no partition changes. */
    public List<Write> writes() {
        if (assignments.isEmpty()) {
            return List.of();
        }
        Write assign =
                topic.put(Znodes.topic(topic.name()), node.with(assignments).text());
        return Stream.concat(Stream.of(topic.guard(), assign), states.stream())
                .distinct()
                .toList();
    }
}
