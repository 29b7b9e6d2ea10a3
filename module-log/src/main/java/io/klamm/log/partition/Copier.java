package io.klamm.log.partition;

import io.klamm.config.TopicConfig;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.Message;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** Stores a leader's batches as they are, with one write for all that go into one segment. Call it under the lock. */
final class Copier {
    private final LogState log;
    private final Appender appender;

    Copier(LogState log, Appender appender) {
        this.log = log;
        this.appender = appender;
    }

    /**
     * The whole batches in {@code bytes}, each with its index there as its position. The last may have been cut short.
     * Null if one is damaged, or their offsets do not rise.
     */
    static @Nullable List<BatchHeader> check(ByteBuffer bytes) {
        List<BatchHeader> batches = new ArrayList<>();
        long nextOffset = 0;
        for (int at = 0; bytes.limit() - at > Batch.MAGIC; ) {
            byte magic = bytes.get(at + Batch.MAGIC);
            long sizeBytes = bytes.getInt(at + Batch.LENGTH) + (long) Batch.PREFIX_BYTES;
            if (!Batch.canBe(magic, sizeBytes)) {
                return null;
            }
            if (sizeBytes > bytes.limit() - at) {
                break;
            }
            BatchHeader batch = BatchHeader.read(bytes, at, at);
            if (batch.baseOffset() < nextOffset || batch.lastOffset() < batch.baseOffset() || !isIntact(bytes, batch)) {
                return null;
            }
            batches.add(batch);
            nextOffset = batch.lastOffset() + 1;
            at = batch.endPosition();
        }
        return batches;
    }

    private static boolean isIntact(ByteBuffer bytes, BatchHeader batch) {
        boolean current = batch.magic() == Batch.CURRENT_MAGIC;
        int checksumAt = batch.position() + (current ? Batch.CHECKSUM : Message.CHECKSUM);
        int from = checksumAt + Integer.BYTES;
        Checksum checksum = current ? new CRC32C() : new CRC32();
        checksum.update(bytes.slice(from, batch.endPosition() - from));
        return (int) checksum.getValue() == bytes.getInt(checksumAt);
    }

    /** A failure leaves the log ending at one of the batches' boundaries. */
    void append(ByteBuffer bytes, List<BatchHeader> batches) throws IOException {
        TopicConfig config = log.config;
        for (int from = 0, to; from < batches.size(); from = to) {
            BatchHeader first = batches.get(from);
            if (appender.isRollDue(first.sizeBytes(), first.lastOffset(), first.maxTimestamp(), config)) {
                appender.roll();
            }
            if (!isAddressable(first)) {
                // Compaction has left a gap that is wider than a segment's offsets reach.
                appender.rollTo(first.baseOffset());
            }
            to = from + 1;
            while (to < batches.size() && joins(first, batches.get(to), config)) {
                to++;
            }
            write(bytes, batches.subList(from, to), config);
        }
    }

    private boolean isAddressable(BatchHeader batch) {
        return batch.lastOffset() - log.segments.active().baseOffset() <= Integer.MAX_VALUE;
    }

    private boolean joins(BatchHeader first, BatchHeader next, TopicConfig config) {
        return next.leaderEpoch() == first.leaderEpoch()
                && isAddressable(next)
                && !appender.isAged(next.maxTimestamp(), config)
                && (long) log.segments.active().sizeBytes() + next.endPosition() - first.position()
                        <= config.segmentBytes();
    }

    private void write(ByteBuffer bytes, List<BatchHeader> run, TopicConfig config) throws IOException {
        BatchHeader first = run.get(0);
        log.changeEpochs(log.epochs.begin(first.leaderEpoch(), first.baseOffset()));
        Segment active = log.segments.active();
        long nowMs = log.clock.wallMs();
        int shift = active.sizeBytes() - first.position();
        active.appendAll(
                bytes.slice(first.position(), run.get(run.size() - 1).endPosition() - first.position()),
                config.indexIntervalBytes(),
                written -> {
                    appender.wrote(written);
                    log.note(written, () -> bytes.slice(written.position() - shift, written.sizeBytes()), nowMs);
                    log.endOffset = written.lastOffset() + 1;
                });
    }
}
