package io.klamm.log.batch;

import static io.klamm.log.Blocking.ALLOWED;
import static io.klamm.log.Blocking.FORBIDDEN;

import io.klamm.config.TopicConfig;
import io.klamm.core.api.TxnMarker;
import io.klamm.log.AppendOrigin;
import io.klamm.log.Blocking;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;

/**
 * A producer's batch that has passed every check that does not depend on the log's state, in the form that the topic
 * stores.
 *
 * @param bytes spans from 0 to its limit; the request's own memory, unless the batch had to be rewritten
 * @param maxTimestamp the largest among the records
 */
public record ValidBatch(ByteBuffer bytes, long maxTimestamp) {
    /** Throws {@link HeavyWorkException} if blocking is forbidden and the batch is too much work */
    public static ValidBatch of(
            ByteBuffer records, AppendOrigin origin, TopicConfig config, long nowMs, Blocking blocking)
            throws BadBatchException {
        ByteBuffer batch = records.slice();
        if (batch.limit() <= Message.ATTRIBUTES) {
            throw BadBatchException.invalid("The records take " + batch.limit() + " bytes, which is less than a batch");
        }
        byte magic = batch.get(Batch.MAGIC);
        if (magic < 0 || magic > Batch.CURRENT_MAGIC) {
            throw new BadBatchException(Errors.CORRUPT_MESSAGE, "The batch has magic " + magic + "; it must be 0 to 2")
                    .because(Flaw.MAGIC);
        }
        if (magic == Batch.CURRENT_MAGIC) {
            checkFrame(batch, config);
        } else if (origin == AppendOrigin.MESSAGE_SET_CLIENT) {
            requireBlocking(blocking);
            batch = MessageSetConversion.run(batch, config);
        } else {
            throw BadBatchException.invalid("The batch has magic " + magic + "; from Produce v3 on it must be 2")
                    .because(Flaw.MAGIC);
        }
        CompressionType sent = Payload.codec(batch.getShort(Batch.ATTRIBUTES));
        if (sent == CompressionType.ZSTD && magic == Batch.CURRENT_MAGIC && isBeforeZstd(origin)) {
            throw new BadBatchException(Errors.UNSUPPORTED_COMPRESSION_TYPE, "zstd needs Produce v7 or later");
        }
        checkHeader(batch, config);
        CompressionType stored = BatchWriter.storedCodec(sent, config);
        if (stored != sent) {
            requireBlocking(blocking);
        }
        long maxTimestamp = RecordCheck.run(batch, config, nowMs, blocking);
        if (stored != sent) {
            batch = recompress(batch, stored, config);
        }
        if (batch.limit() > config.segmentBytes()) {
            throw new BadBatchException(
                    Errors.RECORD_LIST_TOO_LARGE,
                    "The batch takes " + batch.limit() + " bytes; segment.bytes is " + config.segmentBytes());
        }
        return new ValidBatch(batch, maxTimestamp);
    }

    public static ValidBatch of(TxnMarker marker, long nowMs) {
        EndTransactionMarker end = new EndTransactionMarker(
                marker.commit() ? ControlRecordType.COMMIT : ControlRecordType.ABORT, marker.coordinatorEpoch());
        return new ValidBatch(
                MemoryRecords.withEndTransactionMarker(nowMs, marker.producerId(), marker.producerEpoch(), end)
                        .buffer()
                        .slice(),
                nowMs);
    }

    public boolean isTransactional() {
        return (bytes.getShort(Batch.ATTRIBUTES) & Batch.TRANSACTIONAL_FLAG) != 0;
    }

    public int sizeBytes() {
        return bytes.limit();
    }

    public int lastOffsetDelta() {
        return bytes.getInt(Batch.LAST_OFFSET_DELTA);
    }

    /** Negative if the producer is not idempotent. */
    public long producerId() {
        return bytes.getLong(Batch.PRODUCER_ID);
    }

    public short producerEpoch() {
        return bytes.getShort(Batch.PRODUCER_EPOCH);
    }

    public int baseSequence() {
        return bytes.getInt(Batch.BASE_SEQUENCE);
    }

    /** Fills in what the leader decides. The checksum leaves out offset and epoch, so it seldom has to be redone. */
    public void stamp(long baseOffset, int leaderEpoch, TimestampType timestampType, long nowMs) {
        long storedMaxTimestamp = timestampType == TimestampType.LOG_APPEND_TIME ? nowMs : maxTimestamp;
        bytes.putLong(Batch.BASE_OFFSET, baseOffset).putInt(Batch.LEADER_EPOCH, leaderEpoch);
        short sent = bytes.getShort(Batch.ATTRIBUTES);
        int attributes = sent & ~(Batch.LOG_APPEND_TIME_FLAG | Batch.DELETE_HORIZON_FLAG);
        if (timestampType == TimestampType.LOG_APPEND_TIME) {
            attributes |= Batch.LOG_APPEND_TIME_FLAG;
        }
        if (attributes != sent || bytes.getLong(Batch.MAX_TIMESTAMP) != storedMaxTimestamp) {
            bytes.putShort(Batch.ATTRIBUTES, (short) attributes).putLong(Batch.MAX_TIMESTAMP, storedMaxTimestamp);
            bytes.putInt(Batch.CHECKSUM, Batch.checksum(bytes));
        }
    }

    private static void checkFrame(ByteBuffer batch, TopicConfig config) throws BadBatchException {
        long sizeBytes = batch.getInt(Batch.LENGTH) + (long) Batch.PREFIX_BYTES;
        if (sizeBytes < Batch.HEADER_BYTES) {
            throw new BadBatchException(
                    Errors.CORRUPT_MESSAGE, "The batch announces " + sizeBytes + " bytes, which is less than a header");
        }
        if (sizeBytes != batch.limit()) {
            throw BadBatchException.invalid("The batch announces " + sizeBytes + " bytes and " + batch.limit()
                    + " were sent; a partition takes exactly one batch per request");
        }
        if (sizeBytes > config.maxMessageBytes()) {
            throw new BadBatchException(
                    Errors.MESSAGE_TOO_LARGE,
                    "The batch takes " + sizeBytes + " bytes; max.message.bytes is " + config.maxMessageBytes());
        }
        if (batch.getInt(Batch.CHECKSUM) != Batch.checksum(batch)) {
            throw new BadBatchException(Errors.CORRUPT_MESSAGE, "The batch's checksum does not match its bytes")
                    .because(Flaw.CHECKSUM);
        }
    }

    private static void checkHeader(ByteBuffer batch, TopicConfig config) throws BadBatchException {
        int count = batch.getInt(Batch.RECORD_COUNT);
        int lastOffsetDelta = batch.getInt(Batch.LAST_OFFSET_DELTA);
        short attributes = batch.getShort(Batch.ATTRIBUTES);
        if (batch.getLong(Batch.BASE_OFFSET) != 0) {
            throw BadBatchException.invalid("The base offset is " + batch.getLong(Batch.BASE_OFFSET) + "; it must be 0")
                    .because(Flaw.OFFSET_OR_SEQUENCE);
        }
        if (count < 1 || lastOffsetDelta != count - 1) {
            throw BadBatchException.invalid("The batch counts " + count + " records and has the last offset delta "
                            + lastOffsetDelta + "; it needs a record or more, and a delta of one less than the count")
                    .because(Flaw.OFFSET_OR_SEQUENCE);
        }
        if ((attributes & Batch.CONTROL_FLAG) != 0) {
            throw BadBatchException.invalid("Only a broker may write a control batch");
        }
        if ((attributes & Batch.TRANSACTIONAL_FLAG) != 0 && batch.getLong(Batch.PRODUCER_ID) < 0) {
            throw BadBatchException.invalid("A transactional batch needs a producer id");
        }
        if (batch.getLong(Batch.PRODUCER_ID) >= 0
                && (batch.getInt(Batch.BASE_SEQUENCE) < 0 || batch.getShort(Batch.PRODUCER_EPOCH) < 0)) {
            throw BadBatchException.invalid("A batch with a producer id needs an epoch and a sequence of 0 or more")
                    .because(Flaw.OFFSET_OR_SEQUENCE);
        }
        if ((attributes & Batch.LOG_APPEND_TIME_FLAG) != 0
                && config.messageTimestampType() == TimestampType.LOG_APPEND_TIME) {
            throw new BadBatchException(Errors.INVALID_TIMESTAMP, "Only a broker may mark a batch as LogAppendTime");
        }
    }

    private static ByteBuffer recompress(ByteBuffer batch, CompressionType codec, TopicConfig config)
            throws BadBatchException {
        try (Payload records = Payload.of(batch, ALLOWED);
                BatchWriter writer = new BatchWriter(codec, config)) {
            records.copyRest(writer::write);
            return writer.finish(batch);
        }
    }

    private static boolean isBeforeZstd(AppendOrigin origin) {
        return origin == AppendOrigin.MESSAGE_SET_CLIENT || origin == AppendOrigin.PRE_ZSTD_CLIENT;
    }

    private static void requireBlocking(Blocking blocking) {
        if (blocking == FORBIDDEN) {
            throw new HeavyWorkException();
        }
    }
}
