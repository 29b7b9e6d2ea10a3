package io.klamm.log.partition;

import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.config.TopicConfig;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.HeavyWorkException;
import io.klamm.log.batch.ValidBatch;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;

/** Writes batches at a log's end, and begins a new segment when one is due. The log's lock guards it. */
final class Appender {
    private static final int NOT_LEADING = -1;

    /** An event loop waits this long for another's append, but not for a roll or a slow disk. */
    private static final long LOOP_PATIENCE_MS = 2;

    private static final AppendResult WOULD_BLOCK = new AppendResult.WouldBlock();

    private static final AppendResult DISK_FULL =
            new AppendResult.Refused(Errors.KAFKA_STORAGE_ERROR, "The broker's disk is full", List.of());

    private final LogState log;
    private final Flusher flusher;
    private int leaderEpoch = NOT_LEADING;
    private boolean epochRecorded;

    /** The timestamp of the active segment's first batch, by which it ages. */
    private long firstTimestamp = Batch.NO_TIMESTAMP;

    private long begunAtMs;
    private double jitter;

    Appender(LogState log, Flusher flusher) {
        this.log = log;
        this.flusher = flusher;
    }

    /** Call it when another segment has become the active one. */
    void adoptActive() throws IOException {
        BatchHeader first = log.segments.active().firstBatch();
        firstTimestamp = first == null ? Batch.NO_TIMESTAMP : first.maxTimestamp();
        begunAtMs = log.clock.wallMs();
        jitter = ThreadLocalRandom.current().nextDouble();
    }

    void lead(int epoch) throws IOException {
        leaderEpoch = epoch;
        epochRecorded = false;
        log.requireOpen();
        recordEpoch();
    }

    void resign() {
        leaderEpoch = NOT_LEADING;
    }

    /** Takes the lock itself. */
    AppendResult append(ByteBuffer records, AppendOrigin origin, int epoch, Blocking blocking) {
        TopicConfig config = log.config;
        long nowMs = log.clock.wallMs();
        try {
            log.requireOpen();
            if (log.home.health().isFull()) {
                return DISK_FULL;
            }
            if (blocking == Blocking.FORBIDDEN && config.flushMessages() <= 1) {
                return WOULD_BLOCK;
            }
            ValidBatch batch = ValidBatch.of(records, origin, config, nowMs, blocking);
            if (!lock(blocking)) {
                return WOULD_BLOCK;
            }
            AppendResult result;
            try {
                result = appendLocked(batch, config, epoch, nowMs, blocking);
            } finally {
                log.lock.unlock();
            }
            if (result instanceof AppendResult.Stored stored && isFlushDue(stored.endOffset(), config)) {
                flusher.flush(stored.endOffset());
            }
            return result;
        } catch (BadBatchException e) {
            return e.refusal();
        } catch (HeavyWorkException e) {
            return WOULD_BLOCK;
        } catch (IOException e) {
            Errors error = log.failed(e);
            return new AppendResult.Refused(error, error.message(), List.of());
        }
    }

    /** Whether the active segment's first record is older than {@code ageMs} at the time {@code timestamp}. */
    boolean isOlderThan(long ageMs, long timestamp) {
        if (log.segments.active().sizeBytes() == 0) {
            return false;
        }
        return (firstTimestamp >= 0 && timestamp >= 0)
                ? timestamp - firstTimestamp > ageMs
                : log.clock.wallMs() - begunAtMs > ageMs;
    }

    /** Begins a segment at the log's end. The one before is flushed in the background. */
    void roll() throws IOException {
        Segment full = log.segments.active();
        if (full.baseOffset() == log.endOffset) {
            return;
        }
        try {
            full.finish();
            log.snapshot();
        } catch (IOException e) {
            // Both can be rebuilt, and it may take this roll for retention to make room.
            log.failed(e);
            log.requireOpen();
        }
        TopicConfig config = log.config;
        Segment next = Segment.create(
                log.disk(),
                SegmentName.of(log.folder(), log.endOffset),
                config.preallocate() ? config.segmentBytes() : 0);
        log.folderUnsynced = true;
        log.segments = log.segments.replace(List.of(), List.of(next));
        adoptActive();
        log.home.inBackground(this::flushSealed);
    }

    private AppendResult appendLocked(ValidBatch batch, TopicConfig config, int epoch, long nowMs, Blocking blocking)
            throws IOException {
        log.requireOpen();
        if (epoch != leaderEpoch) {
            return new AppendResult.Refused(
                    Errors.NOT_LEADER_OR_FOLLOWER, Errors.NOT_LEADER_OR_FOLLOWER.message(), List.of());
        }
        boolean stamps = config.messageTimestampType() == TimestampType.LOG_APPEND_TIME;
        long maxTimestamp = stamps ? nowMs : batch.maxTimestamp();
        boolean rolls = isRollDue(batch, maxTimestamp, config);
        long startedMs = log.clock.elapsedMs();
        if (blocking == Blocking.FORBIDDEN
                && (rolls
                        || !epochRecorded
                        || !log.segments.active().file().isOpen()
                        || log.home.health().isSlow(startedMs)
                        || isFlushDue(log.endOffset + batch.lastOffsetDelta() + 1, config))) {
            return WOULD_BLOCK;
        }
        AppendResult known = log.producers.answerFor(batch, config.messageTimestampType());
        if (known != null) {
            return known;
        }
        recordEpoch();
        if (rolls) {
            roll();
        }
        batch.stamp(log.endOffset, epoch, config.messageTimestampType(), maxTimestamp);
        BatchHeader written = write(batch, config);
        log.home.health().wrote(startedMs, log.clock.elapsedMs());
        log.producers.wrote(written, nowMs);
        log.endOffset = written.lastOffset() + 1;
        return new AppendResult.Stored(written.baseOffset(), log.endOffset, stamps ? nowMs : -1);
    }

    private BatchHeader write(ValidBatch batch, TopicConfig config) throws IOException {
        Segment active = log.segments.active();
        BatchHeader header = BatchHeader.read(batch.bytes(), 0, active.sizeBytes());
        active.append(batch.bytes(), header, config.indexIntervalBytes());
        active.warmth().wrote(header, log.pageCache);
        if (header.position() == 0) {
            firstTimestamp = header.maxTimestamp();
        }
        return header;
    }

    private void recordEpoch() throws IOException {
        if (!epochRecorded) {
            log.epochs = log.epochs.begin(leaderEpoch, log.endOffset);
            log.writeEpochs();
            epochRecorded = true;
        }
    }

    private boolean isRollDue(ValidBatch batch, long timestamp, TopicConfig config) {
        Segment active = log.segments.active();
        long ageMs = config.compact() ? Math.min(config.segmentMs(), config.maxCompactionLagMs()) : config.segmentMs();
        return active.baseOffset() < log.endOffset
                && ((long) active.sizeBytes() + batch.sizeBytes() > config.segmentBytes()
                        || log.endOffset + batch.lastOffsetDelta() - active.baseOffset() > Integer.MAX_VALUE
                        || active.isIndexFull(config.segmentIndexBytes())
                        || isOlderThan(ageMs - (long) (jitter * Math.min(config.segmentJitterMs(), ageMs)), timestamp));
    }

    private boolean isFlushDue(long endOffset, TopicConfig config) {
        return endOffset - log.recoveryPoint >= config.flushMessages();
    }

    private boolean lock(Blocking blocking) {
        if (blocking == Blocking.ALLOWED) {
            log.lock.lock();
            return true;
        }
        return log.lock.tryLock()
                || Uninterruptibles.tryLockUninterruptibly(log.lock, Duration.ofMillis(LOOP_PATIENCE_MS));
    }

    private void flushSealed() {
        try {
            flusher.flushSealed();
            log.home.checkpointSoon();
        } catch (IOException e) {
            log.failed(e);
        }
    }
}
