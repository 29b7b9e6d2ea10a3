package io.klamm.log.partition;

import io.klamm.config.TopicConfig;
import io.klamm.core.api.TxnMarker;
import io.klamm.core.quota.Throttles;
import io.klamm.log.ActiveProducer;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.EpochEnd;
import io.klamm.log.FoundOffset;
import io.klamm.log.Log;
import io.klamm.log.Reach;
import io.klamm.log.ReadResult;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;

/** A replica's folder as a {@link Log}, and what its log dir does with it. Any thread may call it. */
public final class PartitionLog implements Log {
    private final LogState log;
    private final Agenda agenda;
    private final AtomicBoolean onAgenda = new AtomicBoolean();
    private final Flusher flusher;
    private final Appender appender;
    private final Copier copier;
    private final SliceReader reader;
    private final Retention retention;
    private final Compaction compaction;
    private volatile Optional<Uuid> topicId;
    private volatile boolean claimed;

    /** The end offset at which the indexes were last written out. */
    private volatile long indexedUpTo;

    /** The end offset at which the files were last as a clean stop leaves them. */
    private final long stoppedAt;

    private interface Step {
        void run() throws IOException;
    }

    PartitionLog(LogState log, Optional<Uuid> topicId, Agenda agenda) throws IOException {
        this.log = log;
        this.agenda = agenda;
        this.topicId = topicId;
        flusher = new Flusher(log);
        appender = new Appender(log, flusher);
        copier = new Copier(log, appender);
        reader = new SliceReader(log);
        retention = new Retention(log, appender, flusher);
        compaction = new Compaction(log, appender, flusher);
        stoppedAt = log.recoveryPoint == log.endOffset && log.snapshotOffset == log.endOffset ? log.endOffset : -1;
        appender.adoptActive();
    }

    public TopicPartition partition() {
        return log.partition;
    }

    public Optional<Uuid> topicId() {
        return topicId;
    }

    /** Whether the topic's settings are known. Until then, nothing may be deleted or compacted. */
    public boolean isClaimed() {
        return claimed;
    }

    public boolean isOpen() {
        return log.closedWith == Errors.NONE;
    }

    /** Call it before the log is shared. */
    public void claimOrGoOffline(Uuid id, TopicConfig config) {
        try {
            claim(id, config);
        } catch (IOException e) {
            log.giveUp(e);
        }
    }

    void claim(Uuid id, TopicConfig config) throws IOException {
        if (topicId.isEmpty()) {
            TopicIdFile.write(log.disk(), log.folder(), id);
            locked(log.lock, () -> log.unsyncedFiles.add(log.folder().resolve(TopicIdFile.FILE)));
            topicId = Optional.of(id);
        }
        reconfigure(config);
        claimed = true;
    }

    public Marks marks() {
        return new Marks(log.startOffset, log.recoveryPoint, log.highWatermark.get(), log.cleanedUpTo);
    }

    public long sizeBytes() {
        return log.segments.sizeBytes();
    }

    public int segmentCount() {
        return log.segments.all().size();
    }

    public Compaction compaction() {
        return compaction;
    }

    public Move moveTo(Home target, Path futureFolder, Throttles throttles) {
        return new Move(log, appender, target, futureFolder, throttles);
    }

    /** Does nothing while the log is being compacted, or a move is copying it. */
    public void enforceRetention() {
        if (claimed && log.upkeep.tryLock()) {
            try {
                attempt(retention::enforce);
            } finally {
                log.upkeep.unlock();
            }
        }
    }

    public void flushIfOverdue() {
        if (flusher.isOverdue()) {
            attempt(() -> flusher.flush(log.endOffset));
        }
    }

    /** Snapshots the producers of a log that is flushed beyond its snapshot, so that recovery need not go back there. */
    public void snapshotIfFlushed() {
        if (log.recoveryPoint > log.snapshotOffset) {
            attemptLocked(log::snapshot);
        }
    }

    /** Puts the log on the agenda. Call it after the change. */
    void changed() {
        if (!onAgenda.get() && onAgenda.compareAndSet(false, true)) {
            agenda.changed(this);
        }
    }

    void takeTurn() {
        onAgenda.set(false);
        writeOutIndex();
    }

    public void writeOutIndex() {
        long endOffset = log.endOffset;
        if (indexedUpTo != endOffset) {
            indexedUpTo = endOffset;
            attemptLocked(() -> {
                log.segments.active().writeOutIndex();
                log.aborts.writeOut();
                log.writeOwedEpochs();
            });
        }
    }

    /** Closes the files that nobody has used since the last call. */
    public void restIfIdle() {
        log.segments.all().forEach(Segment::restIfIdle);
    }

    public void expireProducersBefore(long wallMs) {
        attemptLocked(() -> log.producers.expireBefore(wallMs));
    }

    /** Flushes and closes the log, so that its next start re-reads nothing. False if that failed. */
    public boolean closeCleanly() {
        boolean serving = log.error() == Errors.NONE;
        boolean[] flushed = {false};
        closeWith(Errors.NOT_LEADER_OR_FOLLOWER, () -> {
            if (serving) {
                log.segments.active().finish();
                if (log.endOffset != stoppedAt || log.recoveryPoint != stoppedAt) {
                    log.snapshot();
                    flusher.sync(log.endOffset);
                    log.segments.active().syncIndex();
                }
                flushed[0] = true;
            }
        });
        return flushed[0];
    }

    /** Closes the log as it is, and waits until nothing changes its files any more. */
    public void close(Errors answer) {
        closeWith(answer, () -> {});
    }

    @Override
    public TopicConfig config() {
        return log.config;
    }

    @Override
    public void reconfigure(TopicConfig config) {
        log.config = config;
        agenda.flushByTime(this, config.flushMs() != Long.MAX_VALUE);
    }

    @Override
    public void lead(int leaderEpoch) {
        attemptLocked(() -> appender.lead(leaderEpoch));
    }

    @Override
    public void follow(int leaderEpoch) {
        attemptLocked(() -> appender.follow(leaderEpoch));
    }

    @Override
    public void resign() {
        attemptLocked(appender::resign);
    }

    @Override
    public AppendResult append(ByteBuffer records, AppendOrigin origin, int leaderEpoch, Blocking blocking) {
        AppendResult result = appender.append(records, origin, leaderEpoch, blocking);
        changed();
        return result;
    }

    @Override
    public List<AppendResult.Stored> appendRun(List<ByteBuffer> batches, AppendOrigin origin, int leaderEpoch) {
        List<AppendResult.Stored> stored = appender.appendRun(batches, origin, leaderEpoch);
        changed();
        return stored;
    }

    @Override
    public AppendResult appendMarker(TxnMarker marker, int leaderEpoch, Blocking blocking) {
        AppendResult result = appender.appendMarker(marker, leaderEpoch, blocking);
        changed();
        return result;
    }

    @Override
    public Errors copy(ByteBuffer batches, long highWatermark, int leaderEpoch) {
        ByteBuffer bytes = batches.slice();
        List<BatchHeader> whole = Copier.check(bytes);
        if (whole == null) {
            return Errors.CORRUPT_MESSAGE;
        }
        // A deposed leader's file may be cut and written anew while it is being sent.
        if (!whole.isEmpty() && whole.get(whole.size() - 1).leaderEpoch() > leaderEpoch) {
            return Errors.FENCED_LEADER_EPOCH;
        }
        if (!whole.isEmpty() && log.home.health().isFull()) {
            return Errors.KAFKA_STORAGE_ERROR;
        }

        Errors error = asFollower(leaderEpoch, () -> {
            if (!whole.isEmpty() && whole.get(0).baseOffset() < log.endOffset) {
                return Errors.OFFSET_OUT_OF_RANGE;
            }
            copier.append(bytes, whole);
            advanceHighWatermark(highWatermark);
            return Errors.NONE;
        });
        return error == Errors.NONE && appender.isFlushDue(log.endOffset, log.config)
                ? attempt(() -> flusher.flush(log.endOffset))
                : error;
    }

    @Override
    public Errors truncateTo(long offset, int leaderEpoch) {
        return shorten(leaderEpoch, () -> {
            if (offset < log.endOffset) {
                Truncation.cut(log, appender, Math.max(offset, log.startOffset));
            }
        });
    }

    @Override
    public Errors restartAt(long offset, int leaderEpoch) {
        return shorten(leaderEpoch, () -> Truncation.restart(log, appender, offset));
    }

    @Override
    public ReadResult read(Reach reach, long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking) {
        return reader.read(reach, offset, maxBytes, wholeFirstBatch, blocking);
    }

    @Override
    public FoundOffset firstAtOrAfter(long timestamp) {
        return search(() -> new TimeSearch(log).firstAtOrAfter(timestamp));
    }

    @Override
    public FoundOffset largestTimestamp() {
        return search(() -> new TimeSearch(log).largest());
    }

    @Override
    public int leaderEpochAt(long offset) {
        return log.epochs.at(offset);
    }

    @Override
    public EpochEnd endOfEpoch(int leaderEpoch) {
        return log.epochs.endOf(leaderEpoch, log.endOffset);
    }

    @Override
    public long startOffset() {
        return log.startOffset;
    }

    @Override
    public long endOffset() {
        return log.endOffset;
    }

    @Override
    public long highWatermark() {
        return log.highWatermark.get();
    }

    @Override
    public long stableOffset() {
        return log.stableOffset();
    }

    @Override
    public List<ActiveProducer> producers() {
        List<ActiveProducer> active = new ArrayList<>();
        attemptLocked(() -> active.addAll(log.producers.describe()));
        return active;
    }

    @Override
    public void advanceHighWatermark(long offset) {
        long wanted = Math.min(offset, log.endOffset);
        if (log.highWatermark.getAndAccumulate(wanted, Math::max) < wanted) {
            agenda.watermarkMoved();
        }
    }

    @Override
    public Errors advanceStartOffset(long offset) {
        if (log.error() == Errors.NONE && offset > highWatermark()) {
            return Errors.OFFSET_OUT_OF_RANGE;
        }
        attemptLocked(() -> {
            log.startOffset = Math.max(log.startOffset, offset);
            log.changeEpochs(log.epochs.from(log.startOffset));
        });
        Errors error = attempt(() -> log.home.checkpoint());
        if (error != Errors.NONE && log.home.health().isFull()) {
            enforceRetention();
            return attempt(() -> log.home.checkpoint());
        }
        return error;
    }

    @Override
    public long compactedUpTo() {
        return log.cleanedUpTo;
    }

    @Override
    public void keepTombstonesFrom(long offset) {
        log.tombstonesKeptFrom = offset;
    }

    @Override
    public String dir() {
        return log.home.path().toString();
    }

    @Override
    public boolean isOnline() {
        return log.error() != Errors.KAFKA_STORAGE_ERROR;
    }

    private Errors shorten(int leaderEpoch, Step step) {
        log.upkeep.lock();
        log.flushing.lock();
        try {
            return asFollower(leaderEpoch, () -> {
                step.run();
                agenda.watermarkMoved();
                return log.error();
            });
        } finally {
            log.flushing.unlock();
            log.upkeep.unlock();
        }
    }

    private Errors asFollower(int leaderEpoch, LogState.Work<Errors> work) {
        log.lock.lock();
        try {
            log.requireOpen();
            return appender.follows(leaderEpoch) ? work.run() : Errors.FENCED_LEADER_EPOCH;
        } catch (IOException e) {
            return log.failed(e);
        } finally {
            log.lock.unlock();
            changed();
        }
    }

    private void closeWith(Errors answer, Step lastStep) {
        log.closedWith = answer;
        try {
            locked(
                    log.upkeep,
                    () -> locked(
                            log.flushing,
                            () -> locked(log.lock, () -> {
                                try {
                                    lastStep.run();
                                } finally {
                                    log.segments
                                            .all()
                                            .forEach(segment -> segment.file().retire());
                                    log.producers.clear();
                                }
                            })));
        } catch (IOException e) {
            log.home.health().report(e);
        }
    }

    private FoundOffset search(LogState.Work<FoundOffset> search) {
        try {
            return log.reading(search);
        } catch (IOException e) {
            return FoundOffset.none(log.failed(e));
        }
    }

    private void attemptLocked(Step step) {
        attempt(() -> locked(log.lock, () -> {
            log.requireOpen();
            step.run();
        }));
    }

    private Errors attempt(Step step) {
        try {
            log.requireOpen();
            step.run();
            return Errors.NONE;
        } catch (IOException e) {
            return log.failed(e);
        }
    }

    private static void locked(Lock lock, Step step) throws IOException {
        lock.lock();
        try {
            step.run();
        } finally {
            lock.unlock();
        }
    }
}
