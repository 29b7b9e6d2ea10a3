package io.klamm.controller.plan;

import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** The writes that bring one topic's znodes to where they should be, as steps that are each atomic. It does no I/O. */
public final class TopicPlan {
    private final StoredTopic topic;
    private final String name;
    private final List<List<Write>> steps = new ArrayList<>();

    private TopicPlan(StoredTopic topic) {
        this.topic = topic;
        name = topic.name();
    }

    /** Asks {@code freshIds} only for a topic that has never had an id. */
    public static List<List<Write>> of(
            Mirror mirror, String name, int controllerEpoch, boolean deletionEnabled, Supplier<Uuid> freshIds) {
        StoredTopic topic = mirror.topic(name);
        TopicPlan plan = new TopicPlan(topic);
        TopicNode assignment = topic.assignment();
        Uuid id = topic.id();
        boolean begun = id != null && mirror.image().wasDeleted(id);
        if (topic.isDeletionRequested() && (deletionEnabled || begun)) {
            plan.delete(begun ? null : id);
            return plan.steps;
        }
        if (topic.znode(Znodes.deleteRequest(name)) != null) {
            plan.steps.add(plan.removal(Znodes.deleteRequest(name)));
        }
        if (assignment != null && id != null && assignment.id() != null && topic.isPinnedTo(id)) {
            plan.lead(assignment, mirror.members(), controllerEpoch);
        } else if (assignment != null) {
            plan.steps.add(identify(topic, assignment, id == null ? freshIds.get() : id));
        }
        return plan.steps;
    }

    /** Whether the plan sets the topic's id, and leaves its leaders to the next. */
    public static boolean onlyIdentifies(List<List<Write>> plan) {
        return plan.stream()
                .flatMap(List::stream)
                .anyMatch(write ->
                        write.kind() == Write.Kind.SET && write.path().lastIndexOf('/') == Znodes.TOPICS.length());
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

    private void lead(TopicNode assignment, Members members, int controllerEpoch) {
        boolean hasParent = topic.znode(Znodes.partitions(name)) != null;
        for (int index = 0; index < assignment.replicas().size(); index++) {
            StoredTopic.State state = topic.state(index);
            // A state that has never been readable is left for the operator, since a new one would turn its epoch back.
            if (state == null && topic.znode(Znodes.state(name, index)) != null) {
                continue;
            }
            StateNode next = Leadership.next(assignment.replicas().get(index), state, members, controllerEpoch)
                    .orElse(null);
            if (next == null) {
                continue;
            }
            List<Write> step = new ArrayList<>(List.of(topic.guard()));
            Optional.ofNullable(members.brokers().get(next.leader()))
                    .map(Members::guard)
                    .ifPresent(step::add);
            if (!hasParent) {
                step.add(Write.create(Znodes.partitions(name), null));
                hasParent = true;
            }
            if (topic.znode(Znodes.partition(name, index)) == null) {
                step.add(Write.create(Znodes.partition(name, index), null));
            }
            step.add(topic.put(Znodes.state(name, index), next.text()));
            steps.add(step);
        }
    }

    /** The tombstone comes first and the topic's own znode last, so that any controller can finish the job. */
    private void delete(@Nullable Uuid toBury) {
        if (toBury != null) {
            steps.add(List.of(topic.guard(), Write.create(Znodes.tombstone(toBury), SmallNodes.tombstoneText(name))));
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
