package io.klamm.tools.cluster;

import static java.util.Objects.requireNonNullElse;

import io.klamm.controller.topics.TopicWrites;
import io.klamm.core.text.UserText;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Visit;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Topics as znodes. A change is stored when it returns, and the controller carries it out. */
record ZooKeeperTopics(Visit visit) implements Topics {
    @Override
    public NavigableSet<String> names() {
        return new TreeSet<>(visit.childNames(Znodes.TOPICS));
    }

    @Override
    public Set<String> markedForDeletion() {
        return Set.copyOf(visit.childNames(Znodes.DELETE_REQUESTS));
    }

    @Override
    public List<TopicState> describe(Collection<String> names) {
        Mirror mirror = Snapshots.of(
                visit,
                names.stream()
                        .flatMap(name -> Stream.of(Znodes.topic(name), Znodes.topicConfig(name)))
                        .toList());
        return names.stream()
                .sorted()
                .map(mirror::topic)
                .map(ZooKeeperTopics::stateOf)
                .toList();
    }

    private static TopicState stateOf(StoredTopic topic) {
        TopicNode node = topic.assignment();
        Map<String, String> config = topic.config();
        if (node == null || config == null) {
            throw new ToolException("The topic " + UserText.quote(topic.name())
                    + (topic.exists() ? " has a znode that cannot be read." : " does not exist."));
        }
        List<TopicState.Partition> partitions = new ArrayList<>();
        for (int index = 0; index < node.replicas().size(); index++) {
            StoredTopic.State state = topic.state(index);
            Candidates candidates =
                    state == null ? Candidates.NONE : state.node().candidates();
            Assignment assignment = node.assignment(index);
            partitions.add(new TopicState.Partition(
                    index,
                    state == null ? TopicState.NO_LEADER : state.node().leader(),
                    assignment.replicas(),
                    candidates.isr(),
                    assignment.adding(),
                    assignment.removing(),
                    candidates.eligible(),
                    candidates.doubted()));
        }
        return new TopicState(topic.name(), node.id(), new TreeMap<>(config), null, partitions);
    }

    @Override
    public NavigableMap<Integer, String> brokers() {
        NavigableMap<Integer, String> racks = new TreeMap<>();
        Snapshots.of(visit, List.of(Znodes.BROKERS, Znodes.INCARNATIONS))
                .image()
                .brokers()
                .forEach((id, broker) -> racks.put(id, requireNonNullElse(broker.rack(), "")));
        return racks;
    }

    @Override
    public void create(Spec topic) throws IOException {
        visit.change(() -> TopicWrites.create(
                Snapshots.ofTopics(visit),
                topic.name(),
                topic.partitions(),
                topic.replicationFactor(),
                topic.assignment(),
                topic.config()));
    }

    @Override
    public void grow(String name, int partitions, List<List<Integer>> added) throws IOException {
        visit.change(() -> TopicWrites.grow(Snapshots.ofTopics(visit), name, partitions, added));
    }

    @Override
    public void delete(Collection<String> names) throws IOException {

        for (String name : names) {
            String request = Znodes.deleteRequest(name);
            visit.change(() -> visit.read(request) != null || visit.read(Znodes.topic(name)) == null
                    ? List.of()
                    : List.of(Write.checkExists(Znodes.topic(name)), Write.create(request, null)));
        }
    }
}
