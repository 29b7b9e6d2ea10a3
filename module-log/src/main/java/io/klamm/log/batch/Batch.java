package io.klamm.log.batch;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Where a record batch (magic 2) keeps its header fields. The checksum is a CRC-32C of all that follows it.
 *
 * <pre>
 *  0 base offset      17 checksum           35 largest timestamp   57 record count
 *  8 length of rest   21 attributes         43 producer id         61 records
 * 12 leader epoch     23 last offset delta  51 producer epoch
 * 16 magic            27 first timestamp    53 base sequence
 * </pre>
 */
public final class Batch {
    public static final int BASE_OFFSET = 0;
    public static final int LENGTH = 8;
    public static final int LEADER_EPOCH = 12;
    public static final int MAGIC = 16;
    public static final int CHECKSUM = 17;
    public static final int ATTRIBUTES = 21;
    public static final int LAST_OFFSET_DELTA = 23;
    public static final int FIRST_TIMESTAMP = 27;
    public static final int MAX_TIMESTAMP = 35;
    public static final int PRODUCER_ID = 43;
    public static final int PRODUCER_EPOCH = 51;
    public static final int BASE_SEQUENCE = 53;
    public static final int RECORD_COUNT = 57;
    public static final int HEADER_BYTES = 61;

    /** The bytes that the length leaves out: the offset and the length itself. */
    public static final int PREFIX_BYTES = 12;

    public static final byte CURRENT_MAGIC = 2;

    public static final int CODEC_MASK = 0x07;
    public static final int LOG_APPEND_TIME_FLAG = 0x08;
    public static final int TRANSACTIONAL_FLAG = 0x10;
    public static final int CONTROL_FLAG = 0x20;
    public static final int DELETE_HORIZON_FLAG = 0x40;

    public static final long NO_TIMESTAMP = -1;

    private Batch() {}

    /** Whether a batch, or a message of an older format, can have this magic and size. */
    public static boolean canBe(byte magic, long sizeBytes) {
        return magic >= 0
                && magic <= CURRENT_MAGIC
                && sizeBytes >= (magic == CURRENT_MAGIC ? HEADER_BYTES : Message.smallestBytes(magic));
    }

    /** The checksum that {@code batch}, which spans from 0 to its limit, should have. */
    public static int checksum(ByteBuffer batch) {
        CRC32C checksum = new CRC32C();
        checksum.update(batch.position(ATTRIBUTES));
        batch.position(0);
        return (int) checksum.getValue();
    }
}
