package io.klamm.log.partition;

import io.klamm.config.TopicConfig;
import io.klamm.core.time.Clock;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.StoredRecords;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.PageCache;
import io.klamm.log.producer.ProducerSnapshot;
import io.klamm.log.producer.Producers;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.Segments;
import io.klamm.log.segment.StaleIndexException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One log's state, shared by the classes of this package that append to it, read, flush and trim it. Changes are made
 * under {@link #lock}; reads take no lock. The locks are taken in the order upkeep, flushing, lock.
 */
final class LogState {
    private static final Logger LOG = LoggerFactory.getLogger(LogState.class);

    final TopicPartition partition;
    final Clock clock;
    final PageCache pageCache;
    final Producers producers;
    final Aborts aborts = new Aborts(this);

    /** Held for long by whatever removes, rewrites or copies segments. */
    final ReentrantLock upkeep = new ReentrantLock();

    final ReentrantLock flushing = new ReentrantLock();
    final ReentrantLock lock = new ReentrantLock();

    volatile Home home;
    volatile TopicConfig config;
    volatile Segments segments;
    volatile LeaderEpochs epochs = LeaderEpochs.NONE;
    volatile long startOffset;
    volatile long endOffset;
    final AtomicLong highWatermark = new AtomicLong();
    /** Odd while the producers and aborts are being rebuilt, when nothing is known to be stable. */
    volatile int rebuilds;

    volatile long recoveryPoint;
    volatile long cleanedUpTo;
    volatile long tombstonesKeptFrom = Long.MAX_VALUE;

    /** {@code NONE} for as long as the log serves. */
    volatile Errors closedWith = Errors.NONE;

    /** Whether a move has begun, whose copies compaction would spoil. */
    volatile boolean moving;

    /** The base offset from which segments have been cut since a move last looked. The upkeep lock guards it. */
    long cutFrom = Long.MAX_VALUE;

    /** The offset of the newest producer snapshot. */
    volatile long snapshotOffset;

    /** Small files that were written since the last flush; the lock guards it. */
    final Set<Path> unsyncedFiles = new HashSet<>();

    /** Whether the folder has gained a name since the last flush; the lock guards it. */
    boolean folderUnsynced;

    /** Whether the epochs differ from their file; the lock guards it. */
    private boolean epochsOwed;

    interface Work<T> {
        T run() throws IOException;
    }

    interface Step {
        void run() throws IOException;
    }

    LogState(
            TopicPartition partition,
            Home home,
            TopicConfig config,
            Clock clock,
            PageCache pageCache,
            Producers producers,
            Segments segments) {
        this.pageCache = pageCache;
        this.partition = partition;
        this.home = home;
        this.config = config;
        this.clock = clock;
        this.producers = producers;
        this.segments = segments;
    }

    Path folder() {
        return home.path().resolve(partition.toString());
    }

    Disk disk() {
        return home.disk();
    }

    long stableOffset() {
        int before = rebuilds;
        long offset = producers.stableOffset(highWatermark.get());
        return before % 2 == 0 && before == rebuilds ? Math.max(offset, startOffset) : startOffset;
    }

    /** Moves it towards {@code offset}, as far as the log reaches. False if it stays. */
    boolean raiseHighWatermark(long offset) {
        long wanted = Math.min(offset, endOffset);
        return highWatermark.getAndAccumulate(wanted, Math::max) < wanted;
    }

    /** Takes note of a batch that is in the log. Only a marker's {@code bytes} are asked for. */
    void note(BatchHeader batch, Work<ByteBuffer> bytes, long nowMs) throws IOException {
        if (!batch.has(Batch.CONTROL_FLAG)) {
            producers.wrote(batch, nowMs);
            return;
        }
        try {
            StoredRecords.marker(bytes.run())
                    .flatMap(marker -> producers.ended(batch, marker, highWatermark.get(), nowMs))
                    .ifPresent(aborts::add);
        } catch (BadBatchException e) {
            Path file = segments.from(batch.baseOffset()).get(0).file().path();
            home.health().report(new DamagedDataException(file, batch.position(), String.valueOf(e.getMessage())));
        }
    }

    /** Why the log does not serve, or {@code NONE}. */
    Errors error() {
        Errors closed = closedWith;
        return closed == Errors.NONE && !home.health().isOnline() ? Errors.KAFKA_STORAGE_ERROR : closed;
    }

    /** Ends work on a log that no longer serves. */
    void requireOpen() throws ClosedChannelException {
        if (error() != Errors.NONE) {
            throw new ClosedChannelException();
        }
    }

    /** Tells the log dir of a failure, unless closing the log caused it, and returns the code for the client. */
    Errors failed(IOException failure) {
        Errors known = error();
        if (known != Errors.NONE) {
            return known;
        }
        home.health().report(failure);
        return Errors.KAFKA_STORAGE_ERROR;
    }

    /** Runs a step if the log serves, and returns the code for the client. */
    Errors attempt(Step step) {
        try {
            requireOpen();
            step.run();
            return Errors.NONE;
        } catch (IOException e) {
            return failed(e);
        }
    }

    void attemptLocked(Step step) {
        attempt(() -> locked(() -> {
            requireOpen();
            step.run();
        }));
    }

    void locked(Step step) throws IOException {
        lock.lock();
        try {
            step.run();
        } finally {
            lock.unlock();
        }
    }

    /** For a failure half way through a change of files, which only recovery can finish. */
    void giveUp(IOException failure) {
        failed(failure);
        if (closedWith == Errors.NONE) {
            closedWith = Errors.KAFKA_STORAGE_ERROR;
            LOG.error("{} is offline until the broker restarts: {}", partition, failure.toString());
        }
    }

    /** Runs a read, again if its segments were replaced meanwhile or an index had to be rebuilt. It may block. */
    <T> T reading(Work<T> read) throws IOException {
        Set<SegmentName> rebuilt = new HashSet<>();
        while (true) {
            Segments before = segments;
            try {
                return read.run();
            } catch (IOException e) {
                lock.lock();
                try {
                    requireOpen();
                    if (e instanceof StaleIndexException stale
                            && segments.equals(before)
                            && rebuilt.add(stale.segment())) {
                        reindex(stale);
                    } else if (segments.equals(before)) {
                        throw e instanceof StaleIndexException stale
                                ? new DamagedDataException(
                                        stale.segment().file(SegmentName.LOG), 0, "it cannot be indexed")
                                : e;
                    }
                } finally {
                    lock.unlock();
                }
            }
        }
    }

    /** The segment's first batch that ends at or after {@code offset}. It may block. */
    Optional<BatchHeader> find(Segment segment, long offset) throws IOException {
        return reading(() -> Optional.ofNullable(segment.find(offset, config.indexIntervalBytes())));
    }

    void changeEpochs(LeaderEpochs changed) throws IOException {
        if (!changed.equals(epochs)) {
            epochs = changed;
            epochsOwed = true;
            writeOwedEpochs();
        }
    }

    /** Leaves the file to {@link #writeOwedEpochs}, so that taking over many partitions waits for no disk. */
    void beginEpoch(int epoch) {
        epochs = epochs.begin(epoch, endOffset);
        epochsOwed = true;
    }

    /** Call it before the recovery point moves: only from there on does a start take the epochs from the batches. */
    void writeOwedEpochs() throws IOException {
        if (epochsOwed) {
            Path file = folder().resolve(LeaderEpochs.FILE);
            if (config.compact() || cleanedUpTo > 0) {
                // Compaction may take an epoch's first batch, so a start could not rebuild a file that a power loss
                // garbles.
                disk().replaceSynced(file, epochs.format());
                folderUnsynced = true;
            } else {
                write(file, epochs.format());
            }
            epochsOwed = false;
        }
    }

    /** For a flush, which retention needs also on a full disk. Without the file, a start takes all epochs from the batches. */
    void writeOrDropEpochs() throws IOException {
        try {
            writeOwedEpochs();
        } catch (IOException e) {
            failed(e);
            remove(folder().resolve(LeaderEpochs.FILE));
            folderUnsynced = true;
        }
    }

    /** Snapshots the producers at the log's end. Only those at a segment's base outlive the next. */
    void snapshot() throws IOException {
        long previous = snapshotOffset;
        if (previous != endOffset) {
            aborts.makeDurable();
            write(snapshotFile(endOffset), ProducerSnapshot.format(producers));
            snapshotOffset = endOffset;
            if (segments.all().get(segments.placeOf(previous)).baseOffset() != previous) {
                remove(snapshotFile(previous));
            }
        }
    }

    Path snapshotFile(long offset) {
        return SegmentName.of(folder(), offset).file(SegmentName.SNAPSHOT);
    }

    void remove(Path file) throws IOException {
        unsyncedFiles.remove(file);
        disk().delete(file);
    }

    /** Renames a segment's files, which go after the topic's delay. A fetch that is sending one keeps it open. */
    void discard(Segment segment) throws IOException {
        segment.file().retire();
        SegmentName doomed = segment.name().with(SegmentName.DELETED);
        segment.name().renameTo(doomed, disk());
        for (String kind : SegmentName.KINDS) {
            home.removeLater(doomed.file(kind), config.fileDeleteDelayMs());
        }
        if (segment.baseOffset() != snapshotOffset) {
            remove(snapshotFile(segment.baseOffset()));
        }
    }

    private void write(Path file, ByteBuffer content) throws IOException {
        disk().replace(file, content);
        unsyncedFiles.add(file);
        folderUnsynced = true;
    }

    private void reindex(StaleIndexException stale) throws IOException {
        LOG.warn("{}, and is being rebuilt", stale.getMessage());
        try {
            segments.all().get(segments.placeOf(stale.segment().baseOffset())).reindex(config.indexIntervalBytes());
        } catch (DamagedDataException e) {
            home.health().report(e);
        }
    }
}
