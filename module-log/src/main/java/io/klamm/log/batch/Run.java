package io.klamm.log.batch;

import io.klamm.config.TopicConfig;
import io.klamm.log.AppendOrigin;
import io.klamm.log.Blocking;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.record.TimestampType;

/**
 * Valid batches that follow each other as one producer sends them, so that a log which accepts the first accepts them
 * all. One thread uses it.
 */
public final class Run {
    /** Beyond this, one write costs no less than several. */
    public static final int MAX_BYTES = 256 << 10;

    private static final ThreadLocal<ByteBuffer> JOINED =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(MAX_BYTES));

    private final List<ValidBatch> batches;
    private int sizeBytes;
    private int recordCount;
    private long maxTimestamp = Batch.NO_TIMESTAMP;

    /** Takes the longest such run at the start of {@code sent} that an event loop may check. */
    public Run(List<ByteBuffer> sent, AppendOrigin origin, TopicConfig config, long nowMs) {
        batches = new ArrayList<>(sent.size());
        try {
            for (ByteBuffer records : sent) {
                if (records.remaining() > Math.min(MAX_BYTES / 2, MAX_BYTES - sizeBytes)
                        || !add(ValidBatch.of(records, origin, config, nowMs, Blocking.FORBIDDEN))) {
                    return;
                }
            }
        } catch (BadBatchException | HeavyWorkException e) {
            // The run ends here, and whoever appends that batch by itself meets the same.
        }
    }

    private boolean add(ValidBatch next) {
        if (!batches.isEmpty() && !follows(batches.get(batches.size() - 1), next)) {
            return false;
        }
        batches.add(next);
        sizeBytes += next.sizeBytes();
        recordCount += next.lastOffsetDelta() + 1;
        maxTimestamp = Math.max(maxTimestamp, next.maxTimestamp());
        return true;
    }

    private static boolean follows(ValidBatch last, ValidBatch next) {
        return next.producerId() == last.producerId()
                && (last.producerId() < 0
                        || (next.producerEpoch() == last.producerEpoch()
                                && next.isTransactional() == last.isTransactional()
                                && next.baseSequence() == last.baseSequence() + 1L + last.lastOffsetDelta()));
    }

    public List<ValidBatch> batches() {
        return batches;
    }

    public int sizeBytes() {
        return sizeBytes;
    }

    public int recordCount() {
        return recordCount;
    }

    public long maxTimestamp() {
        return maxTimestamp;
    }

    /** A stamped copy of the batches, one after the other, which lasts until this thread's next. They stay as they were sent. */
    public ByteBuffer join(long baseOffset, int leaderEpoch, TimestampType timestampType, long nowMs) {
        ByteBuffer joined = JOINED.get().clear();
        long offset = baseOffset;
        int at = 0;
        for (ValidBatch batch : batches) {
            ByteBuffer copy = joined.slice(at, batch.sizeBytes()).put(0, batch.bytes(), 0, batch.sizeBytes());
            new ValidBatch(copy, batch.maxTimestamp()).stamp(offset, leaderEpoch, timestampType, nowMs);
            offset += batch.lastOffsetDelta() + 1;
            at += batch.sizeBytes();
        }
        return joined.limit(at);
    }
}
