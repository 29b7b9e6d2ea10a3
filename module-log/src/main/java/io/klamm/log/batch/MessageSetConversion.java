package io.klamm.log.batch;

import static io.klamm.log.Blocking.ALLOWED;

import io.klamm.config.TopicConfig;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;

/** Turns a set of {@link Message}s into one batch as it reads them, so that no message is held whole. One thread uses it. */
final class MessageSetConversion {
    private final BatchWriter writer;
    private final CRC32 checksum = new CRC32();
    private int count;
    private long firstTimestamp;
    private long expandedBytes;

    /** A message's fields before its key. {@code restBytes} counts from the key's length to the message's end. */
    private record Head(int checksum, int magic, CompressionType codec, long timestamp, int restBytes) {}

    private MessageSetConversion(BatchWriter writer) {
        this.writer = writer;
    }

    /** @param messages spans from 0 to its limit, and holds at least the first message's attributes */
    static ByteBuffer run(ByteBuffer messages, TopicConfig config) throws BadBatchException {
        CompressionType codec = BatchWriter.storedCodec(codec(messages.get(Message.ATTRIBUTES)), config);
        try (BatchWriter writer = new BatchWriter(codec, config);
                Payload set = Payload.of(messages, 0, messages.limit(), CompressionType.NONE, 0, ALLOWED)) {
            MessageSetConversion conversion = new MessageSetConversion(writer);
            while (set.hasMore()) {
                Head head = conversion.readHead(set);
                if (head.codec() == CompressionType.NONE) {
                    conversion.convert(set, head);
                } else {
                    conversion.unwrap(messages, set, head);
                }
            }
            return writer.finish(conversion.header());
        }
    }

    private Head readHead(Payload set) throws BadBatchException {
        set.skip(Long.BYTES);
        int sizeBytes = (int) set.readFixed(Integer.BYTES);
        int expected = (int) set.readFixed(Integer.BYTES);
        checksum.reset();
        int magic = (int) readChecked(set, 1);
        int restBytes = sizeBytes - (magic == 0 ? 6 : 14);
        if (magic > 1 || sizeBytes < Message.smallestBytes(magic) - Batch.PREFIX_BYTES) {
            throw corrupt("A message has magic " + magic + " and " + sizeBytes + " bytes");
        }
        set.expect(sizeBytes);
        CompressionType codec = codec((int) readChecked(set, 1));
        return new Head(expected, magic, codec, magic == 0 ? Batch.NO_TIMESTAMP : readChecked(set, 8), restBytes);
    }

    private void convert(Payload set, Head head) throws BadBatchException {
        expandedBytes += Message.smallestBytes(head.magic()) + (long) head.restBytes();
        if (expandedBytes > Payload.MAX_EXPANDED_BYTES) {
            throw Payload.tooLarge();
        }
        if (count == 0) {
            firstTimestamp = head.timestamp();
        }
        int keyLength = readKeyLength(set, head);
        int keyBytes = Math.max(0, keyLength);
        int valueBytes = head.restBytes() - 2 * Integer.BYTES - keyBytes;
        long timestampDelta = head.timestamp() - firstTimestamp;
        // The attributes and the header count take a byte each. So does a null value's length, like an empty one's.
        writer.writeVarlong(2L
                + BatchWriter.varlongBytes(timestampDelta)
                + BatchWriter.varlongBytes(count)
                + BatchWriter.varlongBytes(keyLength)
                + keyBytes
                + BatchWriter.varlongBytes(valueBytes)
                + valueBytes);
        writer.writeVarlong(0);
        writer.writeVarlong(timestampDelta);
        writer.writeVarlong(count++);
        writer.writeVarlong(keyLength);
        set.copy(keyBytes, this::checkAndWrite);
        writer.writeVarlong(readValueLength(set, valueBytes));
        set.copy(valueBytes, this::checkAndWrite);
        writer.writeVarlong(0);
        verifyChecksum(head);
    }

    private void unwrap(ByteBuffer messages, Payload set, Head wrapper) throws BadBatchException {
        int keyBytes = Math.max(0, readKeyLength(set, wrapper));
        set.copy(keyBytes, checksum::update);
        int valueBytes = wrapper.restBytes() - 2 * Integer.BYTES - keyBytes;
        readValueLength(set, valueBytes);
        int from = (int) set.position();
        set.copy(valueBytes, checksum::update);
        verifyChecksum(wrapper);
        try (Payload inner = Payload.of(messages, from, from + valueBytes, wrapper.codec(), wrapper.magic(), ALLOWED)) {
            do {
                Head head = readHead(inner);
                if (head.codec() != CompressionType.NONE || head.magic() != wrapper.magic()) {
                    throw BadBatchException.invalid(
                            "A compressed message may hold only uncompressed ones of its magic");
                }
                convert(inner, head);
            } while (inner.hasMore());
        }
    }

    private ByteBuffer header() {
        return ByteBuffer.allocate(Batch.HEADER_BYTES)
                .put(Batch.MAGIC, Batch.CURRENT_MAGIC)
                .putInt(Batch.LAST_OFFSET_DELTA, count - 1)
                .putLong(Batch.FIRST_TIMESTAMP, firstTimestamp)
                .putLong(Batch.PRODUCER_ID, -1)
                .putShort(Batch.PRODUCER_EPOCH, (short) -1)
                .putInt(Batch.BASE_SEQUENCE, -1)
                .putInt(Batch.RECORD_COUNT, count);
    }

    private int readKeyLength(Payload set, Head head) throws BadBatchException {
        int length = (int) readChecked(set, Integer.BYTES);
        if (length < -1 || length > head.restBytes() - 2 * Integer.BYTES) {
            throw corrupt("A message announces a key of " + length + " bytes, which does not fit in it");
        }
        return length;
    }

    private int readValueLength(Payload set, int valueBytes) throws BadBatchException {
        int length = (int) readChecked(set, Integer.BYTES);
        if (length < -1 || Math.max(0, length) != valueBytes) {
            throw corrupt("A message announces a value of " + length + " bytes, and has room for " + valueBytes);
        }
        return length;
    }

    private long readChecked(Payload set, int sizeBytes) throws BadBatchException {
        long value = set.readFixed(sizeBytes);
        for (int i = sizeBytes - 1; i >= 0; i--) {
            checksum.update((int) (value >> (8 * i)));
        }
        return value;
    }

    private void checkAndWrite(ByteBuffer bytes) throws BadBatchException {
        checksum.update(bytes.duplicate());
        writer.write(bytes);
    }

    private void verifyChecksum(Head head) throws BadBatchException {
        if ((int) checksum.getValue() != head.checksum()) {
            throw corrupt("A message's checksum does not match its bytes").because(Flaw.CHECKSUM);
        }
    }

    private static CompressionType codec(int attributes) throws BadBatchException {
        CompressionType codec = Payload.codec(attributes);
        if (codec == CompressionType.ZSTD) {
            throw new BadBatchException(Errors.UNSUPPORTED_COMPRESSION_TYPE, "zstd needs batches of magic 2");
        }
        return codec;
    }

    private static BadBatchException corrupt(String message) {
        return new BadBatchException(Errors.CORRUPT_MESSAGE, message);
    }
}
