package io.klamm.controller.topics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/**
 * A topic that someone asks for.
 *
 * @param partitions -1 for the default, or where {@code assignment} is given
 * @param replicationFactor likewise
 * @param assignment each partition's brokers; empty to leave the choice to the broker
 */
record TopicSpec(
        String name,
        int partitions,
        int replicationFactor,
        List<List<Integer>> assignment,
        Map<String, String> config) {
    static final int DEFAULT = -1;

    /** As Kafka tells a policy: the counts with the defaults filled in, or else the assignment. */
    CreateTopicPolicy.RequestMetadata forPolicy(List<List<Integer>> planned) {
        if (assignment.isEmpty()) {
            return new CreateTopicPolicy.RequestMetadata(
                    name, planned.size(), (short) planned.get(0).size(), null, config);
        }
        Map<Integer, List<Integer>> byIndex = new HashMap<>();
        assignment.forEach(brokers -> byIndex.put(byIndex.size(), List.copyOf(brokers)));
        return new CreateTopicPolicy.RequestMetadata(name, null, null, byIndex, config);
    }

    static TopicSpec byCount(String name, int partitions, int replicationFactor, Map<String, String> config) {
        return new TopicSpec(name, partitions, replicationFactor, List.of(), config);
    }
}
