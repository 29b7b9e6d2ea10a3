package io.klamm.log.partition;

import io.klamm.core.api.FileSlice;
import io.klamm.log.Blocking;
import io.klamm.log.ReadResult;
import io.klamm.log.batch.Message;
import io.klamm.log.disk.SharedFile;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Finds the bytes that answer a fetch. It takes no lock, so any thread may call it. */
final class SliceReader {
    private static final ReadResult WOULD_BLOCK = new ReadResult.WouldBlock();
    private static final ReadResult AT_THE_END = new ReadResult.Nothing(false);

    /** Reading further ahead than this is left to the system, while the bytes are being sent. */
    private static final int MAX_PREFETCH_BYTES = 8 << 20;

    private final LogState log;

    SliceReader(LogState log) {
        this.log = log;
    }

    ReadResult read(long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking) {
        try {
            return blocking == Blocking.FORBIDDEN
                    ? readOnce(offset, maxBytes, wholeFirstBatch, blocking)
                    : log.reading(() -> readOnce(offset, maxBytes, wholeFirstBatch, blocking));
        } catch (IOException e) {
            return blocking == Blocking.FORBIDDEN && log.error() == Errors.NONE
                    ? WOULD_BLOCK
                    : new ReadResult.Failed(log.failed(e));
        }
    }

    private ReadResult readOnce(long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking)
            throws IOException {
        log.requireOpen();
        // In this order, the segments reach the watermark, and the start is no earlier than theirs.
        long endOffset = log.highWatermark.get();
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
        for (Segment segment : segments.from(offset)) {
            boolean last = segments.ceilingOf(segment) >= endOffset;
            Segment.Span span = segment.recentSpan(offset, endOffset);
            boolean warm = span != null && segment.file().isOpen();
            if (!warm && blocking == Blocking.FORBIDDEN) {
                return WOULD_BLOCK;
            }
            if (span == null) {
                span = search(segment, offset, segments.ceilingOf(segment) > endOffset ? endOffset : Long.MAX_VALUE);
            }
            if (span != null) {
                return slice(segment.file(), span, maxBytes, wholeFirstBatch, !last, warm);
            }
            if (last) {
                break;
            }
        }
        return AT_THE_END;
    }

    private Segment.@Nullable Span search(Segment segment, long offset, long endOffset) throws IOException {
        int intervalBytes = log.config.indexIntervalBytes();
        int sizeBytes = segment.sizeBytes();
        BatchHeader first = segment.find(offset, intervalBytes);
        if (first == null || first.lastOffset() >= endOffset) {
            return null;
        }
        Segment.Span newest = segment.recentSpan(endOffset - 1, endOffset);
        if (newest != null) {
            return new Segment.Span(first.position(), first.sizeBytes(), newest.endPosition());
        }
        BatchHeader beyond = endOffset == Long.MAX_VALUE ? null : segment.find(endOffset, intervalBytes);
        return new Segment.Span(first.position(), first.sizeBytes(), beyond == null ? sizeBytes : beyond.position());
    }

    private static ReadResult slice(
            SharedFile file,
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
        if (!file.retain()) {
            throw new ClosedChannelException();
        }
        try {
            if (!warm) {
                file.prefetch(span.position(), Math.min(sizeBytes, MAX_PREFETCH_BYTES));
            }
            FileSlice slice = new FileSlice(file.channel(), span.position(), sizeBytes, file::release);
            return new ReadResult.Batches(slice, moreSegments || sizeBytes < availableBytes);
        } catch (IOException e) {
            file.release();
            throw e;
        }
    }
}
