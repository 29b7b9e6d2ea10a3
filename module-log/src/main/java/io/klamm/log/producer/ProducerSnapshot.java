package io.klamm.log.producer;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * Kafka's snapshot of producer state. Kafka writes one entry for each producer, its last batch. This writes one for each
 * remembered batch, oldest first, so that every retry is recognised after a restart; Kafka reads that as the last.
 */
public final class ProducerSnapshot {
    private static final short VERSION = 1;
    private static final int CHECKSUM = 2;
    private static final int COUNT = 6;
    private static final int HEADER_BYTES = 10;
    private static final int ENTRY_BYTES = 46;
    private static final int MAX_BYTES = 1 << 30;

    /** One batch of a producer, as it is stored. {@code lastOffset} is -1 for a producer of which none is remembered. */
    public record Entry(
            long producerId,
            short epoch,
            int lastSequence,
            long lastOffset,
            int offsetDelta,
            long appendedMs,
            int coordinatorEpoch,
            long transactionFirstOffset) {}

    private ProducerSnapshot() {}

    public static ByteBuffer format(Producers producers) {
        int count = producers.byId().values().stream()
                .mapToInt(producer -> Math.max(1, producer.batches.size()))
                .sum();
        ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + count * ENTRY_BYTES);
        bytes.putShort(VERSION).putInt(0).putInt(count);
        producers.byId().forEach((id, producer) -> {
            if (producer.batches.isEmpty()) {
                put(bytes, id, producer, new Producer.Written(-1, -1, 0, producer.lastSeenMs));
            }
            producer.batches.forEach(batch -> put(bytes, id, producer, batch));
        });
        bytes.flip();
        return bytes.putInt(CHECKSUM, checksum(bytes));
    }

    /** Adds the file's producers to {@code producers}, unless it is garbled. */
    public static boolean load(Path file, Producers producers) throws IOException {
        return scan(file, entry -> {
            Producer producer = producers.see(entry.producerId(), entry.epoch(), entry.appendedMs());
            if (entry.lastOffset() >= 0) {
                producer.remember(new Producer.Written(
                        entry.lastSequence(), entry.lastOffset(), entry.offsetDelta(), entry.appendedMs()));
            }
            producer.coordinatorEpoch = entry.coordinatorEpoch();
            producers.open(producer, entry.transactionFirstOffset());
        });
    }

    /** Passes on the file's entries, unless it is garbled. */
    public static boolean scan(Path file, Consumer<Entry> visitor) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.size(file) > MAX_BYTES ? new byte[0] : Files.readAllBytes(file));
        if (bytes.limit() < HEADER_BYTES
                || bytes.getShort() != VERSION
                || bytes.getInt() != checksum(bytes)
                || (long) bytes.getInt() * ENTRY_BYTES != bytes.remaining()) {
            return false;
        }
        while (bytes.hasRemaining()) {
            visitor.accept(new Entry(
                    bytes.getLong(),
                    bytes.getShort(),
                    bytes.getInt(),
                    bytes.getLong(),
                    bytes.getInt(),
                    bytes.getLong(),
                    bytes.getInt(),
                    bytes.getLong()));
        }
        return true;
    }

    private static void put(ByteBuffer bytes, long id, Producer producer, Producer.Written batch) {
        bytes.putLong(id).putShort(producer.epoch);
        bytes.putInt(batch.lastSequence()).putLong(batch.lastOffset()).putInt(batch.offsetDelta());
        bytes.putLong(batch.appendedMs()).putInt(producer.coordinatorEpoch).putLong(producer.transactionFirstOffset);
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.slice(COUNT, bytes.limit() - COUNT));
        return (int) checksum.getValue();
    }
}
