package io.klamm.config;

import io.klamm.config.key.GroupKeys;
import io.klamm.config.key.Values;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Consumer groups and their offsets. */
public record GroupConfig(
        int initialRebalanceDelayMs,
        int minSessionTimeoutMs,
        int maxSessionTimeoutMs,
        int maxSize,
        int offsetMetadataMaxBytes,
        boolean offsetsCommitAwaitsReplicas,
        int offsetsCommitTimeoutMs,
        int offsetsLoadBufferSizeBytes,
        long offsetsRetentionCheckIntervalMs,
        int offsetsRetentionMinutes,
        int offsetsTopicCompressionCodec,
        int offsetsTopicNumPartitions,
        int offsetsTopicSegmentBytes,
        short offsetsTopicReplicationFactor,
        List<String> protocols,
        ConsumerProtocol consumer) {

    /**
     * Groups under the consumer protocol (KIP-848).
     *
     * @param assignors {@code uniform} or {@code range}, the default first
     * @param migrationPolicy {@code disabled}, {@code upgrade}, {@code downgrade} or {@code bidirectional}
     */
    public record ConsumerProtocol(
            List<String> assignors,
            int heartbeatIntervalMs,
            int sessionTimeoutMs,
            int maxSize,
            String migrationPolicy) {
        public boolean upgrades() {
            return migrationPolicy.equals("upgrade") || migrationPolicy.equals("bidirectional");
        }

        public boolean downgrades() {
            return migrationPolicy.equals("downgrade") || migrationPolicy.equals("bidirectional");
        }

        private static ConsumerProtocol from(Values values) {
            return new ConsumerProtocol(
                    values.get(GroupKeys.GROUP_CONSUMER_ASSIGNORS).stream()
                            .map(ConsumerProtocol::shortName)
                            .distinct()
                            .toList(),
                    values.get(GroupKeys.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS),
                    values.get(GroupKeys.GROUP_CONSUMER_SESSION_TIMEOUT_MS),
                    values.get(GroupKeys.GROUP_CONSUMER_MAX_SIZE),
                    values.get(GroupKeys.GROUP_CONSUMER_MIGRATION_POLICY));
        }

        /** Kafka 3.9 names an assignor by its class. */
        private static String shortName(String assignor) {
            return assignor.substring(assignor.lastIndexOf('.') + 1)
                    .replace("Assignor", "")
                    .toLowerCase(Locale.ROOT);
        }
    }

    public boolean servesClassic() {
        return protocols.contains("classic");
    }

    public boolean servesConsumer() {
        return protocols.contains("consumer");
    }

    static GroupConfig from(Values values) {
        return new GroupConfig(
                values.get(GroupKeys.GROUP_INITIAL_REBALANCE_DELAY_MS),
                values.get(GroupKeys.GROUP_MIN_SESSION_TIMEOUT_MS),
                values.get(GroupKeys.GROUP_MAX_SESSION_TIMEOUT_MS),
                values.get(GroupKeys.GROUP_MAX_SIZE),
                values.get(GroupKeys.OFFSET_METADATA_MAX_BYTES),
                !Set.of(0, 1)
                        .contains(values.get(GroupKeys.OFFSETS_COMMIT_REQUIRED_ACKS)
                                .intValue()),
                values.get(GroupKeys.OFFSETS_COMMIT_TIMEOUT_MS),
                values.get(GroupKeys.OFFSETS_LOAD_BUFFER_SIZE),
                values.get(GroupKeys.OFFSETS_RETENTION_CHECK_INTERVAL_MS),
                values.get(GroupKeys.OFFSETS_RETENTION_MINUTES),
                values.get(GroupKeys.OFFSETS_TOPIC_COMPRESSION_CODEC),
                values.get(GroupKeys.OFFSETS_TOPIC_NUM_PARTITIONS),
                values.get(GroupKeys.OFFSETS_TOPIC_SEGMENT_BYTES),
                MetadataConfig.isAlone(values) ? (short) 1 : values.get(GroupKeys.OFFSETS_TOPIC_REPLICATION_FACTOR),
                values.get(GroupKeys.GROUP_COORDINATOR_REBALANCE_PROTOCOLS),
                ConsumerProtocol.from(values));
    }
}
