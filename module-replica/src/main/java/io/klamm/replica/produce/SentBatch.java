package io.klamm.replica.produce;

import java.nio.ByteBuffer;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.jspecify.annotations.Nullable;

/** What a batch says of its producer before a log has checked it. A log takes one batch at a time, so this is the first. */
record SentBatch(ByteBuffer bytes) {
    private static final int MAGIC_AT = 16;
    private static final int ATTRIBUTES_AT = 21;
    private static final int LAST_OFFSET_DELTA_AT = 23;
    private static final int PRODUCER_ID_AT = 43;
    private static final int PRODUCER_EPOCH_AT = 51;
    private static final int BASE_SEQUENCE_AT = 53;

    private static final int TRANSACTIONAL_BIT = 0x10;

    /** Null unless the records begin with these fields in the format of magic 2. */
    static @Nullable SentBatch in(PartitionProduceData data) {
        if (!(data.records() instanceof MemoryRecords records)) {
            return null;
        }
        ByteBuffer bytes = records.buffer();
        return bytes.remaining() >= BASE_SEQUENCE_AT + Integer.BYTES
                        && bytes.get(bytes.position() + MAGIC_AT) == RecordBatch.MAGIC_VALUE_V2
                ? new SentBatch(bytes)
                : null;
    }

    boolean isTransactional() {
        return (bytes.getShort(bytes.position() + ATTRIBUTES_AT) & TRANSACTIONAL_BIT) != 0;
    }

    /** Negative if the producer is not idempotent. */
    long producerId() {
        return bytes.getLong(bytes.position() + PRODUCER_ID_AT);
    }

    short producerEpoch() {
        return bytes.getShort(bytes.position() + PRODUCER_EPOCH_AT);
    }

    int baseSequence() {
        return bytes.getInt(bytes.position() + BASE_SEQUENCE_AT);
    }

    /** The base sequence of the producer's next batch. Sequences wrap to 0. */
    int nextSequence() {
        return (baseSequence() + bytes.getInt(bytes.position() + LAST_OFFSET_DELTA_AT) + 1) & Integer.MAX_VALUE;
    }
}
