package io.klamm.controller.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.klamm.config.BrokerConfig;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.Tombstones;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** The writes that bring one topic's znodes to where they should be, as steps that are each atomic. It does no I/O. */
public final class TopicPlan {
    private final StoredTopic topic;
    private final String name;
    private final List<List<Write>> steps = new ArrayList<>();

    private boolean onlyIdentifies;

    /** Asks {@code freshIds} only for a topic that has never had an id. */
    TopicPlan(Mirror mirror, String name, BrokerConfig config, Supplier<Uuid> freshIds) {
        this.name = name;
        topic = mirror.topic(name);
        TopicNode assignment = topic.assignment();
        Uuid id = topic.id();
        boolean begun = id != null && mirror.image().wasDeleted(id);
        if (topic.isDeletionRequested() && (config.controller().deleteTopicEnable() || begun)) {
            // A topic from before ids gets a tombstone too, by whose name its folders are found.
            delete(begun ? null : requireNonNullElseGet(id, freshIds));
            return;
        }
        if (topic.znode(Znodes.deleteRequest(name)) != null) {
            steps.add(removal(Znodes.deleteRequest(name)));
        }
        if (assignment != null && id != null && assignment.id() != null && topic.isPinnedTo(id)) {
            lead(assignment, mirror.members(), TopicRules.lazily(mirror, name, config));
        } else if (assignment != null) {
            steps.add(identify(topic, assignment, id == null ? freshIds.get() : id));
            onlyIdentifies = true;
        }
    }

    List<List<Write>> steps() {
        return steps;
    }

    /** Whether the plan sets the topic's id, and leaves its leaders to the next. */
    boolean onlyIdentifies() {
        return onlyIdentifies;
    }

    /** Writes the topic's znode with {@code id} in it, and pins the name to that id. */
    public static List<Write> identify(StoredTopic topic, TopicNode assignment, Uuid id) {
        List<Write> writes = new ArrayList<>();
        writes.add(topic.put(Znodes.topic(topic.name()), assignment.withId(id).text()));
        if (!topic.isPinnedTo(id)) {
            String identities = Znodes.topicIdentities(topic.name());
            topic.tree(identities).forEach(path -> writes.add(Write.delete(path)));
            writes.add(Write.create(identities, null));
            writes.add(Write.create(Znodes.topicIdentity(topic.name(), id), null));
        }
        return writes;
    }

    private void lead(TopicNode assignment, Members members, Supplier<TopicRules> rules) {
        Reassignment moves = new Reassignment(topic, assignment, members, rules);
        List<Write> parent = topic.znode(Znodes.partitions(name)) == null
                ? List.of(Write.create(Znodes.partitions(name), null))
                : List.of();
        for (int index = 0; index < assignment.replicas().size(); index++) {
            Election election = Election.of(topic, index, members, rules);
            if (election != null) {
                StateNode settled = election.settled();
                if (!moves.finishIfDue(index, election, settled)) {
                    add(election.writes(settled));
                }
            } else if (start(index, assignment.replicas().get(index), members, parent)) {
                parent = List.of();
            }
        }
        add(moves.writes());
    }

    private boolean start(int index, List<Integer> replicas, Members members, List<Write> parent) {
        StateNode first = Election.first(replicas, members).orElse(null);
        // A state that has never been readable is left for the operator, since a new one would turn its epoch back.
        if (first == null || topic.znode(Znodes.state(name, index)) != null) {
            return false;
        }
        List<Write> step = new ArrayList<>(parent);
        // A reassignment has no state to write yet, so only this conflicts with one.
        step.add(Write.check(
                Znodes.topic(name),
                requireNonNull(topic.znode(Znodes.topic(name))).version()));
        if (topic.znode(Znodes.partition(name, index)) == null) {
            step.add(Write.create(Znodes.partition(name, index), null));
        }
        step.addAll(Election.writes(topic, index, first, members));
        steps.add(step);
        return true;
    }

    private void add(List<Write> step) {
        if (!step.isEmpty()) {
            steps.add(step);
        }
    }

    /** The tombstone comes first and the topic's own znode last, so that any controller can finish the job. */
    private void delete(@Nullable Uuid toBury) {
        if (toBury != null) {
            steps.add(List.of(topic.guard(), Write.create(Znodes.tombstone(toBury), Tombstones.text(name))));
        }
        List<String> tree = topic.tree(Znodes.topic(name));
        tree.subList(0, tree.size() - 1).forEach(path -> steps.add(List.of(topic.guard(), Write.delete(path))));
        List<Write> last = new ArrayList<>(List.of(topic.guard(), Write.delete(Znodes.topic(name))));
        Stream.of(Znodes.topicConfig(name), Znodes.topicIdentities(name), Znodes.deleteRequest(name))
                .forEach(root -> last.addAll(removal(root)));
        steps.add(last);
    }

    private List<Write> removal(String root) {
        return topic.tree(root).stream().map(Write::delete).toList();
    }
}
