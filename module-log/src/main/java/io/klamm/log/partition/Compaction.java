package io.klamm.log.partition;

import io.klamm.config.TopicConfig;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.KeyedRecords;
import io.klamm.log.compaction.CleanerTools;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says when a log is due for compaction, and runs it. Any thread may call it. */
public final class Compaction {
    private static final Logger LOG = LoggerFactory.getLogger(Compaction.class);
    private static final long UNKNOWN = Long.MIN_VALUE;
    private static final double NOT_DUE = 0;

    /** The urgency of a log that is due by time rather than by its dirty share. */
    private static final double OVERDUE = 2;

    private final LogState log;
    private final Appender appender;
    private final Flusher flusher;

    /** When the next tombstone may go. The upkeep lock guards it. */
    private long nextHorizonMs = UNKNOWN;

    /** The tombstones that {@code nextHorizonMs} leaves out. The upkeep lock guards it. */
    private long tombstonesKeptFrom;

    private volatile boolean stuck;
    private volatile double dirtyShare;

    /** The offsets that have yet to be compacted and may be, and how urgent that is. */
    private record Plan(long dirtyFrom, long endOffset, double urgency) {}

    Compaction(LogState log, Appender appender, Flusher flusher) {
        this.log = log;
        this.appender = appender;
        this.flusher = flusher;
    }

    /** Whether damage has ended its compaction. */
    public boolean isStuck() {
        return stuck;
    }

    /** As of the cleaner's last look. */
    public double dirtyShare() {
        return log.config.compact() ? dirtyShare : 0;
    }

    /** Above 0 if the log is due; the higher, the sooner. It may block. */
    public double urgency() {
        return underUpkeep(NOT_DUE, () -> {
            rollIfLagging();
            return log.reading(this::plan).urgency();
        });
    }

    /** Returns whether it compacted the log. */
    public boolean runIfDue(CleanerTools tools) {
        return underUpkeep(false, () -> {
            Plan plan = log.reading(this::plan);
            if (plan.urgency() == NOT_DUE) {
                return false;
            }
            long startedMs = log.clock.elapsedMs();
            long beforeBytes = log.segments.sizeBytes();
            // The markers that decide what is kept may lie beyond the range.
            flusher.flush(log.endOffset);
            nextHorizonMs = UNKNOWN;
            nextHorizonMs = new Cleaning(log, tools, plan.dirtyFrom(), plan.endOffset()).run(tombstonesKeptFrom);
            LOG.info(
                    "Compacted {} up to offset {} in {} ms; it held {} bytes and now holds {}",
                    log.partition,
                    log.cleanedUpTo,
                    log.clock.elapsedMs() - startedMs,
                    beforeBytes,
                    log.segments.sizeBytes());
            return true;
        });
    }

    private <T> T underUpkeep(T otherwise, LogState.Work<T> work) {
        if (!log.config.compact() || stuck || log.home.health().isFull() || !log.upkeep.tryLock()) {
            return otherwise;
        }
        try {
            log.requireOpen();
            return log.moving ? otherwise : work.run();
        } catch (DamagedDataException | RuntimeException e) {
            stuck = true;
            LOG.error("{} is not compacted again until the broker restarts", log.partition, e);
            return otherwise;
        } catch (IOException e) {
            log.failed(e);
            return otherwise;
        } finally {
            log.upkeep.unlock();
        }
    }

    private void rollIfLagging() throws IOException {
        log.lock.lock();
        try {
            log.requireOpen();
            if (appender.isOlderThan(log.config.maxCompactionLagMs(), log.clock.wallMs())) {
                appender.roll();
            }
        } finally {
            log.lock.unlock();
        }
    }

    private Plan plan() throws IOException {
        long keptFrom = log.tombstonesKeptFrom;
        if (keptFrom != tombstonesKeptFrom) {
            tombstonesKeptFrom = keptFrom;
            nextHorizonMs = UNKNOWN;
        }
        TopicConfig config = log.config;
        Segments segments = log.segments;
        long nowMs = log.clock.wallMs();
        long dirtyFrom = Math.max(log.cleanedUpTo, log.startOffset);
        long endOffset = segments.first().baseOffset();
        long cleanBytes = 0;
        long dirtyBytes = 0;
        boolean overdue = false;
        for (Segment segment : segments.sealed()) {
            long ceiling = segments.ceilingOf(segment);
            if (ceiling <= dirtyFrom) {
                cleanBytes += segment.sizeBytes();
            } else if (ceiling > log.stableOffset() || isTooYoung(segment, config, nowMs)) {
                break;
            } else {
                dirtyBytes += segment.sizeBytes();
                overdue = overdue || isLagging(segment, config, nowMs);
            }
            endOffset = ceiling;
        }
        dirtyShare = (double) dirtyBytes / Math.max(1, cleanBytes + dirtyBytes);
        if (overdue || (endOffset > segments.first().baseOffset() && nextHorizonMs(segments, endOffset) <= nowMs)) {
            return new Plan(dirtyFrom, endOffset, OVERDUE);
        }

        return new Plan(dirtyFrom, endOffset, dirtyShare >= config.minCleanableDirtyRatio() ? dirtyShare : NOT_DUE);
    }

    private static boolean isTooYoung(Segment segment, TopicConfig config, long nowMs) throws IOException {
        return config.minCompactionLagMs() > 0
                && nowMs - segment.newestMs(config.indexIntervalBytes()) < config.minCompactionLagMs();
    }

    private static boolean isLagging(Segment segment, TopicConfig config, long nowMs) throws IOException {
        BatchHeader first = config.maxCompactionLagMs() == Long.MAX_VALUE ? null : segment.firstBatch();
        if (first == null) {
            return false;
        }
        long firstMs = first.maxTimestamp() >= 0 ? first.maxTimestamp() : segment.newestMs(config.indexIntervalBytes());
        return nowMs - firstMs > config.maxCompactionLagMs();
    }

    /** After a start, only the batches themselves know. */
    private long nextHorizonMs(Segments segments, long endOffset) throws IOException {
        if (nextHorizonMs == UNKNOWN) {
            long earliest = Long.MAX_VALUE;
            for (Segment segment : segments.sealed()) {
                if (segment.baseOffset() < Math.min(endOffset, log.cleanedUpTo)) {
                    earliest = Math.min(earliest, earliestHorizonMs(segment));
                }
            }
            nextHorizonMs = earliest;
        }
        return nextHorizonMs;
    }

    private long earliestHorizonMs(Segment segment) throws IOException {
        long earliest = Long.MAX_VALUE;
        try (BatchScanner batches = segment.scan(0, BatchScanner.HEADERS_WINDOW_BYTES)) {
            for (BatchHeader batch = batches.next(); batch != null; batch = batches.next()) {
                log.requireOpen();
                if (batch.has(Batch.DELETE_HORIZON_FLAG)
                        && !batch.has(Batch.CONTROL_FLAG)
                        && batch.lastOffset() < tombstonesKeptFrom) {
                    earliest = Math.min(earliest, KeyedRecords.horizonOf(batches.bytes(batch)));
                }
            }
        }
        return earliest;
    }
}
