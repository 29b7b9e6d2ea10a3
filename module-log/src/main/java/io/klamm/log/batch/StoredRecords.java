package io.klamm.log.batch;

import static io.klamm.log.Blocking.ALLOWED;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;

/** Looks inside a batch of any magic that was read back from a segment, and that spans its buffer from 0 to the limit. */
public final class StoredRecords {
    /** Hears of each record in turn. */
    public interface Visitor {
        /** False to hear of no more. */
        boolean visit(long offset, long timestamp);
    }

    /** The end of a transaction. */
    public record Marker(boolean committed, int coordinatorEpoch) {}

    private StoredRecords() {}

    public static void visit(ByteBuffer batch, Visitor visitor) throws BadBatchException {
        if (batch.get(Batch.MAGIC) < Batch.CURRENT_MAGIC) {
            visitMessages(batch, visitor);
            return;
        }
        boolean stamped = (batch.getShort(Batch.ATTRIBUTES) & Batch.LOG_APPEND_TIME_FLAG) != 0;
        try (Payload records = Payload.of(batch, ALLOWED)) {
            for (int left = batch.getInt(Batch.RECORD_COUNT); left > 0; left--) {
                int sizeBytes = records.readVarint();
                long end = records.position() + sizeBytes;
                records.readByte();
                long created = batch.getLong(Batch.FIRST_TIMESTAMP) + records.readVarlong();
                long offset = batch.getLong(Batch.BASE_OFFSET) + records.readVarint();
                if (!visitor.visit(offset, stamped ? batch.getLong(Batch.MAX_TIMESTAMP) : created)) {
                    return;
                }
                records.skip((int) Math.max(0, end - records.position()));
            }
        }
    }

    /** What a control batch says; nothing if compaction has emptied it, or it does not end a transaction. */
    public static Optional<Marker> marker(ByteBuffer batch) throws BadBatchException {
        if (batch.getInt(Batch.RECORD_COUNT) == 0) {
            return Optional.empty();
        }
        try (Payload record = Payload.of(batch, ALLOWED)) {
            record.readVarint();
            record.readByte();
            record.readVarlong();
            record.readVarint();
            // The key is a version and a type; the value, a version and the coordinator's epoch.
            int keyBytes = record.readVarint();
            int type = (short) record.readFixed(2 * Short.BYTES);
            if (type != 0 && type != 1) {
                return Optional.empty();
            }
            record.skip(Math.max(0, keyBytes - 2 * Short.BYTES));
            record.readVarint();
            return Optional.of(new Marker(type == 1, (int) record.readFixed(Short.BYTES + Integer.BYTES)));
        }
    }

    /** Only a Kafka broker, which checked them, can have stored these, so the clients' reader is safe to use. */
    private static void visitMessages(ByteBuffer messages, Visitor visitor) throws BadBatchException {
        try {
            for (Record record : MemoryRecords.readableRecords(messages.slice()).records()) {
                if (!visitor.visit(record.offset(), record.timestamp())) {
                    return;
                }
            }
        } catch (KafkaException | IllegalArgumentException e) {
            throw BadBatchException.invalid("A message set is unreadable: " + e.getMessage());
        }
    }
}
