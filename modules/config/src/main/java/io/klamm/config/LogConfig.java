package io.klamm.config;

import io.klamm.config.key.CleanerKeys;
import io.klamm.config.key.LogKeys;
import io.klamm.config.key.ReplicaKeys;
import io.klamm.config.key.TxnKeys;
import io.klamm.config.key.Values;
import java.nio.file.Path;
import java.util.List;

/** What holds for all of a broker's logs. What a topic may override is in {@link TopicConfig}. */
public record LogConfig(
        List<Path> logDirs,
        int recoveryThreadsPerDataDir,
        int moveThreads,
        long retentionCheckIntervalMs,
        long flushSchedulerIntervalMs,
        int flushOffsetCheckpointIntervalMs,
        int flushStartOffsetCheckpointIntervalMs,
        int producerIdExpirationMs,
        boolean cleanerEnable,
        int cleanerThreads,
        long cleanerBackoffMs,
        long cleanerDedupeBufferSizeBytes,
        int cleanerIoBufferSizeBytes,
        double cleanerIoBufferLoadFactor,
        double cleanerIoMaxBytesPerSecond) {

    static LogConfig from(Values values) {
        return new LogConfig(
                values.get(LogKeys.LOG_DIRS).stream().map(Path::of).toList(),
                values.get(LogKeys.NUM_RECOVERY_THREADS_PER_DATA_DIR),
                values.find(ReplicaKeys.NUM_REPLICA_ALTER_LOG_DIRS_THREADS)
                        .orElseGet(() -> values.get(LogKeys.LOG_DIRS).size()),
                values.get(LogKeys.LOG_RETENTION_CHECK_INTERVAL_MS),
                values.get(LogKeys.LOG_FLUSH_SCHEDULER_INTERVAL_MS),
                values.get(LogKeys.LOG_FLUSH_OFFSET_CHECKPOINT_INTERVAL_MS),
                values.get(LogKeys.LOG_FLUSH_START_OFFSET_CHECKPOINT_INTERVAL_MS),
                values.get(TxnKeys.PRODUCER_ID_EXPIRATION_MS),
                values.get(CleanerKeys.LOG_CLEANER_ENABLE),
                values.get(CleanerKeys.LOG_CLEANER_THREADS),
                values.get(CleanerKeys.LOG_CLEANER_BACKOFF_MS),
                values.get(CleanerKeys.LOG_CLEANER_DEDUPE_BUFFER_SIZE),
                values.get(CleanerKeys.LOG_CLEANER_IO_BUFFER_SIZE),
                values.get(CleanerKeys.LOG_CLEANER_IO_BUFFER_LOAD_FACTOR),
                values.get(CleanerKeys.LOG_CLEANER_IO_MAX_BYTES_PER_SECOND));
    }
}
