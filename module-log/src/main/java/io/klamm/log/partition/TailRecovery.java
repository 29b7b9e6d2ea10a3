package io.klamm.log.partition;

import com.google.common.collect.Lists;
import io.klamm.log.batch.Batch;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Re-reads what a log had not flushed, and cuts it where the batches stop being whole. One thread makes one run. */
final class TailRecovery {
    private static final Logger LOG = LoggerFactory.getLogger(TailRecovery.class);
    private static final int WINDOW_BYTES = 256 << 10;

    /** Ends the name of a file with bytes that were cut, and that may have been flushed. It is never removed. */
    private static final String KEPT = ".cut";

    private final LogState log;
    private final Marks marks;
    private long endOffset;
    private int endPosition;

    TailRecovery(LogState log, Marks marks) {
        this.log = log;
        this.marks = marks;
    }

    /**
     * Returns the log's end offset.
     *
     * @throws DamagedDataException if flushed data is damaged; no batch has been cut then
     */
    long run() throws IOException {
        List<Segment> unsure = log.segments.from(marks.recoveryPoint());
        for (int i = 0; i < unsure.size(); i++) {
            Segment segment = unsure.get(i);
            List<Segment> later = unsure.subList(i + 1, unsure.size());
            DamagedDataException fault = reread(segment);
            // A roll that was cut short leaves reserved zeros, and loses nothing.
            boolean joins = !later.isEmpty() && later.get(0).baseOffset() == endOffset;
            if (fault != null) {
                cut(segment, fault, later.isEmpty());
            }
            if (!later.isEmpty() && !joins && (fault != null || !mayBeCompacted())) {
                drop(later);
                break;
            }
            if (!later.isEmpty()) {
                segment.finish();
            }
        }
        log.segments.active().writeOutIndex();
        if (endOffset < marks.recoveryPoint()) {
            LOG.error(
                    "{} ends at offset {}, though it was flushed up to {}. The records between are lost",
                    log.partition,
                    endOffset,
                    marks.recoveryPoint());
        }
        return endOffset;
    }

    private @Nullable DamagedDataException reread(Segment segment) throws IOException {
        endPosition = segment.rewindIndex(marks.recoveryPoint());
        endOffset = segment.baseOffset();
        long ceiling = log.segments.ceilingOf(segment);
        try (BatchScanner batches = segment.scan(endPosition, WINDOW_BYTES)) {
            for (BatchHeader batch = batches.next(); batch != null; batch = batches.next()) {
                // The checksum leaves out the base offset, so only its neighbours can show that it is wrong.
                // The active segment is never compacted, so a batch ends at its recovery point.
                boolean skipsFlushed = ceiling == Long.MAX_VALUE
                        && endOffset < marks.recoveryPoint()
                        && batch.baseOffset() >= marks.recoveryPoint();
                if (batch.lastOffset() >= ceiling || (skipsFlushed && batch.magic() == Batch.CURRENT_MAGIC)) {
                    return batches.damage(batch.position(), "a batch's offset is out of range");
                }
                if (batch.lastOffset() >= marks.recoveryPoint()) {
                    batches.verify(batch);
                }
                segment.indexAgain(batch, log.config.indexIntervalBytes());
                endOffset = batch.lastOffset() + 1;
                endPosition = batch.endPosition();
            }
            return null;
        } catch (DamagedDataException e) {
            return e;
        }
    }

    private boolean mayBeCompacted() {
        return marks.recoveryPoint() < 0 || endOffset < Math.max(marks.recoveryPoint(), marks.cleanedUpTo());
    }

    private void cut(Segment segment, DamagedDataException fault, boolean last) throws IOException {
        boolean flushed = endOffset < marks.recoveryPoint();
        if (flushed && !(last && isTornBatch(segment))) {
            throw fault;
        }
        int cutBytes = lengthWithoutZeros(segment) - endPosition;
        if (flushed || (cutBytes > 0 && !isTornBatch(segment))) {
            // The checkpoint lags, so even what lies beyond it may have been flushed.
            LOG.error(
                    "{}. The {} bytes from there on are moved to {}",
                    fault.getMessage(),
                    cutBytes,
                    keep(segment, cutBytes));
        } else if (cutBytes > 0) {
            LOG.warn("{}. Its {} bytes were never flushed, and are cut", fault.getMessage(), cutBytes);
        }
        segment.cutAt(endPosition);
        segment.sync();
    }

    /** Whether all that is left is the beginning of the batch that comes next. */
    private boolean isTornBatch(Segment segment) throws IOException {
        int leftBytes = segment.sizeBytes() - endPosition;
        if (leftBytes < Batch.HEADER_BYTES) {
            return true;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Batch.HEADER_BYTES);
        segment.file().read(bytes, endPosition);
        BatchHeader next = BatchHeader.read(bytes, 0, endPosition);
        return next.baseOffset() == endOffset
                && next.sizeBytes() > leftBytes
                && next.sizeBytes() <= log.config.maxMessageBytes()
                && next.lastOffset() + 1 >= marks.recoveryPoint();
    }

    /** A preallocated file ends in zeros, which are not worth keeping. */
    private int lengthWithoutZeros(Segment segment) throws IOException {
        byte[] zeros = new byte[WINDOW_BYTES];
        for (int end = segment.sizeBytes(); end > endPosition; end -= WINDOW_BYTES) {
            byte[] run = new byte[Math.min(WINDOW_BYTES, end - endPosition)];
            segment.file().read(ByteBuffer.wrap(run), end - run.length);
            if (!Arrays.equals(run, 0, run.length, zeros, 0, run.length)) {
                return end;
            }
        }
        return endPosition;
    }

    private Path keep(Segment segment, int sizeBytes) throws IOException {
        Path kept = keptName(segment);
        try (FileChannel target = log.disk().open(kept, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            segment.file().copyTo(target, endPosition, sizeBytes);
            target.force(false);
        }
        log.disk().syncFolder(log.folder());
        return kept;
    }

    /** Newest first, so that a crash meanwhile leaves the same gap to be found again. */
    private void drop(List<Segment> later) throws IOException {
        log.segments = log.segments.replace(later, List.of());
        for (Segment segment : Lists.reverse(later)) {
            segment.file().retire();
            if (segment.sizeBytes() > 0) {
                Path kept = keptName(segment);
                log.disk().rename(segment.file().path(), kept);
                LOG.error(
                        "{} breaks off at offset {}, so a later segment is moved to {}",
                        log.partition,
                        endOffset,
                        kept);
            }
            segment.name().delete(log.disk());
        }
        log.disk().syncFolder(log.folder());
    }

    private static Path keptName(Segment segment) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> segment.name().file("." + number + KEPT))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
    }
}
