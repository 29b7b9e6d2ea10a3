package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static io.klamm.benchmarks.load.Wire.putVarint;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Record batches of log-like text: many different ones, so that neither a cache nor a branch predictor learns them. */
public final class Batches {
    public static final int VALUE_BYTES = 100;

    // Positions in a batch of magic 2. The load relies on no code of a broker that it measures.
    static final int LENGTH = 8;
    static final int LEADER_EPOCH = 12;
    static final int MAGIC = 16;
    static final int CRC = 17;
    static final int ATTRIBUTES = 21;
    static final int LAST_DELTA = 23;
    static final int FIRST_TIME = 27;
    static final int MAX_TIME = 35;
    static final int PRODUCER = 43;
    static final int EPOCH = 51;
    static final int SEQUENCE = 53;
    static final int COUNT = 57;
    static final int HEADER_BYTES = 61;

    /** The bytes of a batch that its length leaves out. */
    static final int PREFIX_BYTES = 12;

    /** As many as fill one LZ4 block. */
    private static final int MAX_RECORDS = 580;

    private static final int VARIANTS = 61;
    private static final List<String> EVENTS =
            List.of("view", "click", "search", "add-to-cart", "checkout", "login", "logout");
    private static final Map<Kind, List<byte[]>> MADE = new ConcurrentHashMap<>();

    /** How many records a batch has, and whether they are compressed. */
    public record Kind(int records, boolean lz4) {
        public static final Kind SINGLE = new Kind(1, false);

        /** 16 KiB, the stock producer's batch size. */
        public static final Kind FULL = new Kind(148, false);

        /** About 16 KiB once packed. */
        public static final Kind FULL_LZ4 = new Kind(400, true);
    }

    private Batches() {}

    /** The same ones in every run. They are shared, so stamp a copy. */
    public static List<byte[]> of(Kind kind) {
        checkState(kind.records() >= 1 && kind.records() <= MAX_RECORDS, "%s needs 1 to %s records", kind, MAX_RECORDS);
        return MADE.computeIfAbsent(kind, key -> {
            Random random = new Random(kind.records());
            return Stream.generate(() -> batch(kind, random)).limit(VARIANTS).toList();
        });
    }

    /** Fills in the time, the producer and the checksum of the batch at {@code at}, and returns the checksum. */
    public static int stamp(ByteBuffer out, int at, int sizeBytes, long producerId, short epoch, int sequence) {
        long nowMs = System.currentTimeMillis();
        out.putLong(at + FIRST_TIME, nowMs).putLong(at + MAX_TIME, nowMs);
        out.putLong(at + PRODUCER, producerId).putShort(at + EPOCH, epoch).putInt(at + SEQUENCE, sequence);
        int checksum = checksum(out, at, sizeBytes);
        out.putInt(at + CRC, checksum);
        return checksum;
    }

    /** For a producer that is not idempotent. */
    static int stampAnonymously(byte[] batch) {
        return stamp(ByteBuffer.wrap(batch), 0, batch.length, -1, (short) -1, -1);
    }

    static int checksum(ByteBuffer buffer, int at, int sizeBytes) {
        CRC32C crc = new CRC32C();
        crc.update(buffer.slice(at + ATTRIBUTES, sizeBytes - ATTRIBUTES));
        return (int) crc.getValue();
    }

    private static byte[] batch(Kind kind, Random random) {
        ByteBuffer body = ByteBuffer.allocate(1 << 16);
        ByteBuffer record = ByteBuffer.allocate(2 * VALUE_BYTES);
        // A record's varints are zigzag-encoded: n is written as 2n, and the -1 of a missing key as 1.
        for (int i = 0; i < kind.records(); i++) {
            putVarint(record.clear().putShort((short) 0), 2 * i).put((byte) 1);
            putVarint(record, 2 * VALUE_BYTES)
                    .put(value(random), 0, VALUE_BYTES)
                    .put((byte) 0)
                    .flip();
            putVarint(body, 2 * record.limit()).put(record);
        }
        byte[] plain = Arrays.copyOf(body.array(), body.position());
        byte[] payload = kind.lz4() ? Lz4Frame.of(plain) : plain;
        return ByteBuffer.allocate(HEADER_BYTES + payload.length)
                .putInt(LENGTH, HEADER_BYTES + payload.length - PREFIX_BYTES)
                .putInt(LEADER_EPOCH, -1)
                .put(MAGIC, (byte) 2)
                .putShort(ATTRIBUTES, (short) (kind.lz4() ? 3 : 0))
                .putInt(LAST_DELTA, kind.records() - 1)
                .putInt(COUNT, kind.records())
                .put(HEADER_BYTES, payload)
                .array();
    }

    /** At least {@link #VALUE_BYTES} long. */
    private static byte[] value(Random random) {
        return String.format(
                        Locale.ROOT,
                        "{\"user\":%d,\"event\":\"%s\",\"item\":%d,\"ms\":%d,\"trace\":\"%012x\"}%100s",
                        random.nextInt(1_000_000),
                        EVENTS.get(random.nextInt(EVENTS.size())),
                        random.nextInt(50_000),
                        random.nextInt(900),
                        random.nextLong() >>> 16,
                        "")
                .getBytes(StandardCharsets.US_ASCII);
    }
}
