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
        followedEpoch = NO_EPOCH;
        epochRecorded = false;
        log.producers.voidVerifications();
        log.requireOpen();
        recordEpoch();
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
        boolean rolls = isRollDue(batch.sizeBytes(), log.endOffset + batch.lastOffsetDelta(), maxTimestamp, config);
        long startedMs = log.clock.elapsedMs();
        if (blocking == Blocking.FORBIDDEN
                && (rolls
                        || !epochRecorded
                        || !log.segments.active().file().isOpen()
                        || log.home.health().isSlow(startedMs)
                        || isFlushDue(log.endOffset + batch.lastOffsetDelta() + 1, config))) {
            return WOULD_BLOCK;
        }

        recordEpoch();
        if (rolls) {
            roll();
        }
        batch.stamp(log.endOffset, leaderEpoch, config.messageTimestampType(), maxTimestamp);
        long baseOffset = log.endOffset;
        log.segments.active().appendAll(batch.bytes(), config.indexIntervalBytes(), written -> {
            wrote(written);
            log.note(written, () -> batch.bytes().position(0), nowMs);
            log.endOffset = written.lastOffset() + 1;
        });
        log.home.health().wrote(startedMs, log.clock.elapsedMs());
        return new AppendResult.Stored(baseOffset, log.endOffset, stamps ? nowMs : -1);
    }

    void wrote(BatchHeader batch) {
        log.segments.active().warmth().wrote(batch, log.pageCache);
        if (batch.position() == 0) {
            firstTimestamp = batch.maxTimestamp();
        }
    }

    private void recordEpoch() throws IOException {
        if (!epochRecorded) {
            log.epochs = log.epochs.begin(leaderEpoch, log.endOffset);
            log.writeEpochs();
            epochRecorded = true;
        }
    }

    boolean isRollDue(int sizeBytes, long lastOffset, long timestamp, TopicConfig config) {
        Segment active = log.segments.active();
        return active.baseOffset() < log.endOffset
                && ((long) active.sizeBytes() + sizeBytes > config.segmentBytes()
                        || lastOffset - active.baseOffset() > Integer.MAX_VALUE
                        || active.isIndexFull(config.segmentIndexBytes())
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
