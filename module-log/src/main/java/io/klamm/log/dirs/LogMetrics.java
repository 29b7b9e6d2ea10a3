package io.klamm.log.dirs;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.metrics.Spread;
import io.klamm.log.batch.Flaw;
import io.klamm.log.partition.DirCounts;
import io.klamm.log.partition.PartitionLog;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;

/** The metrics of the logs, their dirs and the cleaner. */
public final class LogMetrics implements MetricSource {
    private static final int PERCENT = 100;

    private final LogStore store;
    private final LogDirs dirs;
    private final Cleaner cleaner;

    @Inject
    LogMetrics(LogStore store, LogDirs dirs, LogChores chores) {
        this.store = store;
        this.dirs = dirs;
        cleaner = chores.cleaner();
    }

    @Override
    public void declare(Catalog catalog) {
        declareLogs(catalog);
        declareDirs(catalog);
        catalog.of(cleaner)
                .under("kafka.log:type=LogCleaner")
                .gauge("max-clean-time-secs", Cleaner::lastCleaningSeconds)
                .under("kafka.log:type=LogCleanerManager")
                .gauge("time-since-last-run-ms", Cleaner::msSinceLastLook)
                .gauge("max-dirty-percent", unused -> maxDirtyPercent())
                .under("kafka.utils:type=Throttler")
                .meter("cleaner-io", "bytes", Cleaner::ioBytes);
        catalog.of(store.moves(), "clientId", "ReplicaAlterLogDirs")
                .under("kafka.server:type=ReplicaAlterLogDirsManager")
                .gauge(
                        "MaxLag",
                        moves -> moves.underway().stream()
                                .mapToLong(each -> each.move().offsetLag())
                                .max()
                                .orElse(0));
        catalog.of(store).under("kafka.server:type=ReplicaManager").gauge("ProducerIdCount", LogStore::producerCount);
    }

    private void declareLogs(Catalog catalog) {
        Columns<PartitionLog> logs = catalog.each(
                        store::all,
                        log -> List.of(
                                "topic",
                                log.partition().topic(),
                                "partition",
                                Integer.toString(log.partition().partition())))
                .under("kafka.log:type=Log")
                .gauge("Size", PartitionLog::sizeBytes)
                .gauge("NumLogSegments", PartitionLog::segmentCount)
                .gauge("LogStartOffset", PartitionLog::startOffset)
                .gauge("LogEndOffset", PartitionLog::endOffset);
        if (catalog.isDetailed()) {
            logs.under("klamm:type=Log")
                    .gauge("HighWatermark", PartitionLog::highWatermark)
                    .gauge("LastStableOffset", PartitionLog::stableOffset)
                    .gauge("CompactedOffset", PartitionLog::compactedUpTo);
        }
    }

    private void declareDirs(Catalog catalog) {
        catalog.each(dirs::all, dir -> List.of("logDirectory", dir.path().toString()))
                .under("kafka.log:type=LogManager")
                .gauge("LogDirectoryOffline", dir -> dir.health().isOnline() ? 0 : 1)
                .under("kafka.log:type=LogCleanerManager")
                .gauge("uncleanable-partitions-count", dir ->
                        (int) uncleanable(dir).count())
                .gauge(
                        "uncleanable-bytes",
                        dir -> uncleanable(dir)
                                .mapToLong(PartitionLog::sizeBytes)
                                .sum());
        Columns<LogDirs> together = catalog.of(dirs)
                .under("kafka.log:type=LogManager")
                .gauge(
                        "OfflineLogDirectoryCount",
                        all -> all.all().size() - all.online().size())
                .under("kafka.log:type=LogFlushStats")
                .timer(
                        "LogFlushRateAndTimeMs",
                        all -> counts().map(DirCounts::flushes).reduce(Spread.Counts.NONE, Spread.Counts::plus))
                .under("kafka.server:type=BrokerTopicMetrics");
        for (Flaw flaw : Flaw.values()) {
            together.meter(
                    flaw.meter(),
                    "requests",
                    all -> counts().mapToLong(dir -> dir.refusals(flaw)).sum());
        }
    }

    private Stream<DirCounts> counts() {
        return dirs.all().stream().map(LogDir::counts);
    }

    private static Stream<PartitionLog> uncleanable(LogDir dir) {
        return dir.logs().stream().filter(log -> log.compaction().isStuck());
    }

    private int maxDirtyPercent() {
        return (int) (PERCENT
                * store.all().stream()
                        .mapToDouble(log -> log.compaction().dirtyShare())
                        .max()
                        .orElse(0));
    }
}
