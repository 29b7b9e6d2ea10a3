package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;

/** How records are stored, and for how long. */
public final class LogKeys {
    public static final ConfigKey<Integer> BACKGROUND_THREADS = ConfigKey.named(
                    "background.threads", Types.int32(Unit.NONE))
            .defaultsTo(10)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Size of the pool behind periodic chores such as retention and checkpoints.");

    public static final ConfigKey<Integer> COMPRESSION_GZIP_LEVEL = ConfigKey.named(
                    "compression.gzip.level", Types.int32(Unit.NONE))
            .defaultsTo(-1)
            .shaped(Formats.GZIP_LEVEL)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Effort spent when the broker itself compresses with gzip.");

    public static final ConfigKey<Integer> COMPRESSION_LZ4_LEVEL = ConfigKey.named(
                    "compression.lz4.level", Types.int32(Unit.NONE))
            .defaultsTo(9)
            .between(1, 17)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Effort spent when the broker itself compresses with lz4.");

    public static final ConfigKey<String> COMPRESSION_TYPE = ConfigKey.named(
                    "compression.type", Types.oneOf("uncompressed", "zstd", "lz4", "snappy", "gzip", "producer"))
            .defaultsTo("producer")
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Codec that batches are stored in; producer leaves them as they came.");

    public static final ConfigKey<Integer> COMPRESSION_ZSTD_LEVEL = ConfigKey.named(
                    "compression.zstd.level", Types.int32(Unit.NONE))
            .defaultsTo(3)
            .between(-131072, 22)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Effort spent when the broker itself compresses with zstd.");

    public static final ConfigKey<List<String>> LOG_CLEANUP_POLICY = ConfigKey.named(
                    "log.cleanup.policy", Types.listOf("compact", "delete"))
            .defaultsTo(List.of("delete"))
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Whether old data goes by age and size, by newer values of a key, or both.");

    public static final ConfigKey<List<String>> LOG_DIR = ConfigKey.named("log.dir", Types.textList())
            .shaped(Formats.FOLDERS)
            .defaultsTo(List.of(System.getProperty("user.home") + "/.klamm/data"), "~/.klamm/data")
            .describedAs("Where partitions live when log.dirs is unset.");

    public static final ConfigKey<List<String>> LOG_DIRS = ConfigKey.named("log.dirs", Types.textList())
            .shaped(Formats.FOLDERS)
            .fallsBackTo(LOG_DIR)
            .describedAs("Folders that partitions live in; a new one goes to the folder holding fewest.");

    public static final ConfigKey<Long> LOG_FLUSH_INTERVAL_MESSAGES = ConfigKey.named(
                    "log.flush.interval.messages", Types.int64(Unit.NONE))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A partition is fsynced after this many records.");

    public static final ConfigKey<Long> LOG_FLUSH_SCHEDULER_INTERVAL_MS = ConfigKey.named(
                    "log.flush.scheduler.interval.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .describedAs("How often logs are looked at for a timed fsync.");

    public static final ConfigKey<Long> LOG_FLUSH_INTERVAL_MS = ConfigKey.named(
                    "log.flush.interval.ms", Types.int64(Unit.MILLISECONDS))
            .fallsBackTo(LOG_FLUSH_SCHEDULER_INTERVAL_MS)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A partition with data unsynced for this long is fsynced.");

    public static final ConfigKey<Integer> LOG_FLUSH_OFFSET_CHECKPOINT_INTERVAL_MS = ConfigKey.named(
                    "log.flush.offset.checkpoint.interval.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(60_000)
            .atLeast(0)
            .describedAs("How often recovery points are saved; bounds what is rescanned after a crash.");

    public static final ConfigKey<Integer> LOG_FLUSH_START_OFFSET_CHECKPOINT_INTERVAL_MS = ConfigKey.named(
                    "log.flush.start.offset.checkpoint.interval.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(60_000)
            .atLeast(0)
            .describedAs(
                    "How often each partition's earliest offset is saved. A change is also saved within half a second.");

    public static final ConfigKey<Integer> LOG_INDEX_INTERVAL_BYTES = ConfigKey.named(
                    "log.index.interval.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(4096)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Log bytes between two index entries; bounds the scan after a look-up.");

    public static final ConfigKey<Integer> LOG_INDEX_SIZE_MAX_BYTES = ConfigKey.named(
                    "log.index.size.max.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(10_485_760)
            .atLeast(4)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A segment rolls when one of its indexes reaches this size.");

    public static final ConfigKey<Boolean> LOG_MESSAGE_DOWNCONVERSION_ENABLE = ConfigKey.named(
                    "log.message.downconversion.enable", Types.flag())
            .defaultsTo(true)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .withoutEffect("records are never converted to an older format")
            .describedAs("When false, a consumer too old for the stored format gets UNSUPPORTED_VERSION.");

    public static final ConfigKey<String> LOG_MESSAGE_FORMAT_VERSION = ConfigKey.named(
                    "log.message.format.version", Types.text())
            .defaultsTo("3.0-IV1")
            .shaped(Formats.RELEASE)
            .withoutEffect("records are always written in format 2")
            .describedAs("Record format written to disk.");

    public static final ConfigKey<Long> LOG_MESSAGE_TIMESTAMP_DIFFERENCE_MAX_MS = ConfigKey.named(
                    "log.message.timestamp.difference.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .succeededBy("log.message.timestamp.before.max.ms and log.message.timestamp.after.max.ms")
            .describedAs("A CreateTime record further than this from the broker's clock gets INVALID_TIMESTAMP.");

    public static final ConfigKey<Long> LOG_MESSAGE_TIMESTAMP_AFTER_MAX_MS = ConfigKey.named(
                    "log.message.timestamp.after.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .fallsBackTo(LOG_MESSAGE_TIMESTAMP_DIFFERENCE_MAX_MS)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A CreateTime record further ahead of the broker's clock gets INVALID_TIMESTAMP.");

    public static final ConfigKey<Long> LOG_MESSAGE_TIMESTAMP_BEFORE_MAX_MS = ConfigKey.named(
                    "log.message.timestamp.before.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .fallsBackTo(LOG_MESSAGE_TIMESTAMP_DIFFERENCE_MAX_MS)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A CreateTime record further behind the broker's clock gets INVALID_TIMESTAMP.");

    public static final ConfigKey<String> LOG_MESSAGE_TIMESTAMP_TYPE = ConfigKey.named(
                    "log.message.timestamp.type", Types.oneOf("CreateTime", "LogAppendTime"))
            .defaultsTo("CreateTime")
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Whether records keep the producer's time or are stamped on append.");

    public static final ConfigKey<Boolean> LOG_PREALLOCATE = ConfigKey.named("log.preallocate", Types.flag())
            .defaultsTo(false)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A new segment file is made at full size and trimmed when it closes.");

    public static final ConfigKey<Long> LOG_RETENTION_BYTES = ConfigKey.named(
                    "log.retention.bytes", Types.int64(Unit.BYTES))
            .defaultsTo(-1L)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs(
                    "Oldest segments go while a partition would still hold this much without them; -1 is no limit.");

    public static final ConfigKey<Long> LOG_RETENTION_CHECK_INTERVAL_MS = ConfigKey.named(
                    "log.retention.check.interval.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(300_000L)
            .atLeast(1)
            .describedAs("How often expired segments are looked for.");

    public static final ConfigKey<Integer> LOG_RETENTION_HOURS = ConfigKey.named(
                    "log.retention.hours", Types.int32(Unit.HOURS))
            .defaultsTo(168)
            .describedAs("Age at which a segment goes, unless the minutes or ms key is set.");

    public static final ConfigKey<Integer> LOG_RETENTION_MINUTES = ConfigKey.named(
                    "log.retention.minutes", Types.int32(Unit.MINUTES))
            .describedAs("Age at which a segment goes, unless the ms key is set.");

    public static final ConfigKey<Long> LOG_RETENTION_MS = ConfigKey.named(
                    "log.retention.ms", Types.int64(Unit.MILLISECONDS))
            .derivedFrom(List.of("log.retention.minutes", "log.retention.hours"), Fallbacks::retentionMs)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A segment goes once its newest record is this old; -1 keeps for ever.");

    public static final ConfigKey<Integer> LOG_ROLL_HOURS = ConfigKey.named("log.roll.hours", Types.int32(Unit.HOURS))
            .defaultsTo(168)
            .atLeast(1)
            .describedAs("Age at which the active segment closes, unless log.roll.ms is set.");

    public static final ConfigKey<Integer> LOG_ROLL_JITTER_HOURS = ConfigKey.named(
                    "log.roll.jitter.hours", Types.int32(Unit.HOURS))
            .defaultsTo(0)
            .atLeast(0)
            .describedAs("Most that a timed roll is brought forward at random, unless the ms key is set.");

    public static final ConfigKey<Long> LOG_ROLL_JITTER_MS = ConfigKey.named(
                    "log.roll.jitter.ms", Types.int64(Unit.MILLISECONDS))
            .atLeast(0)
            .derivedFrom(List.of("log.roll.jitter.hours"), Fallbacks::rollJitterMs)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Most that a timed roll is brought forward at random, so partitions do not roll together.");

    public static final ConfigKey<Long> LOG_ROLL_MS = ConfigKey.named("log.roll.ms", Types.int64(Unit.MILLISECONDS))
            .atLeast(1)
            .derivedFrom(List.of("log.roll.hours"), Fallbacks::rollMs)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("An append this long after the segment's first record starts a new segment.");

    public static final ConfigKey<Integer> LOG_SEGMENT_BYTES = ConfigKey.named(
                    "log.segment.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(1_073_741_824)
            .atLeast(14)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Size at which a new segment starts.");

    public static final ConfigKey<Long> LOG_SEGMENT_DELETE_DELAY_MS = ConfigKey.named(
                    "log.segment.delete.delay.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(60_000L)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("How long a dropped segment's files linger, renamed, for readers still on them.");

    public static final ConfigKey<Integer> MESSAGE_MAX_BYTES = ConfigKey.named(
                    "message.max.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(1_048_588)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A larger batch, measured after compression, gets MESSAGE_TOO_LARGE.");

    public static final ConfigKey<Integer> NUM_RECOVERY_THREADS_PER_DATA_DIR = ConfigKey.named(
                    "num.recovery.threads.per.data.dir", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Partitions opened or closed at once in each log dir at start and stop.");

    private LogKeys() {}
}
