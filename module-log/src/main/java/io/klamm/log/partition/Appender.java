package io.klamm.log.partition;

import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.config.TopicConfig;
import io.klamm.core.api.TxnMarker;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.HeavyWorkException;
import io.klamm.log.batch.Run;
import io.klamm.log.batch.ValidBatch;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** Writes batches at a log's end, and begins a new segment when one is due. The log's lock guards it. */
final class Appender {
    private static final int NO_EPOCH = -1;

    /** An event loop waits this long for another's append, but not for a roll or a slow disk. */
    private static final long LOOP_PATIENCE_MS = 2;

    private static final ByteBuffer NO_RECORDS = ByteBuffer.allocate(0);
    private static final AppendResult WOULD_BLOCK = new AppendResult.WouldBlock();

    private static final AppendResult DISK_FULL =
            new AppendResult.Refused(Errors.KAFKA_STORAGE_ERROR, "The broker's disk is full", List.of());

    private final LogState log;
    private final Flusher flusher;
    private int leaderEpoch = NO_EPOCH;
    private int followedEpoch = NO_EPOCH;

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

    void lead(int epoch) {
        leaderEpoch = epoch;
        followedEpoch = NO_EPOCH;
        log.producers.voidVerifications();
        log.beginEpoch(epoch);
    }

    void follow(int epoch) {
        leaderEpoch = NO_EPOCH;
        followedEpoch = epoch;
    }

    boolean follows(int epoch) {
        return epoch != NO_EPOCH && epoch == followedEpoch;
    }

    void resign() {
        follow(NO_EPOCH);
    }

    /** Takes the lock itself. */
    AppendResult append(ByteBuffer records, AppendOrigin origin, int epoch, Blocking blocking) {
        return append(records, origin, null, epoch, blocking);
    }

    /** Takes the lock itself. */
    AppendResult appendMarker(TxnMarker marker, int epoch, Blocking blocking) {
        return append(NO_RECORDS, AppendOrigin.COORDINATOR, marker, epoch, blocking);
    }

    /** Takes the lock itself. */
    List<AppendResult.Stored> appendRun(List<ByteBuffer> sent, AppendOrigin origin, int epoch) {
        TopicConfig config = log.config;
        if (log.home.health().isFull() || config.flushMessages() <= 1) {
            return List.of();
        }
        long nowMs = log.clock.wallMs();
        Run run = new Run(sent, origin, config, nowMs);
        if (run.batches().isEmpty() || !lock(Blocking.FORBIDDEN)) {
            return List.of();
        }
        List<AppendResult.Stored> stored = new ArrayList<>(run.batches().size());
        try {
            if (objection(run.batches().get(0), origin, null, epoch, config) == null) {
                appendLocked(run, config, nowMs, stored);
            }
        } catch (IOException e) {
            log.failed(e);
        } finally {
            log.lock.unlock();
        }
        return stored;
    }

    private AppendResult append(
            ByteBuffer records, AppendOrigin origin, @Nullable TxnMarker marker, int epoch, Blocking blocking) {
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
            ValidBatch batch = marker == null
                    ? ValidBatch.of(records, origin, config, nowMs, blocking)
                    : ValidBatch.of(marker, nowMs);
            if (!lock(blocking)) {
                return WOULD_BLOCK;
            }
            AppendResult result;
            try {
                result = objection(batch, origin, marker, epoch, config);
                result = result != null ? result : appendLocked(batch, config, nowMs, blocking);
            } finally {
                log.lock.unlock();
            }
            if (result instanceof AppendResult.Stored stored && isFlushDue(stored.endOffset(), config)) {
                if (blocking == Blocking.FORBIDDEN) {
                    return WOULD_BLOCK;
                }
                flusher.flush(stored.endOffset());
            }
            return result;
        } catch (BadBatchException e) {
            e.flaw().ifPresent(log.home.counts()::refused);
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
        rollTo(log.endOffset);
    }

    void rollTo(long baseOffset) throws IOException {
        Segment full = log.segments.active();
        if (full.baseOffset() == baseOffset) {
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
                log.disk(), SegmentName.of(log.folder(), baseOffset), config.preallocate() ? config.segmentBytes() : 0);
        log.folderUnsynced = true;
        log.segments = log.segments.replace(List.of(), List.of(next));
        adoptActive();
        log.home.inBackground(this::flushSealed);
    }

    private @Nullable AppendResult objection(
            ValidBatch batch, AppendOrigin origin, @Nullable TxnMarker marker, int epoch, TopicConfig config)
            throws IOException {
        log.requireOpen();
        if (epoch != leaderEpoch) {
            return new AppendResult.Refused(
                    Errors.NOT_LEADER_OR_FOLLOWER, Errors.NOT_LEADER_OR_FOLLOWER.message(), List.of());
        }
        return marker != null
                ? log.producers.answerFor(marker, batch)
                : log.producers.answerFor(batch, origin != AppendOrigin.COORDINATOR, config.messageTimestampType());
    }

    private AppendResult appendLocked(ValidBatch batch, TopicConfig config, long nowMs, Blocking blocking)
            throws IOException {
        boolean stamps = config.messageTimestampType() == TimestampType.LOG_APPEND_TIME;
        long maxTimestamp = stamps ? nowMs : batch.maxTimestamp();
        long endOffset = log.endOffset + batch.lastOffsetDelta() + 1;
        boolean rolls = isRollDue(batch.sizeBytes(), endOffset - 1, maxTimestamp, config);
        long startedMs = log.clock.elapsedMs();
        if (blocking == Blocking.FORBIDDEN && (rolls || wouldBlock(endOffset, config, startedMs))) {
            return WOULD_BLOCK;
        }
        if (rolls) {
            roll();
        }
        long baseOffset = log.endOffset;
        batch.stamp(baseOffset, leaderEpoch, config.messageTimestampType(), nowMs);
        write(batch.bytes(), config, nowMs, startedMs);
        return new AppendResult.Stored(baseOffset, endOffset, stamps ? nowMs : -1);
    }

    /** Stores all of a run or none, unless the disk fails. It never rolls, and so leaves an empty segment to {@link #append}. */
    private void appendLocked(Run run, TopicConfig config, long nowMs, List<AppendResult.Stored> stored)
            throws IOException {
        boolean stamps = config.messageTimestampType() == TimestampType.LOG_APPEND_TIME;
        long offset = log.endOffset;
        long endOffset = offset + run.recordCount();
        long startedMs = log.clock.elapsedMs();
        Segment active = log.segments.active();
        if (active.sizeBytes() == 0
                || isRollDue(run.sizeBytes(), endOffset - 1, stamps ? nowMs : run.maxTimestamp(), config)
                || active.lacksIndexRoom(run.batches().size(), config.segmentIndexBytes())
                || wouldBlock(endOffset, config, startedMs)) {
            return;
        }
        try {
            write(run.join(offset, leaderEpoch, config.messageTimestampType(), nowMs), config, nowMs, startedMs);
        } finally {
            for (int i = 0; offset < log.endOffset; i++) {
                long next = offset + run.batches().get(i).lastOffsetDelta() + 1;
                stored.add(new AppendResult.Stored(offset, next, stamps ? nowMs : -1));
                offset = next;
            }
        }
    }

    private boolean wouldBlock(long endOffset, TopicConfig config, long elapsedMs) {
        return !log.segments.active().file().isOpen()
                || log.home.health().isSlow(elapsedMs)
                || isFlushDue(endOffset, config);
    }

    private void write(ByteBuffer batches, TopicConfig config, long nowMs, long startedMs) throws IOException {
        log.segments.active().appendAll(batches, config.indexIntervalBytes(), written -> {
            wrote(written);
            // Only a marker's bytes are asked for, and a marker comes alone.
            log.note(written, () -> batches.position(0), nowMs);
            log.endOffset = written.lastOffset() + 1;
        });
        log.home.health().wrote(startedMs, log.clock.elapsedMs());
    }

    void wrote(BatchHeader batch) {
        log.segments.active().warmth().wrote(batch, log.pageCache);
        if (batch.position() == 0) {
            firstTimestamp = batch.maxTimestamp();
        }
    }

    boolean isRollDue(int sizeBytes, long lastOffset, long timestamp, TopicConfig config) {
        Segment active = log.segments.active();
        return active.baseOffset() < log.endOffset
                && ((long) active.sizeBytes() + sizeBytes > config.segmentBytes()
                        || lastOffset - active.baseOffset() > Integer.MAX_VALUE
                        || active.lacksIndexRoom(1, config.segmentIndexBytes())
                        || isAged(timestamp, config));
    }

    boolean isAged(long timestamp, TopicConfig config) {
        long ageMs = config.compact() ? Math.min(config.segmentMs(), config.maxCompactionLagMs()) : config.segmentMs();
        return isOlderThan(ageMs - (long) (jitter * Math.min(config.segmentJitterMs(), ageMs)), timestamp);
    }

    boolean isFlushDue(long endOffset, TopicConfig config) {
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
