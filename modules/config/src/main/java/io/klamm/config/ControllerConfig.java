package io.klamm.config;

import io.klamm.config.key.ControllerKeys;
import io.klamm.config.key.Values;

/** Creating and deleting topics. */
public record ControllerConfig(
        boolean autoCreateTopicsEnable, boolean deleteTopicEnable, int numPartitions, int defaultReplicationFactor) {

    static ControllerConfig from(Values values) {
        return new ControllerConfig(
                values.get(ControllerKeys.AUTO_CREATE_TOPICS_ENABLE),
                values.get(ControllerKeys.DELETE_TOPIC_ENABLE),
                values.get(ControllerKeys.NUM_PARTITIONS),
                values.get(ControllerKeys.DEFAULT_REPLICATION_FACTOR));
    }
}
