package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;

/** What a topic may set for itself. Most fall back to a broker key. */
public final class TopicKeys {
    public static final ConfigKey<List<String>> CLEANUP_POLICY = ConfigKey.named(
                    "cleanup.policy", Types.listOf("compact", "delete"))
            .defaultsTo(List.of("delete"))
            .fallsBackTo(LogKeys.LOG_CLEANUP_POLICY)
            .describedAs("Whether old data goes by age and size, by newer values of a key, or both.");

    public static final ConfigKey<Integer> COMPRESSION_GZIP_LEVEL = ConfigKey.named(
                    "compression.gzip.level", Types.int32(Unit.NONE))
            .defaultsTo(-1)
            .shaped(Formats.GZIP_LEVEL)
            .fallsBackTo(LogKeys.COMPRESSION_GZIP_LEVEL)
            .describedAs("Effort spent when the broker itself compresses with gzip.");

    public static final ConfigKey<Integer> COMPRESSION_LZ4_LEVEL = ConfigKey.named(
                    "compression.lz4.level", Types.int32(Unit.NONE))
            .defaultsTo(9)
            .between(1, 17)
            .fallsBackTo(LogKeys.COMPRESSION_LZ4_LEVEL)
            .describedAs("Effort spent when the broker itself compresses with lz4.");

    public static final ConfigKey<String> COMPRESSION_TYPE = ConfigKey.named(
                    "compression.type", Types.oneOf("uncompressed", "zstd", "lz4", "snappy", "gzip", "producer"))
            .defaultsTo("producer")
            .fallsBackTo(LogKeys.COMPRESSION_TYPE)
            .describedAs("Codec that batches are stored in; producer leaves them as they came.");

    public static final ConfigKey<Integer> COMPRESSION_ZSTD_LEVEL = ConfigKey.named(
                    "compression.zstd.level", Types.int32(Unit.NONE))
            .defaultsTo(3)
            .between(-131072, 22)
            .fallsBackTo(LogKeys.COMPRESSION_ZSTD_LEVEL)
            .describedAs("Effort spent when the broker itself compresses with zstd.");

    public static final ConfigKey<Long> DELETE_RETENTION_MS = ConfigKey.named(
                    "delete.retention.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(86_400_000L)
            .atLeast(0)
            .fallsBackTo(CleanerKeys.LOG_CLEANER_DELETE_RETENTION_MS)
            .describedAs("How long a tombstone stays readable after compaction first passes it.");

    public static final ConfigKey<Long> FILE_DELETE_DELAY_MS = ConfigKey.named(
                    "file.delete.delay.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(60_000L)
            .atLeast(0)
            .fallsBackTo(LogKeys.LOG_SEGMENT_DELETE_DELAY_MS)
            .describedAs("How long a dropped segment's files linger, renamed, for readers still on them.");

    public static final ConfigKey<Long> FLUSH_MESSAGES = ConfigKey.named("flush.messages", Types.int64(Unit.NONE))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(1)
            .fallsBackTo(LogKeys.LOG_FLUSH_INTERVAL_MESSAGES)
            .describedAs("A partition is fsynced after this many records.");

    public static final ConfigKey<Long> FLUSH_MS = ConfigKey.named("flush.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .fallsBackTo(LogKeys.LOG_FLUSH_INTERVAL_MS)
            .describedAs("A partition with data unsynced for this long is fsynced.");

    public static final ConfigKey<List<String>> FOLLOWER_REPLICATION_THROTTLED_REPLICAS = ConfigKey.named(
                    "follower.replication.throttled.replicas", Types.list())
            .defaultsTo(List.of())
            .shaped(Formats.THROTTLED_REPLICAS)
            .describedAs("Replicas whose pulling counts against the follower rate.");

    public static final ConfigKey<Integer> INDEX_INTERVAL_BYTES = ConfigKey.named(
                    "index.interval.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(4096)
            .atLeast(0)
            .fallsBackTo(LogKeys.LOG_INDEX_INTERVAL_BYTES)
            .describedAs("Log bytes between two index entries.");

    public static final ConfigKey<Boolean> KLAMM_THROTTLE_ENDS_WITH_MOVE = ConfigKey.named(
                    "klamm.throttle.ends.with.move", Types.flag())
            .defaultsTo(false)
            .describedAs("Once none of the topic's partitions is being reassigned, the controller removes this key and"
                    + " both lists of throttled replicas; with the last such lists go the brokers' own rates.");

    public static final ConfigKey<List<String>> LEADER_REPLICATION_THROTTLED_REPLICAS = ConfigKey.named(
                    "leader.replication.throttled.replicas", Types.list())
            .defaultsTo(List.of())
            .shaped(Formats.THROTTLED_REPLICAS)
            .describedAs("Replicas whose serving counts against the leader rate.");

    public static final ConfigKey<Long> MAX_COMPACTION_LAG_MS = ConfigKey.named(
                    "max.compaction.lag.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(1)
            .fallsBackTo(CleanerKeys.LOG_CLEANER_MAX_COMPACTION_LAG_MS)
            .describedAs("A record this old forces compaction whatever the dirty ratio.");

    public static final ConfigKey<Integer> MAX_MESSAGE_BYTES = ConfigKey.named(
                    "max.message.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(1_048_588)
            .atLeast(0)
            .fallsBackTo(LogKeys.MESSAGE_MAX_BYTES)
            .describedAs("A larger batch, measured after compression, gets MESSAGE_TOO_LARGE.");

    public static final ConfigKey<Boolean> MESSAGE_DOWNCONVERSION_ENABLE = ConfigKey.named(
                    "message.downconversion.enable", Types.flag())
            .defaultsTo(true)
            .fallsBackTo(LogKeys.LOG_MESSAGE_DOWNCONVERSION_ENABLE)
            .withoutEffect("records are never converted to an older format")
            .describedAs("When false, a consumer too old for the stored format gets UNSUPPORTED_VERSION.");

    public static final ConfigKey<String> MESSAGE_FORMAT_VERSION = ConfigKey.named(
                    "message.format.version", Types.text())
            .defaultsTo("3.0-IV1")
            .shaped(Formats.RELEASE)
            .fallsBackTo(LogKeys.LOG_MESSAGE_FORMAT_VERSION)
            .withoutEffect("records are always written in format 2")
            .describedAs("Record format written to disk.");

    public static final ConfigKey<Long> MESSAGE_TIMESTAMP_AFTER_MAX_MS = ConfigKey.named(
                    "message.timestamp.after.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .fallsBackTo(LogKeys.LOG_MESSAGE_TIMESTAMP_AFTER_MAX_MS)
            .describedAs("A CreateTime record further ahead of the broker's clock gets INVALID_TIMESTAMP.");

    public static final ConfigKey<Long> MESSAGE_TIMESTAMP_BEFORE_MAX_MS = ConfigKey.named(
                    "message.timestamp.before.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .fallsBackTo(LogKeys.LOG_MESSAGE_TIMESTAMP_BEFORE_MAX_MS)
            .describedAs("A CreateTime record further behind the broker's clock gets INVALID_TIMESTAMP.");

    public static final ConfigKey<Long> MESSAGE_TIMESTAMP_DIFFERENCE_MAX_MS = ConfigKey.named(
                    "message.timestamp.difference.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .fallsBackTo(LogKeys.LOG_MESSAGE_TIMESTAMP_DIFFERENCE_MAX_MS)
            .describedAs("A CreateTime record further than this from the broker's clock gets INVALID_TIMESTAMP.");

    public static final ConfigKey<String> MESSAGE_TIMESTAMP_TYPE = ConfigKey.named(
                    "message.timestamp.type", Types.oneOf("CreateTime", "LogAppendTime"))
            .defaultsTo("CreateTime")
            .fallsBackTo(LogKeys.LOG_MESSAGE_TIMESTAMP_TYPE)
            .describedAs("Whether records keep the producer's time or are stamped on append.");

    public static final ConfigKey<Double> MIN_CLEANABLE_DIRTY_RATIO = ConfigKey.named(
                    "min.cleanable.dirty.ratio", Types.real(Unit.NONE))
            .defaultsTo(0.5)
            .between(0, 1)
            .fallsBackTo(CleanerKeys.LOG_CLEANER_MIN_CLEANABLE_RATIO)
            .describedAs("Uncompacted share of the log at which compaction takes it up.");

    public static final ConfigKey<Long> MIN_COMPACTION_LAG_MS = ConfigKey.named(
                    "min.compaction.lag.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(0L)
            .atLeast(0)
            .fallsBackTo(CleanerKeys.LOG_CLEANER_MIN_COMPACTION_LAG_MS)
            .describedAs("Records younger than this are never compacted away.");

    public static final ConfigKey<Integer> MIN_INSYNC_REPLICAS = ConfigKey.named(
                    "min.insync.replicas", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .atLeast(1)
            .fallsBackTo(ReplicaKeys.MIN_INSYNC_REPLICAS)
            .describedAs("An acks=all write gets NOT_ENOUGH_REPLICAS while fewer replicas are in sync.");

    public static final ConfigKey<Boolean> PREALLOCATE = ConfigKey.named("preallocate", Types.flag())
            .defaultsTo(false)
            .fallsBackTo(LogKeys.LOG_PREALLOCATE)
            .describedAs("A new segment file is made at full size and trimmed when it closes.");

    public static final ConfigKey<Long> RETENTION_BYTES = ConfigKey.named("retention.bytes", Types.int64(Unit.BYTES))
            .defaultsTo(-1L)
            .fallsBackTo(LogKeys.LOG_RETENTION_BYTES)
            .describedAs(
                    "Oldest segments go while a partition would still hold this much without them; -1 is no limit.");

    public static final ConfigKey<Long> RETENTION_MS = ConfigKey.named("retention.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(604_800_000L)
            .atLeast(-1)
            .fallsBackTo(LogKeys.LOG_RETENTION_MS)
            .describedAs("A segment goes once its newest record is this old; -1 keeps for ever.");

    public static final ConfigKey<Integer> SEGMENT_BYTES = ConfigKey.named("segment.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(1_073_741_824)
            .atLeast(14)
            .fallsBackTo(LogKeys.LOG_SEGMENT_BYTES)
            .describedAs("Size at which a new segment starts; a larger batch gets RECORD_LIST_TOO_LARGE.");

    public static final ConfigKey<Integer> SEGMENT_INDEX_BYTES = ConfigKey.named(
                    "segment.index.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(10_485_760)
            .atLeast(4)
            .fallsBackTo(LogKeys.LOG_INDEX_SIZE_MAX_BYTES)
            .describedAs("A segment rolls when one of its indexes reaches this size.");

    public static final ConfigKey<Long> SEGMENT_JITTER_MS = ConfigKey.named(
                    "segment.jitter.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(0L)
            .atLeast(0)
            .fallsBackTo(LogKeys.LOG_ROLL_JITTER_MS)
            .describedAs("Most that a timed roll is brought forward at random.");

    public static final ConfigKey<Long> SEGMENT_MS = ConfigKey.named("segment.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(604_800_000L)
            .atLeast(1)
            .fallsBackTo(LogKeys.LOG_ROLL_MS)
            .describedAs("An append this long after the segment's first record starts a new segment.");

    public static final ConfigKey<Boolean> UNCLEAN_LEADER_ELECTION_ENABLE = ConfigKey.named(
                    "unclean.leader.election.enable", Types.flag())
            .defaultsTo(false)
            .fallsBackTo(ControllerKeys.UNCLEAN_LEADER_ELECTION_ENABLE)
            .describedAs("With the whole ISR gone, a stale replica may lead, losing acknowledged records.");

    private TopicKeys() {}
}
