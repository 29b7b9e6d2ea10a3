package io.klamm.log.segment;

import io.klamm.log.batch.Batch;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.SharedFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A segment's offset and time indexes. They only say where a scan may start, and each entry is checked against the
 * batch that it names before it is used. So a garbled index costs a rebuild, and never gives a wrong answer. One thread
 * at a time changes them, while any may search.
 */
final class SegmentIndex {
    private final SegmentName name;
    private final SharedFile log;
    private final IndexFile offsets;
    private final IndexFile times;
    private int indexedPosition;
    private long indexedTimestamp = Batch.NO_TIMESTAMP;
    private volatile Segment.Peak peak = Segment.Peak.NONE;

    SegmentIndex(Disk disk, SegmentName name, SharedFile log) {
        this.name = name;
        this.log = log;
        offsets = new IndexFile(disk, name.file(SegmentName.OFFSET_INDEX), Integer.BYTES);
        times = new IndexFile(disk, name.file(SegmentName.TIME_INDEX), Long.BYTES);
    }

    void clear() throws IOException {
        offsets.clear();
        times.clear();
        indexedPosition = 0;
        indexedTimestamp = Batch.NO_TIMESTAMP;
        peak = Segment.Peak.NONE;
    }

    /**
     * Takes from the files the entries below {@code offset}, and changes no file.
     *
     * @return the position from which the batches must be passed to {@link #add} or {@link #observe} again
     */
    int resume(long offset, int sizeBytes) throws IOException {
        if (!offsets.load() || !times.load()) {
            throw new StaleIndexException(name);
        }
        long relative = offset - name.baseOffset();
        IndexFile.Entry lastOffset = offsets.last(entry -> entry.key() < relative);
        IndexFile.Entry lastTime = times.last(entry -> entry.value() < relative);
        offsets.keepThrough(lastOffset);
        times.keepThrough(lastTime);
        indexedPosition = checkedPosition(lastOffset, sizeBytes);
        int timedPosition = checkedTimePosition(lastTime, sizeBytes);
        peak = lastTime == null
                ? Segment.Peak.NONE
                : new Segment.Peak(lastTime.key(), name.baseOffset() + lastTime.value());
        indexedTimestamp = peak.timestamp();
        return Math.min(indexedPosition, timedPosition);
    }

    /** After this, {@link #add} has room, and so cannot fail once its batch is written. */
    void makeRoom() throws IOException {
        offsets.makeRoom();
        times.makeRoom();
    }

    void add(BatchHeader batch, int intervalBytes) {
        observe(batch);
        if (bytesSinceEntry(batch) > intervalBytes) {
            offsets.add(batch.lastOffset() - name.baseOffset(), batch.position());
            indexedPosition = batch.position();
            addPeak();
        }
    }

    void observe(BatchHeader batch) {
        if (batch.maxTimestamp() > peak.timestamp()) {
            peak = new Segment.Peak(batch.maxTimestamp(), batch.lastOffset());
        }
    }

    int bytesSinceEntry(BatchHeader batch) {
        return batch.position() - indexedPosition;
    }

    Segment.Peak peak() {
        return peak;
    }

    /** The time index keeps room for the entry that {@link #finish} adds. */
    boolean lacksRoom(int batches, int maxBytes) {
        return offsets.lacksRoom(batches, maxBytes) || times.lacksRoom(batches + 1, maxBytes);
    }

    void writeOut() throws IOException {
        offsets.writeOut();
        times.writeOut();
    }

    /** Ends the time index with the largest timestamp, which is where Kafka looks for it. */
    void finish() throws IOException {
        times.makeRoom();
        addPeak();
        writeOut();
    }

    /** A batch's position, before which no batch reaches {@code offset}. */
    int positionFor(long offset, int sizeBytes) throws IOException {
        long relative = offset - name.baseOffset();
        return checkedPosition(offsets.last(entry -> entry.key() <= relative), sizeBytes);
    }

    /** A batch's position, before which no batch reaches {@code timestamp}. */
    int positionForTime(long timestamp, int sizeBytes) throws IOException {
        return checkedTimePosition(times.last(entry -> entry.key() < timestamp), sizeBytes);
    }

    /** Passes on every entry of one file, and changes none. False if that file is missing or misshapen. */
    boolean scan(boolean byTime, IndexFile.Visitor visitor) throws IOException {
        if (byTime) {
            // It only shortens the checks of the time index, so it may be missing.
            offsets.load();
        }
        return (byTime ? times : offsets).scan(visitor);
    }

    private void addPeak() {
        if (peak.timestamp() > indexedTimestamp) {
            times.add(peak.timestamp(), (int) (peak.offset() - name.baseOffset()));
            indexedTimestamp = peak.timestamp();
        }
    }

    /** An entry of a Kafka follower names the last of several batches, and the position of their first. */
    int checkedPosition(IndexFile.@Nullable Entry entry, int sizeBytes) throws IOException {
        if (entry == null) {
            return 0;
        }
        batchEndingAt(name.baseOffset() + entry.key(), entry.value(), sizeBytes);
        return entry.value();
    }

    int checkedTimePosition(IndexFile.@Nullable Entry entry, int sizeBytes) throws IOException {
        if (entry == null) {
            return 0;
        }
        long offset = name.baseOffset() + entry.value();
        BatchHeader batch = batchEndingAt(offset, positionFor(offset - 1, sizeBytes), sizeBytes);
        if (batch.maxTimestamp() != entry.key()) {
            throw new StaleIndexException(name);
        }
        return batch.position();
    }

    private BatchHeader batchEndingAt(long offset, int from, int sizeBytes) throws IOException {
        if (from >= 0) {
            try (BatchScanner batches =
                    new BatchScanner(log, name.baseOffset(), from, sizeBytes, Segment.LOOKUP_WINDOW_BYTES)) {
                BatchHeader batch = batches.next();
                while (batch != null && batch.lastOffset() < offset) {
                    batch = batches.next();
                }
                if (batch != null && batch.lastOffset() == offset) {
                    return batch;
                }
            } catch (DamagedDataException e) {
                // Whether the entry or the segment is at fault, the rebuild will tell.
                throw new StaleIndexException(name);
            }
        }
        throw new StaleIndexException(name);
    }
}
