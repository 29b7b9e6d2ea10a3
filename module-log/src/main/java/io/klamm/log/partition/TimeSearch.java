package io.klamm.log.partition;

import io.klamm.log.FoundOffset;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.StoredRecords;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.util.Comparator;
import org.apache.kafka.common.protocol.Errors;

/** Finds records by their timestamps, between the log's start and its high watermark. One thread makes one search. */
final class TimeSearch {
    private final LogState log;
    private final long endOffset;
    private final Segments segments;
    private final long startOffset;
    private final int intervalBytes;
    private long timestamp = Batch.NO_TIMESTAMP;
    private long offset = -1;

    TimeSearch(LogState log) throws IOException {
        log.requireOpen();
        this.log = log;
        endOffset = log.highWatermark.get();
        segments = log.segments;
        startOffset = log.startOffset;
        intervalBytes = log.config.indexIntervalBytes();
    }

    FoundOffset firstAtOrAfter(long wanted) throws IOException {
        for (Segment segment : segments.from(startOffset)) {
            if (offset < 0 && segment.peak(intervalBytes).timestamp() >= wanted) {
                search(segment, segment.positionForTime(wanted, intervalBytes), wanted, true);
            }
        }
        return found();
    }

    FoundOffset largest() throws IOException {
        long largest = Batch.NO_TIMESTAMP;
        for (Segment segment : segments.from(startOffset)) {
            largest = Math.max(largest, segment.peak(intervalBytes).timestamp());
        }
        if (largest >= 0 && firstAtOrAfter(largest).offset() < 0) {
            // The record that had it is deleted, compacted away or not yet committed.
            for (Segment segment : segments.from(startOffset).stream()
                    .sorted(Comparator.comparingLong(Segment::baseOffset).reversed())
                    .toList()) {
                searchForLarger(segment);
            }
        }
        return found();
    }

    /** Newest segments come first, so that most of the older ones need not be read; they win a tie. */
    private void searchForLarger(Segment segment) throws IOException {
        long wanted = Math.max(0, timestamp);
        if (segment.peak(intervalBytes).timestamp() >= wanted) {
            search(segment, segment.positionForTime(wanted, intervalBytes), wanted, false);
        }
    }

    /** Takes the first record that reaches {@code wanted}, and unless {@code firstOnly} each later one that beats it. */
    private void search(Segment segment, int from, long wanted, boolean firstOnly) throws IOException {
        long[] floor = {wanted - 1};
        try (BatchScanner batches = segment.scan(from, BatchScanner.HEADERS_WINDOW_BYTES)) {
            for (BatchHeader batch = batches.next();
                    batch != null && batch.lastOffset() < endOffset && !(firstOnly && offset >= 0);
                    batch = batches.next()) {
                if (batch.maxTimestamp() <= floor[0] || batch.lastOffset() < startOffset) {
                    continue;
                }
                try {
                    StoredRecords.visit(batches.bytes(batch), (recordOffset, recordTimestamp) -> {
                        if (recordOffset < startOffset || recordTimestamp <= floor[0]) {
                            return true;
                        }
                        offset = recordOffset;
                        timestamp = recordTimestamp;
                        floor[0] = recordTimestamp;
                        return !firstOnly;
                    });
                } catch (BadBatchException e) {
                    throw batches.damage(batch.position(), String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private FoundOffset found() {
        return offset < 0
                ? FoundOffset.none(Errors.NONE)
                : new FoundOffset(Errors.NONE, timestamp, offset, log.epochs.at(offset));
    }
}
