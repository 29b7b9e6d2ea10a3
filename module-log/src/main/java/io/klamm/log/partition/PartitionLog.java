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
import io.klamm.log.segment.Segment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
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
    private final Following following;
    private final SliceReader reader;
    private final Retention retention;
    private final Compaction compaction;
    private final Closing closing;
    private volatile Optional<Uuid> topicId;
    private volatile boolean claimed;

    /** The end offset at which the indexes were last written out. */
    private volatile long indexedUpTo;

    PartitionLog(LogState log, Optional<Uuid> topicId, Agenda agenda) throws IOException {
        this.log = log;
        this.agenda = agenda;
        this.topicId = topicId;
        flusher = new Flusher(log);
        appender = new Appender(log, flusher);
        following = new Following(log, appender, flusher, agenda);
        reader = new SliceReader(log);
        retention = new Retention(log, appender, flusher);
        compaction = new Compaction(log, appender, flusher);
        closing = new Closing(log, flusher);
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
            log.locked(() -> log.unsyncedFiles.add(log.folder().resolve(TopicIdFile.FILE)));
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
                log.attempt(retention::enforce);
            } finally {
                log.upkeep.unlock();
            }
        }
    }

    public void flushIfOverdue() {
        if (flusher.isOverdue()) {
            log.attempt(() -> flusher.flush(log.endOffset));
        }
    }

    /** Snapshots the producers of a log that is flushed beyond its snapshot, so that recovery need not go back there. */
    public void snapshotIfFlushed() {
        if (log.recoveryPoint > log.snapshotOffset) {
            log.attemptLocked(log::snapshot);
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
            log.attemptLocked(() -> {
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
        log.attemptLocked(() -> log.producers.expireBefore(wallMs));
    }

    /** Flushes and closes the log, so that its next start re-reads nothing. False if that failed. */
    public boolean closeCleanly() {
        return closing.cleanly();
    }

    /** Closes the log as it is, and waits until nothing changes its files any more. */
    public void close(Errors answer) {
        closing.asItIs(answer);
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
        log.attemptLocked(() -> appender.lead(leaderEpoch));
    }

    @Override
    public void follow(int leaderEpoch) {
        log.attemptLocked(() -> appender.follow(leaderEpoch));
    }

    @Override
    public void resign() {
        log.attemptLocked(appender::resign);
    }

    @Override
    public AppendResult append(ByteBuffer records, AppendOrigin origin, int leaderEpoch, Blocking blocking) {
        return changed(appender.append(records, origin, leaderEpoch, blocking));
    }

    @Override
    public List<AppendResult.Stored> appendRun(List<ByteBuffer> batches, AppendOrigin origin, int leaderEpoch) {
        return changed(appender.appendRun(batches, origin, leaderEpoch));
    }

    @Override
    public AppendResult appendMarker(TxnMarker marker, int leaderEpoch, Blocking blocking) {
        return changed(appender.appendMarker(marker, leaderEpoch, blocking));
    }

    @Override
    public Errors copy(ByteBuffer batches, long highWatermark, int leaderEpoch) {
        return changed(following.copy(batches, highWatermark, leaderEpoch));
    }

    @Override
    public Errors truncateTo(long offset, int leaderEpoch) {
        return changed(following.truncateTo(offset, leaderEpoch));
    }

    @Override
    public Errors restartAt(long offset, int leaderEpoch) {
        return changed(following.restartAt(offset, leaderEpoch));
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
        log.attemptLocked(() -> active.addAll(log.producers.describe()));
        return active;
    }

    @Override
    public void advanceHighWatermark(long offset) {
        if (log.raiseHighWatermark(offset)) {
            agenda.watermarkMoved();
        }
    }

    @Override
    public Errors advanceStartOffset(long offset) {
        if (log.error() == Errors.NONE && offset > highWatermark()) {
            return Errors.OFFSET_OUT_OF_RANGE;
        }
        log.attemptLocked(() -> {
            log.startOffset = Math.max(log.startOffset, offset);
            log.changeEpochs(log.epochs.from(log.startOffset));
        });
        Errors error = log.attempt(() -> log.home.checkpoint());
        if (error != Errors.NONE && log.home.health().isFull()) {
            enforceRetention();
            return log.attempt(() -> log.home.checkpoint());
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

    private <T> T changed(T outcome) {
        changed();
        return outcome;
    }

    private FoundOffset search(LogState.Work<FoundOffset> search) {
        try {
            return log.reading(search);
        } catch (IOException e) {
            return FoundOffset.none(log.failed(e));
        }
    }
}
