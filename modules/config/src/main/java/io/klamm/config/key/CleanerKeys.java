package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;

/** Compaction. */
public final class CleanerKeys {
    public static final ConfigKey<Long> LOG_CLEANER_BACKOFF_MS = ConfigKey.named(
                    "log.cleaner.backoff.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(15_000L)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("How long compaction rests when no log is dirty enough.");

    public static final ConfigKey<Long> LOG_CLEANER_DEDUPE_BUFFER_SIZE = ConfigKey.named(
                    "log.cleaner.dedupe.buffer.size", Types.int64(Unit.BYTES))
            .defaultsTo(134_217_728L)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Bytes for the key map, shared by all cleaner threads; bounds the keys handled in one pass.");

    public static final ConfigKey<Long> LOG_CLEANER_DELETE_RETENTION_MS = ConfigKey.named(
                    "log.cleaner.delete.retention.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(86_400_000L)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("How long a tombstone stays readable after compaction first passes it.");

    public static final ConfigKey<Boolean> LOG_CLEANER_ENABLE = ConfigKey.named("log.cleaner.enable", Types.flag())
            .defaultsTo(true)
            .describedAs("When false nothing is compacted.");

    public static final ConfigKey<Double> LOG_CLEANER_IO_BUFFER_LOAD_FACTOR = ConfigKey.named(
                    "log.cleaner.io.buffer.load.factor", Types.real(Unit.NONE))
            .defaultsTo(0.9)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("How full the key map may get in one pass.");

    public static final ConfigKey<Integer> LOG_CLEANER_IO_BUFFER_SIZE = ConfigKey.named(
                    "log.cleaner.io.buffer.size", Types.int32(Unit.BYTES))
            .defaultsTo(524_288)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Bytes of read and write buffer, shared by all cleaner threads.");

    public static final ConfigKey<Double> LOG_CLEANER_IO_MAX_BYTES_PER_SECOND = ConfigKey.named(
                    "log.cleaner.io.max.bytes.per.second", Types.real(Unit.BYTES))
            .defaultsTo(Double.MAX_VALUE)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Ceiling on compaction's disk traffic, reads and writes together.");

    public static final ConfigKey<Long> LOG_CLEANER_MAX_COMPACTION_LAG_MS = ConfigKey.named(
                    "log.cleaner.max.compaction.lag.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A record this old forces compaction whatever the dirty ratio.");

    public static final ConfigKey<Double> LOG_CLEANER_MIN_CLEANABLE_RATIO = ConfigKey.named(
                    "log.cleaner.min.cleanable.ratio", Types.real(Unit.NONE))
            .defaultsTo(0.5)
            .between(0, 1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Uncompacted share of a log at which compaction takes it up.");

    public static final ConfigKey<Long> LOG_CLEANER_MIN_COMPACTION_LAG_MS = ConfigKey.named(
                    "log.cleaner.min.compaction.lag.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(0L)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Records younger than this are never compacted away.");

    public static final ConfigKey<Integer> LOG_CLEANER_THREADS = ConfigKey.named(
                    "log.cleaner.threads", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Logs that can be compacted at once.");

    private CleanerKeys() {}
}
