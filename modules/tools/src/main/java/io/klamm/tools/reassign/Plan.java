package io.klamm.tools.reassign;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.klamm.tools.cluster.PartitionFile;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.frame.JsonOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;

/** Where partitions are, or are to be. It is written as the JSON that {@code --reassignment-json-file} takes. */
record Plan(NavigableMap<TopicPartition, List<Integer>> replicas, Map<TopicPartitionReplica, String> logDirs) {
    private static final String ANY_DIR = "any";

    static Plan of(Map<TopicPartition, List<Integer>> replicas, Map<TopicPartitionReplica, String> logDirs) {
        NavigableMap<TopicPartition, List<Integer>> sorted = new TreeMap<>(TopicState.PARTITION_ORDER);
        sorted.putAll(replicas);
        return new Plan(sorted, logDirs);
    }

    static Plan read(Path path) {
        PartitionFile file = new PartitionFile(path);
        Plan plan = of(Map.of(), new LinkedHashMap<>());
        file.partitions().forEach((partition, item) -> {
            List<JsonNode> ids = ImmutableList.copyOf(item.path("replicas"));
            List<Integer> replicas = ids.stream()
                    .filter(JsonNode::isInt)
                    .map(JsonNode::intValue)
                    .distinct()
                    .toList();
            if (replicas.isEmpty() || replicas.size() != ids.size()) {
                throw file.refuse("must give " + partition + " a list \"replicas\" of different broker ids");
            }
            plan.replicas.put(partition, replicas);
            List<JsonNode> dirs = ImmutableList.copyOf(item.path("log_dirs"));
            if (item.has("log_dirs")
                    && (dirs.size() != ids.size() || !dirs.stream().allMatch(JsonNode::isTextual))) {
                throw file.refuse(
                        "must give " + partition + " as many \"log_dirs\" as replicas, each a path or \"any\"");
            }
            for (int slot = 0; slot < dirs.size(); slot++) {
                if (!dirs.get(slot).textValue().equals(ANY_DIR)) {
                    plan.logDirs.put(
                            replicaOf(partition, replicas.get(slot)),
                            dirs.get(slot).textValue());
                }
            }
        });
        return plan;
    }

    static TopicPartitionReplica replicaOf(TopicPartition partition, int broker) {
        return new TopicPartitionReplica(partition.topic(), partition.partition(), broker);
    }

    NavigableSet<String> topics() {
        return replicas.keySet().stream().map(TopicPartition::topic).collect(toCollection(TreeSet::new));
    }

    /** For {@link JsonOutput}. */
    Map<String, Object> fields() {
        List<Map<String, Object>> partitions = new ArrayList<>();
        replicas.forEach((partition, ids) -> partitions.add(ImmutableMap.of(
                "topic", partition.topic(),
                "partition", partition.partition(),
                "replicas", ids,
                "log_dirs",
                        ids.stream()
                                .map(id -> logDirs.getOrDefault(replicaOf(partition, id), ANY_DIR))
                                .toList())));
        return ImmutableMap.of("version", 1, "partitions", partitions);
    }

    String text() {
        return JsonOutput.text(fields());
    }
}
