package io.klamm.log.partition;

import io.klamm.core.api.FileSlice;
import io.klamm.log.Blocking;
import io.klamm.log.Reach;
import io.klamm.log.ReadResult;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.Message;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.SharedFile;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Finds the bytes that answer a fetch. It takes no lock, so any thread may call it. */
final class SliceReader {
    private static final ReadResult WOULD_BLOCK = new ReadResult.WouldBlock();
    private static final ReadResult AT_THE_END = new ReadResult.Nothing(false);

    /** Bytes that may have to come from the disk are checked, this many at most for one fetch. */
    private static final int MAX_COLD_BYTES = 8 << 20;

    private static final int COLD_WINDOW_BYTES = 64 << 10;

    private final LogState log;

    SliceReader(LogState log) {
        this.log = log;
    }

    ReadResult read(Reach reach, long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking) {
        try {
            return blocking == Blocking.FORBIDDEN
                    ? readOnce(reach, offset, maxBytes, wholeFirstBatch, blocking)
                    : log.reading(() -> readOnce(reach, offset, maxBytes, wholeFirstBatch, blocking));
        } catch (IOException e) {
            return blocking == Blocking.FORBIDDEN && log.error() == Errors.NONE
                    ? WOULD_BLOCK
                    : new ReadResult.Failed(log.failed(e));
        }
    }

    private ReadResult readOnce(Reach reach, long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking)
            throws IOException {
        log.requireOpen();
        // In this order, the segments reach the end, and the start is no earlier than theirs.
        long endOffset = switch (reach) {
            case STABLE -> log.stableOffset();
            case COMMITTED -> log.highWatermark.get();
            case ALL -> log.endOffset;
        };
        Segments segments = log.segments;
        if (offset < log.startOffset || offset > log.endOffset) {
            return new ReadResult.Failed(Errors.OFFSET_OUT_OF_RANGE);
        }
        if (offset >= endOffset) {
            return AT_THE_END;
        }
        if (maxBytes < Message.smallestBytes(0) && !wholeFirstBatch) {
            return new ReadResult.Nothing(true);
        }
        return reach == Reach.STABLE
                ? readStable(segments, offset, endOffset, maxBytes, wholeFirstBatch, blocking)
                : readBelow(segments, offset, endOffset, maxBytes, wholeFirstBatch, blocking);
    }

    private ReadResult readStable(
            Segments segments, long offset, long stableOffset, int maxBytes, boolean wholeFirstBatch, Blocking blocking)
            throws IOException {
        int rebuilds = log.rebuilds;
        Aborts.Page page = log.aborts.find(segments, offset, stableOffset, blocking);
        if (page == null) {
            return WOULD_BLOCK;
        }
        ReadResult result = readBelow(segments, offset, page.endOffset, maxBytes, wholeFirstBatch, blocking);
        if (!(result instanceof ReadResult.Batches batches)) {
            return result;
        }
        // A segment's file is retired before any of its files is replaced.
        if (rebuilds % 2 != 0
                || rebuilds != log.rebuilds
                || (blocking == Blocking.ALLOWED
                        && segments.from(offset).stream()
                                .anyMatch(segment -> segment.file().isRetired()))) {
            batches.slice().release();
            return new ReadResult.Nothing(true);
        }
        return new ReadResult.Batches(batches.slice(), batches.more() || page.endOffset < stableOffset, page.aborts);
    }

    private ReadResult readBelow(
            Segments segments, long offset, long endOffset, int maxBytes, boolean wholeFirstBatch, Blocking blocking)
            throws IOException {
        for (Segment segment : segments.from(offset)) {
            boolean last = segments.ceilingOf(segment) >= endOffset;
            Segment.Span span = segment.recentSpan(offset, endOffset);
            boolean warm =
                    segment.file().isOpen() && (span != null || segment.warmth().covers(offset, log.pageCache));
            if (!warm && blocking == Blocking.FORBIDDEN) {
                return WOULD_BLOCK;
            }
            if (span == null) {
                span = search(segment, offset, endOffset, segments.ceilingOf(segment));
            }
            if (span != null) {
                return slice(segment, offset, span, maxBytes, wholeFirstBatch, !last, warm);
            }
            if (last) {
                break;
            }
        }
        return AT_THE_END;
    }

    private Segment.@Nullable Span search(Segment segment, long offset, long endOffset, long ceiling)
            throws IOException {
        int intervalBytes = log.config.indexIntervalBytes();
        int sizeBytes = segment.sizeBytes();
        BatchHeader first = segment.find(offset, intervalBytes);
        if (first != null && first.lastOffset() >= ceiling) {
            throw new DamagedDataException(segment.file().path(), first.position(), "a batch's offset is out of range");
        }
        reportGap(
                segment,
                offset,
                first == null
                        ? Math.min(ceiling, endOffset)
                        : first.magic() < Batch.CURRENT_MAGIC ? offset : first.baseOffset());
        if (first == null || first.lastOffset() >= endOffset) {
            return null;
        }
        Segment.Span newest = segment.recentSpan(endOffset - 1, endOffset);
        if (newest != null) {
            return new Segment.Span(first.position(), first.sizeBytes(), newest.endPosition());
        }
        BatchHeader beyond = ceiling <= endOffset ? null : segment.find(endOffset, intervalBytes);
        return new Segment.Span(first.position(), first.sizeBytes(), beyond == null ? sizeBytes : beyond.position());
    }

    /** A topic that was once compacted has gaps too, so the read goes on. */
    private void reportGap(Segment segment, long from, long to) {
        if (from < to && from >= log.cleanedUpTo && !log.config.compact()) {
            log.home.health().reportGap(segment.file().path(), from, to);
        }
    }

    private ReadResult slice(
            Segment segment,
            long offset,
            Segment.Span span,
            int maxBytes,
            boolean wholeFirstBatch,
            boolean moreSegments,
            boolean warm)
            throws IOException {
        if (span.firstBatchBytes() > maxBytes && !wholeFirstBatch) {
            return new ReadResult.Nothing(true);
        }
        int availableBytes = span.endPosition() - span.position();
        int sizeBytes = Math.min(availableBytes, Math.max(maxBytes, span.firstBatchBytes()));
        if (!warm) {
            sizeBytes = soundBytes(segment, offset, span.position(), sizeBytes);
        }
        SharedFile file = segment.file();
        if (!file.retain()) {
            throw new ClosedChannelException();
        }
        try {

            FileSlice slice = new FileSlice(file.channel(), span.position(), sizeBytes, file::release);
            return new ReadResult.Batches(slice, moreSegments || sizeBytes < availableBytes, List.of());
        } catch (IOException e) {
            file.release();
            throw e;
        }
    }

    /**
     * How much of the range is whole batches with the right checksums, since not every client checks. Reading them here
     * also spares the event loop the wait for the disk.
     */
    private int soundBytes(Segment segment, long offset, int position, int sizeBytes) throws IOException {
        int soundBytes = 0;
        long nextOffset = offset;
        long ceiling = log.segments.ceilingOf(segment);
        try (BatchScanner batches = segment.scan(position, COLD_WINDOW_BYTES)) {
            BatchHeader batch = batches.next();
            while (batch != null
                    && batch.endPosition() - position <= sizeBytes
                    && soundBytes < MAX_COLD_BYTES
                    && batch.lastOffset() < ceiling) {
                batches.verify(batch);
                // The checksum leaves out the base offset, so a batch after a gap counts only if the next one follows
                // it.
                if (batch.baseOffset() <= nextOffset) {
                    soundBytes = batch.endPosition() - position;
                }
                BatchHeader next = batches.next();
                soundBytes = batch.endPosition() - position;
                nextOffset = batch.lastOffset() + 1;
                batch = next;
            }
        } catch (DamagedDataException e) {
            if (soundBytes == 0) {
                throw e;
            }
        }
        log.pageCache.took(soundBytes);
        return soundBytes;
    }
}
