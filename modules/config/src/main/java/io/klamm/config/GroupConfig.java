package io.klamm.config;

import java.util.Set;
import io.klamm.config.key.GroupKeys;
import io.klamm.config.key.Values;

/** Consumer groups and their offsets. */
public record GroupConfig(
        int initialRebalanceDelayMs,
        int minSessionTimeoutMs,
        int maxSessionTimeoutMs,
        int maxSize,
        int offsetMetadataMaxBytes,
        boolean offsetsCommitAwaitsReplicas, int offsetsCommitTimeoutMs,
        int offsetsLoadBufferSizeBytes,
        long offsetsRetentionCheckIntervalMs,
        int offsetsRetentionMinutes,
        int offsetsTopicCompressionCodec,
        int offsetsTopicNumPartitions,
        int offsetsTopicSegmentBytes,
        short offsetsTopicReplicationFactor) {

    static GroupConfig from(Values values) {
        return new GroupConfig(
                values.get(GroupKeys.GROUP_INITIAL_REBALANCE_DELAY_MS),
                values.get(GroupKeys.GROUP_MIN_SESSION_TIMEOUT_MS),
                values.get(GroupKeys.GROUP_MAX_SESSION_TIMEOUT_MS),
                values.get(GroupKeys.GROUP_MAX_SIZE),
                values.get(GroupKeys.OFFSET_METADATA_MAX_BYTES),
                !Set.of(0, 1).contains(values.get(GroupKeys.OFFSETS_COMMIT_REQUIRED_ACKS).intValue()), values.get(GroupKeys.OFFSETS_COMMIT_TIMEOUT_MS),
                values.get(GroupKeys.OFFSETS_LOAD_BUFFER_SIZE),
                values.get(GroupKeys.OFFSETS_RETENTION_CHECK_INTERVAL_MS),
                values.get(GroupKeys.OFFSETS_RETENTION_MINUTES),
                values.get(GroupKeys.OFFSETS_TOPIC_COMPRESSION_CODEC),
                values.get(GroupKeys.OFFSETS_TOPIC_NUM_PARTITIONS),
                values.get(GroupKeys.OFFSETS_TOPIC_SEGMENT_BYTES),
                MetadataConfig.isAlone(values) ? (short) 1 : values.get(GroupKeys.OFFSETS_TOPIC_REPLICATION_FACTOR));
    }
}
