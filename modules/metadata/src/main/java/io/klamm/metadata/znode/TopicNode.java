package io.klamm.metadata.znode;

import io.klamm.metadata.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * {@code /brokers/topics/T}. Version 1 has only the partitions, version 2 adds the replicas on the move, and version 3
 * the id.
 *
 * @param id null where a tool older than Kafka 2.8 wrote the node
 * @param replicas of each partition, by index
 */
public record TopicNode(
        @Nullable Uuid id,
        List<List<Integer>> replicas,
        Map<Integer, List<Integer>> addingReplicas,
        Map<Integer, List<Integer>> removingReplicas) {

    public static TopicNode of(Uuid id, List<List<Integer>> replicas) {
        return new TopicNode(id, List.copyOf(replicas), Map.of(), Map.of());
    }

    public static TopicNode parse(@Nullable String text) throws BadZnodeException {
        Json json = Json.parse(text);
        Map<Integer, List<Integer>> partitions = byPartition(json, "partitions");
        if (partitions.isEmpty()) {
            throw new BadZnodeException("it lists no partitions");
        }
        List<List<Integer>> replicas = new ArrayList<>();
        for (int index = 0; index < partitions.size(); index++) {
            List<Integer> brokers = partitions.get(index);
            if (brokers == null || brokers.isEmpty() || Set.copyOf(brokers).size() < brokers.size()) {
                throw new BadZnodeException("partition " + index + " is missing, or has no list of distinct replicas");
            }
            replicas.add(brokers);
        }
        Uuid id = null;
        if (json.has("topic_id")) {
            id = Ids.topicId(json.string("topic_id"));
            if (id == null) {
                throw new BadZnodeException("\"topic_id\" is no topic id");
            }
        }
        return new TopicNode(
                id,
                List.copyOf(replicas),
                byPartition(json, "adding_replicas"),
                byPartition(json, "removing_replicas"));
    }

    private static Map<Integer, List<Integer>> byPartition(Json json, String field) throws BadZnodeException {
        if (!json.has(field)) {
            return Map.of();
        }
        Json lists = json.object(field);
        Map<Integer, List<Integer>> byIndex = new TreeMap<>();
        for (String name : lists.names()) {
            byIndex.put(Ids.partition(name), lists.list(name, Integer.class));
        }
        return Map.copyOf(byIndex);
    }

    public Assignment assignment(int index) {
        List<Integer> all = replicas.get(index);
        Assignment moving = new Assignment(all, among(addingReplicas, index), among(removingReplicas, index));
        // Another tool may have written a move from or to nowhere.
        return moving.origin().isEmpty() || moving.target().isEmpty() ? Assignment.of(all) : moving;
    }

    private List<Integer> among(Map<Integer, List<Integer>> byIndex, int index) {
        List<Integer> ids = byIndex.get(index);
        return ids == null
                ? List.of()
                : replicas.get(index).stream().filter(ids::contains).toList();
    }

    /** With the partitions of these indexes assigned anew. */
    public TopicNode with(Map<Integer, Assignment> changed) {
        List<List<Integer>> all = new ArrayList<>(replicas);
        Map<Integer, List<Integer>> adding = new HashMap<>(addingReplicas);
        Map<Integer, List<Integer>> removing = new HashMap<>(removingReplicas);
        changed.forEach((index, assignment) -> {
            all.set(index, assignment.replicas());
            adding.put(index, assignment.adding());
            removing.put(index, assignment.removing());
        });
        adding.values().removeIf(List::isEmpty);
        removing.values().removeIf(List::isEmpty);
        return new TopicNode(id, List.copyOf(all), Map.copyOf(adding), Map.copyOf(removing));
    }

    public TopicNode withId(Uuid newId) {
        return new TopicNode(newId, replicas, addingReplicas, removingReplicas);
    }

    public TopicNode withReplicas(List<List<Integer>> newReplicas) {
        return new TopicNode(id, List.copyOf(newReplicas), addingReplicas, removingReplicas);
    }

    public String text() {
        Json partitions = new Json();
        for (int index = 0; index < replicas.size(); index++) {
            partitions.with(Integer.toString(index), replicas.get(index));
        }
        Json json = new Json().with("partitions", partitions);
        if (id != null) {
            json.with("topic_id", id.toString());
        }
        return json.with("adding_replicas", toJson(addingReplicas))
                .with("removing_replicas", toJson(removingReplicas))
                .with("version", 3)
                .text();
    }

    private static Json toJson(Map<Integer, List<Integer>> byIndex) {
        Json json = new Json();
        new TreeMap<>(byIndex).forEach((index, brokers) -> json.with(index.toString(), brokers));
        return json;
    }
}
