package io.klamm.config;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.TopicKeys;
import io.klamm.config.key.Values;
import io.klamm.config.layer.TopicSettings;
import java.util.Map;
import org.apache.kafka.common.record.TimestampType;

/** What holds for one topic: its own settings over the broker's.
 *
 * @param overrides its own settings, as Kafka would write them
 * @param retentionMs -1 for ever
 * @param compressionType {@code producer}, {@code uncompressed} or the name of a codec
 */
public record TopicConfig(
        Map<String, String> overrides,
        boolean delete,
        boolean compact,
        long retentionMs,
        long retentionBytes,
        int segmentBytes,
        long segmentMs,
        long segmentJitterMs,
        int segmentIndexBytes,
        int indexIntervalBytes,
        boolean preallocate,
        long fileDeleteDelayMs,
        long flushMessages,
        long flushMs,
        long deleteRetentionMs,
        double minCleanableDirtyRatio,
        long minCompactionLagMs,
        long maxCompactionLagMs,
        int maxMessageBytes,
        int minInsyncReplicas,
        boolean uncleanLeaderElectionEnable,
        String compressionType,
        int compressionGzipLevel,
        int compressionLz4Level,
        int compressionZstdLevel,
        TimestampType messageTimestampType,
        long messageTimestampBeforeMaxMs,
        long messageTimestampAfterMaxMs,
        ThrottledReplicas leaderThrottled,
        ThrottledReplicas followerThrottled) {

    /** With {@code keepsAll}, neither retention nor compaction runs. */
    static TopicConfig from(TopicSettings values, boolean keepsAll) {
        return new TopicConfig(
                values.overrides(),
                !keepsAll && values.get(TopicKeys.CLEANUP_POLICY).contains("delete"),
                !keepsAll && values.get(TopicKeys.CLEANUP_POLICY).contains("compact"),
                Math.max(-1, values.get(TopicKeys.RETENTION_MS)),
                values.get(TopicKeys.RETENTION_BYTES),
                values.get(TopicKeys.SEGMENT_BYTES),
                values.get(TopicKeys.SEGMENT_MS),
                values.get(TopicKeys.SEGMENT_JITTER_MS),
                values.get(TopicKeys.SEGMENT_INDEX_BYTES),
                values.get(TopicKeys.INDEX_INTERVAL_BYTES),
                values.get(TopicKeys.PREALLOCATE),
                values.get(TopicKeys.FILE_DELETE_DELAY_MS),
                values.get(TopicKeys.FLUSH_MESSAGES),
                values.get(TopicKeys.FLUSH_MS),
                values.get(TopicKeys.DELETE_RETENTION_MS),
                values.get(TopicKeys.MIN_CLEANABLE_DIRTY_RATIO),
                values.get(TopicKeys.MIN_COMPACTION_LAG_MS),
                values.get(TopicKeys.MAX_COMPACTION_LAG_MS),
                values.get(TopicKeys.MAX_MESSAGE_BYTES),
                values.get(TopicKeys.MIN_INSYNC_REPLICAS),
                values.get(TopicKeys.UNCLEAN_LEADER_ELECTION_ENABLE),
                values.get(TopicKeys.COMPRESSION_TYPE),
                values.get(TopicKeys.COMPRESSION_GZIP_LEVEL),
                values.get(TopicKeys.COMPRESSION_LZ4_LEVEL),
                values.get(TopicKeys.COMPRESSION_ZSTD_LEVEL),
                TimestampType.forName(values.get(TopicKeys.MESSAGE_TIMESTAMP_TYPE)),
                timestampLimitMs(TopicKeys.MESSAGE_TIMESTAMP_BEFORE_MAX_MS, values),
                timestampLimitMs(TopicKeys.MESSAGE_TIMESTAMP_AFTER_MAX_MS, values),
                ThrottledReplicas.from(values.get(TopicKeys.LEADER_REPLICATION_THROTTLED_REPLICAS)),
                ThrottledReplicas.from(values.get(TopicKeys.FOLLOWER_REPLICATION_THROTTLED_REPLICAS)));
    }

    /** A limit that is left at "none" gives way to the older key for both directions. */
    private static long timestampLimitMs(ConfigKey<Long> key, Values values) {
        long limitMs = values.get(key);
        return limitMs == Long.MAX_VALUE ? values.get(TopicKeys.MESSAGE_TIMESTAMP_DIFFERENCE_MAX_MS) : limitMs;
    }
}
