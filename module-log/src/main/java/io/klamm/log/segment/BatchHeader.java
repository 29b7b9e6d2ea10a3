package io.klamm.log.segment;

import io.klamm.log.batch.Batch;
import io.klamm.log.batch.Message;
import java.nio.ByteBuffer;

/**
 * What the first bytes of a stored batch say. A message of magic 0 or 1 tells only its last offset, which stands for
 * its base offset too.
 */
public record BatchHeader(
        int position,
        int sizeBytes,
        byte magic,
        long baseOffset,
        long lastOffset,
        long maxTimestamp,
        int leaderEpoch,
        int attributes,
        long producerId,
        short producerEpoch,
        int baseSequence,
        int recordCount) {

    /** Reads the header at index {@code at} of {@code bytes}, of a batch that lies at {@code position} of its file. */
    public static BatchHeader read(ByteBuffer bytes, int at, int position) {
        long offset = bytes.getLong(at + Batch.BASE_OFFSET);
        int sizeBytes = bytes.getInt(at + Batch.LENGTH) + Batch.PREFIX_BYTES;
        byte magic = bytes.get(at + Batch.MAGIC);
        if (magic < Batch.CURRENT_MAGIC) {
            long timestamp = magic == 0 ? Batch.NO_TIMESTAMP : bytes.getLong(at + Message.TIMESTAMP);
            return new BatchHeader(position, sizeBytes, magic, offset, offset, timestamp, -1, 0, -1, (short) -1, -1, 1);
        }
        return new BatchHeader(
                position,
                sizeBytes,
                magic,
                offset,
                offset + bytes.getInt(at + Batch.LAST_OFFSET_DELTA),
                bytes.getLong(at + Batch.MAX_TIMESTAMP),
                bytes.getInt(at + Batch.LEADER_EPOCH),
                bytes.getShort(at + Batch.ATTRIBUTES),
                bytes.getLong(at + Batch.PRODUCER_ID),
                bytes.getShort(at + Batch.PRODUCER_EPOCH),
                bytes.getInt(at + Batch.BASE_SEQUENCE),
                bytes.getInt(at + Batch.RECORD_COUNT));
    }

    public int endPosition() {
        return position + sizeBytes;
    }

    public boolean has(int flag) {
        return (attributes & flag) != 0;
    }
}
