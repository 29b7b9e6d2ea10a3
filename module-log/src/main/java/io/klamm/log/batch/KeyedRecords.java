package io.klamm.log.batch;

import io.klamm.config.TopicConfig;
import io.klamm.log.Blocking;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.RecordBatch;

/** What compaction does with a stored batch, which spans its buffer from 0 to the limit. */
public final class KeyedRecords {
    public static final long NO_HORIZON = -1;

    /** Hears of each record in turn, after the sink has had its key. */
    public interface Visitor {
        void visit(int index, long offset, boolean hasKey, boolean tombstone) throws IOException;
    }

    private KeyedRecords() {}

    /** The batch itself, or messages of magic 0 or 1 as one batch of magic 2 with the same offsets. */
    public static ByteBuffer inCurrentFormat(ByteBuffer stored) throws BadBatchException {
        if (stored.get(Batch.MAGIC) == Batch.CURRENT_MAGIC) {
            return stored;
        }
        try {
            RecordBatch messages = MemoryRecords.readableRecords(stored.slice())
                    .batches()
                    .iterator()
                    .next();
            boolean stamped = messages.timestampType() == TimestampType.LOG_APPEND_TIME;
            try (MemoryRecordsBuilder batch = MemoryRecords.builder(
                    ByteBuffer.allocate(stored.limit() + Batch.HEADER_BYTES),
                    Batch.CURRENT_MAGIC,
                    Compression.of(messages.compressionType()).build(),
                    stamped ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME,
                    messages.baseOffset(),
                    stamped ? messages.maxTimestamp() : Batch.NO_TIMESTAMP)) {
                messages.forEach(message ->
                        batch.appendWithOffset(message.offset(), message.timestamp(), message.key(), message.value()));
                return batch.build().buffer().slice();
            }
        } catch (KafkaException | IllegalArgumentException e) {
            throw BadBatchException.invalid("A message set is unreadable: " + e.getMessage());
        }
    }

    public static void visit(ByteBuffer batch, Payload.Sink keys, Visitor visitor)
            throws BadBatchException, IOException {
        long baseOffset = batch.getLong(Batch.BASE_OFFSET);
        int count = batch.getInt(Batch.RECORD_COUNT);
        if (count == 0) {
            return;
        }
        try (Payload records = Payload.of(batch, Blocking.ALLOWED)) {
            for (int index = 0; index < count; index++) {
                int sizeBytes = records.readVarint();
                long end = records.position() + sizeBytes;
                records.readByte();
                records.readVarlong();
                long offset = baseOffset + records.readVarint();
                int keyBytes = records.readVarint();
                records.copy(Math.max(0, keyBytes), keys);
                visitor.visit(index, offset, keyBytes >= 0, records.readVarint() < 0);
                records.skip((int) Math.max(0, end - records.position()));
            }
        }
    }

    /** The time from which the batch's tombstones may go, or {@link #NO_HORIZON}. */
    public static long horizonOf(ByteBuffer batch) {
        boolean set = (batch.getShort(Batch.ATTRIBUTES) & Batch.DELETE_HORIZON_FLAG) != 0;
        return set ? batch.getLong(Batch.FIRST_TIMESTAMP) : NO_HORIZON;
    }

    /**
     * The batch with only the records at the indexes {@code kept}. It still spans the same offsets and sequences.
     *
     * @param horizonMs takes the place of the first timestamp, unless it is {@link #NO_HORIZON}
     */
    public static ByteBuffer retain(ByteBuffer batch, BitSet kept, long horizonMs, TopicConfig config)
            throws BadBatchException {
        ByteBuffer header = ByteBuffer.allocate(Batch.HEADER_BYTES).put(0, batch, 0, Batch.HEADER_BYTES);
        int attributes = header.getShort(Batch.ATTRIBUTES) & ~Batch.DELETE_HORIZON_FLAG;
        if (horizonMs != NO_HORIZON) {
            attributes |= Batch.DELETE_HORIZON_FLAG;
            header.putLong(Batch.FIRST_TIMESTAMP, horizonMs);
        }
        header.putShort(Batch.ATTRIBUTES, (short) attributes).putInt(Batch.RECORD_COUNT, kept.cardinality());
        CompressionType codec = kept.isEmpty() ? CompressionType.NONE : Payload.codec(attributes);
        try (BatchWriter writer = new BatchWriter(codec, config, Integer.MAX_VALUE)) {
            if (!kept.isEmpty()) {
                long largest = copy(batch, kept, header.getLong(Batch.FIRST_TIMESTAMP), writer);
                if ((attributes & Batch.LOG_APPEND_TIME_FLAG) == 0) {
                    header.putLong(Batch.MAX_TIMESTAMP, largest);
                }
            }
            return writer.finish(header);
        }
    }

    /** Returns the largest timestamp among the records that it copied. */
    private static long copy(ByteBuffer batch, BitSet kept, long firstTimestamp, BatchWriter writer)
            throws BadBatchException {
        long largest = Batch.NO_TIMESTAMP;
        try (Payload records = Payload.of(batch, Blocking.ALLOWED)) {
            for (int index = 0; index < kept.length(); index++) {
                int sizeBytes = records.readVarint();
                if (!kept.get(index)) {
                    records.skip(sizeBytes);
                    continue;
                }
                long end = records.position() + sizeBytes;
                records.readByte();
                long timestamp = batch.getLong(Batch.FIRST_TIMESTAMP) + records.readVarlong();
                int restBytes = (int) (end - records.position());
                writer.writeVarlong(1L + BatchWriter.varlongBytes(timestamp - firstTimestamp) + restBytes);
                // A record's attribute byte is unused.
                writer.writeVarlong(0);
                writer.writeVarlong(timestamp - firstTimestamp);
                records.copy(restBytes, writer::write);
                largest = Math.max(largest, timestamp);
            }
        }
        return largest;
    }
}
