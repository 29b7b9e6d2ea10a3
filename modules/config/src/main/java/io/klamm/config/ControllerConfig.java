package io.klamm.config;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.klamm.config.key.ControllerKeys;
import io.klamm.config.key.Values;

/**
 * Creating and deleting topics, and moving leaderships.
 *
 * @param controlledShutdownTimeoutMs the tries and their pauses together
 */
public record ControllerConfig(
        boolean autoCreateTopicsEnable,
        boolean deleteTopicEnable,
        int numPartitions,
        int defaultReplicationFactor,
        boolean autoLeaderRebalanceEnable,
        long leaderImbalanceCheckIntervalSeconds,
        int leaderImbalancePerBrokerPercentage,
        boolean controlledShutdownEnable,
        long controlledShutdownTimeoutMs,
        int socketTimeoutMs) {

    static ControllerConfig from(Values values) {
        return new ControllerConfig(
                values.get(ControllerKeys.AUTO_CREATE_TOPICS_ENABLE),
                values.get(ControllerKeys.DELETE_TOPIC_ENABLE),
                values.get(ControllerKeys.NUM_PARTITIONS),
                values.get(ControllerKeys.DEFAULT_REPLICATION_FACTOR),
                values.get(ControllerKeys.AUTO_LEADER_REBALANCE_ENABLE),
                values.get(ControllerKeys.LEADER_IMBALANCE_CHECK_INTERVAL_SECONDS),
                values.get(ControllerKeys.LEADER_IMBALANCE_PER_BROKER_PERCENTAGE),
                values.get(ControllerKeys.CONTROLLED_SHUTDOWN_ENABLE),
                Longs.constrainToRange(
                        LongMath.saturatedMultiply(
                                values.get(ControllerKeys.CONTROLLED_SHUTDOWN_MAX_RETRIES),
                                values.get(ControllerKeys.CONTROLLED_SHUTDOWN_RETRY_BACKOFF_MS)),
                        0,
                        Integer.MAX_VALUE),
                values.get(ControllerKeys.CONTROLLER_SOCKET_TIMEOUT_MS));
    }
}
