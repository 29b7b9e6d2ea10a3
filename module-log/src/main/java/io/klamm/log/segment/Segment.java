package io.klamm.log.segment;

import static java.util.Objects.requireNonNull;

import io.klamm.log.batch.Batch;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.SharedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file of batches, with its indexes. Changes are made under the log's lock, while any thread may read. */
public final class Segment {
    static final int LOOKUP_WINDOW_BYTES = 4 << 10;

    /** An index is taken to have lost its end if it stops this far short, beyond the topic's interval. */
    private static final int INDEX_SLACK_BYTES = 64 << 10;

    /** The largest timestamp, and the last offset of the first batch that has it. */
    public record Peak(long timestamp, long offset) {
        static final Peak NONE = new Peak(Batch.NO_TIMESTAMP, -1);
    }

    /** Hears of each batch that has been appended. */
    public interface Added {
        void accept(BatchHeader batch) throws IOException;
    }

    /** A run of whole batches. */
    public record Span(int position, int firstBatchBytes, int endPosition) {}

    private final Disk disk;
    private final SegmentName name;
    private final SharedFile file;
    private final RecentBatches recent = new RecentBatches();
    private final Warmth warmth = new Warmth();
    private volatile int sizeBytes;

    /** Null until it is first needed, for a segment that was complete when the broker started. */
    private volatile @Nullable SegmentIndex index;

    /** What stopped a rebuild of the indexes, which is then not tried again. */
    private volatile @Nullable DamagedDataException damage;

    private Segment(Disk disk, SegmentName name, int sizeBytes) {
        this.disk = disk;
        this.name = name;
        this.sizeBytes = sizeBytes;
        file = new SharedFile(disk, name.file(SegmentName.LOG));
    }

    /** Makes an empty one, whose file has the length {@code reservedBytes} at once. */
    public static Segment create(Disk disk, SegmentName name, int reservedBytes) throws IOException {
        Segment segment = new Segment(disk, name, 0);
        try (FileChannel channel =
                disk.open(segment.file.path(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            try {
                if (reservedBytes > 0) {
                    channel.write(ByteBuffer.allocate(1), reservedBytes - 1L);
                }
                segment.clearIndex();
            } catch (IOException e) {
                name.delete(disk);
                throw e;
            }
        }
        return segment;
    }

    public static Segment existing(Disk disk, SegmentName name) throws IOException {
        Path log = name.file(SegmentName.LOG);
        long sizeBytes = Files.size(log);
        if (sizeBytes > Integer.MAX_VALUE) {
            throw new DamagedDataException(log, Integer.MAX_VALUE, "no segment can be longer");
        }
        return new Segment(disk, name, (int) sizeBytes);
    }

    public SegmentName name() {
        return name;
    }

    public long baseOffset() {
        return name.baseOffset();
    }

    public int sizeBytes() {
        return sizeBytes;
    }

    public Warmth warmth() {
        return warmth;
    }

    public SharedFile file() {
        return file;
    }

    /** Writes the whole batches in {@code bytes} at the end. A failure leaves only those that {@code onAdded} got. */
    public void appendAll(ByteBuffer bytes, int indexIntervalBytes, Added onAdded) throws IOException {
        SegmentIndex current = requireNonNull(index);
        int start = sizeBytes;
        int length = bytes.limit();
        retain();
        try {
            file.write(bytes, start);
            while (sizeBytes - start < length) {
                BatchHeader header = BatchHeader.read(bytes, sizeBytes - start, sizeBytes);
                current.makeRoom();
                current.add(header, indexIntervalBytes);
                sizeBytes = header.endPosition();
                recent.add(header);
                onAdded.accept(header);
            }
        } catch (IOException e) {
            file.truncate(sizeBytes);
            throw e;
        } finally {
            file.release();
        }
    }

    /** Whether the entries of so many more batches could take an index above {@code maxBytes}. */
    public boolean lacksIndexRoom(int batches, int maxBytes) {
        return requireNonNull(index).lacksRoom(batches, maxBytes);
    }

    public void writeOutIndex() throws IOException {
        requireNonNull(index).writeOut();
    }

    /** Completes the indexes, and gives back the room that was reserved. */
    public void finish() throws IOException {
        requireNonNull(index).finish();
        if (Files.size(file.path()) > sizeBytes) {
            cutAt(sizeBytes);
        }
    }

    public void sync() throws IOException {
        retain();
        try {
            file.sync();
        } finally {
            file.release();
        }
    }

    public void syncIndex() throws IOException {
        for (String kind : List.of(SegmentName.OFFSET_INDEX, SegmentName.TIME_INDEX)) {
            if (Files.exists(name.file(kind))) {
                disk.sync(name.file(kind));
            }
        }
    }

    /** Shortens the file. The indexes must not reach beyond {@code position}. */
    public void cutAt(int position) throws IOException {
        recent.forget();
        sizeBytes = position;
        retain();
        try {
            file.truncate(position);
        } finally {
            file.release();
        }
    }

    /** Gives up the open file and the memory of recent batches, if nobody has used them since the last call. */
    public void restIfIdle() {
        file.closeIfIdle();
        if (!file.isOpen()) {
            recent.forget();
        }
    }

    public BatchScanner scan(int from, int windowBytes) throws IOException {
        return new BatchScanner(file, baseOffset(), from, sizeBytes, windowBytes);
    }

    public @Nullable BatchHeader firstBatch() throws IOException {
        try (BatchScanner batches = scan(0, Batch.HEADER_BYTES)) {
            return batches.next();
        }
    }

    /** The batches that hold offsets from {@code offset} to below {@code endOffset}, if memory alone can tell. */
    public @Nullable Span recentSpan(long offset, long endOffset) {
        return recent.span(offset, endOffset);
    }

    /** The first batch that ends at or after {@code offset}. */
    public @Nullable BatchHeader find(long offset, int indexIntervalBytes) throws IOException {
        int from = offset <= baseOffset() ? 0 : lookUp(indexIntervalBytes, i -> i.positionFor(offset, sizeBytes));
        try (BatchScanner batches = scan(from, LOOKUP_WINDOW_BYTES)) {
            BatchHeader batch = batches.next();
            while (batch != null && batch.lastOffset() < offset) {
                batch = batches.next();
            }
            return batch;
        }
    }

    /** A batch's position, before which no batch reaches {@code timestamp}. */
    public int positionForTime(long timestamp, int indexIntervalBytes) throws IOException {
        return lookUp(indexIntervalBytes, current -> current.positionForTime(timestamp, sizeBytes));
    }

    public Peak peak(int indexIntervalBytes) throws IOException {
        return lookUp(indexIntervalBytes, SegmentIndex::peak);
    }

    /** The time of its newest record. Where records have none, or damage hides it, that of the file's last change. */
    public long newestMs(int indexIntervalBytes) throws IOException {
        long largest = damage == null ? peak(indexIntervalBytes).timestamp() : Batch.NO_TIMESTAMP;
        return largest >= 0 ? largest : Files.getLastModifiedTime(file.path()).toMillis();
    }

    /** Replaces the indexes by ones made from the batches. Damage leaves the old ones, which may lead past it. */
    public void reindex(int indexIntervalBytes) throws IOException {
        SegmentName draftName = name.with(SegmentName.DRAFT);
        SegmentIndex draft = new SegmentIndex(disk, draftName, file);
        draft.clear();
        try (BatchScanner batches = scan(0, BatchScanner.HEADERS_WINDOW_BYTES)) {
            for (BatchHeader batch = batches.next(); batch != null; batch = batches.next()) {
                draft.makeRoom();
                draft.add(batch, indexIntervalBytes);
            }
        } catch (DamagedDataException e) {
            damage = e;
            draftName.delete(disk);
            throw e;
        }
        draft.finish();
        draftName.renameTo(name, disk);
        index = loadIndex(indexIntervalBytes);
    }

    /**
     * Makes the indexes writable, with only those entries below {@code offset} that can be trusted.
     *
     * @return the position from which each batch must be passed to {@link #indexAgain}
     */
    public int rewindIndex(long offset) throws IOException {
        SegmentIndex rewound = new SegmentIndex(disk, name, file);
        try {
            int position = rewound.resume(offset, sizeBytes);
            index = rewound;
            return position;
        } catch (StaleIndexException e) {
            clearIndex();
            return 0;
        }
    }

    public void indexAgain(BatchHeader batch, int indexIntervalBytes) throws IOException {
        SegmentIndex current = requireNonNull(index);
        current.makeRoom();
        current.add(batch, indexIntervalBytes);
    }

    private interface Lookup<T> {
        T in(SegmentIndex index) throws IOException;
    }

    private <T> T lookUp(int indexIntervalBytes, Lookup<T> lookup) throws IOException {
        try {
            SegmentIndex current = index;
            if (current == null) {
                current = loadIndex(indexIntervalBytes);
                adopt(current);
            }
            return lookup.in(current);
        } catch (StaleIndexException e) {
            DamagedDataException known = damage;
            throw known == null ? e : known;
        }
    }

    private synchronized void adopt(SegmentIndex loaded) {
        if (index == null) {
            index = loaded;
        }
    }

    private SegmentIndex loadIndex(int indexIntervalBytes) throws IOException {
        SegmentIndex loaded = new SegmentIndex(disk, name, file);
        try (BatchScanner batches = scan(loaded.resume(Long.MAX_VALUE, sizeBytes), BatchScanner.HEADERS_WINDOW_BYTES)) {
            for (BatchHeader batch = batches.next(); batch != null; batch = batches.next()) {
                if (loaded.bytesSinceEntry(batch) - INDEX_SLACK_BYTES > indexIntervalBytes) {
                    throw new StaleIndexException(name);
                }
                loaded.observe(batch);
            }
        } catch (DamagedDataException e) {
            // The batches before the damage can still be served.
            damage = e;
        }
        return loaded;
    }

    private void clearIndex() throws IOException {
        SegmentIndex empty = new SegmentIndex(disk, name, file);
        empty.clear();
        index = empty;
    }

    private void retain() throws ClosedChannelException {
        if (!file.retain()) {
            throw new ClosedChannelException();
        }
    }
}
