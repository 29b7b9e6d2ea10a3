package io.klamm.controller.topics;

import java.util.List;
import java.util.Map;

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

    static TopicSpec byCount(String name, int partitions, int replicationFactor, Map<String, String> config) {
        return new TopicSpec(name, partitions, replicationFactor, List.of(), config);
    }
}
