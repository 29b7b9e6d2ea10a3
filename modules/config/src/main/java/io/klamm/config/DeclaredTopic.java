package io.klamm.config;

import java.util.Map;

/**
 * A topic that the config file says should exist.
 *
 * @param partitions -1 for {@code num.partitions}
 * @param replicationFactor -1 for {@code default.replication.factor}
 * @param config its own settings, as Kafka would write them
 */
public record DeclaredTopic(String name, int partitions, int replicationFactor, Map<String, String> config) {}
