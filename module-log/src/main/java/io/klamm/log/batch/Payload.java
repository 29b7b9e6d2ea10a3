package io.klamm.log.batch;

import static io.klamm.log.Blocking.FORBIDDEN;

import io.klamm.log.Blocking;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the bytes behind a batch's header in order, in place or as they are decompressed, and allocates nothing as it
 * goes. One thread uses it.
 */
public final class Payload implements AutoCloseable {
    /** What a batch may expand to. */
    public static final int MAX_EXPANDED_BYTES = 128 << 20;

    /** An event loop decompresses at most this much input into at most this much output. */
    private static final int MAX_LOOP_COMPRESSED_BYTES = 64 << 10;

    private static final int MAX_LOOP_EXPANDED_BYTES = 512 << 10;

    /** So many records, of at most this size on average, repay a copy to the heap. */
    private static final int FEWEST_DENSE_RECORDS = 8;

    private static final int LARGEST_DENSE_RECORD_BYTES = 1 << 10;

    /** Takes a run of bytes, from the buffer's position to its limit. */
    public interface Sink {
        void accept(ByteBuffer bytes) throws BadBatchException;
    }

    private final @Nullable Chunks chunks;
    private final Blocking blocking;
    private ByteBuffer window;
    private int at;
    private int limit;
    /** The count of bytes before the window's index 0. */
    private long origin;

    private boolean ended;

    private Payload(ByteBuffer window, int at, int limit, @Nullable Chunks chunks, Blocking blocking) {
        this.window = window;
        this.at = at;
        this.limit = limit;
        this.chunks = chunks;
        this.blocking = blocking;
        origin = -at;
    }

    /** The records of {@code batch}, which has magic 2 and spans from 0 to its limit. */
    public static Payload of(ByteBuffer batch, Blocking blocking) throws BadBatchException {
        CompressionType codec = codec(batch.getShort(Batch.ATTRIBUTES));
        return of(batch, Batch.HEADER_BYTES, batch.limit(), codec, Batch.CURRENT_MAGIC, blocking);
    }

    /** Like {@link #of(ByteBuffer, Blocking)}, but the {@link #window} of many small records is always on the heap. */
    static Payload onHeapIfDense(ByteBuffer batch, Blocking blocking) throws BadBatchException {
        int count = batch.getInt(Batch.RECORD_COUNT);
        if (count < FEWEST_DENSE_RECORDS
                || batch.hasArray()
                || batch.limit() > Math.min(MAX_EXPANDED_BYTES, (long) count * LARGEST_DENSE_RECORD_BYTES)
                || codec(batch.getShort(Batch.ATTRIBUTES)) != CompressionType.NONE) {
            return of(batch, blocking);
        }
        ByteBuffer records = batch.slice(Batch.HEADER_BYTES, batch.limit() - Batch.HEADER_BYTES);
        // Nothing expands, so the limits for an event loop do not apply.
        return new Payload(batch, 0, 0, new CopiedChunks(records), Blocking.ALLOWED);
    }

    static Payload of(ByteBuffer bytes, int from, int to, CompressionType codec, int magic, Blocking blocking)
            throws BadBatchException {
        if (codec == CompressionType.NONE) {
            return new Payload(bytes, from, to, null, blocking);
        }
        if (blocking == FORBIDDEN && to - from > MAX_LOOP_COMPRESSED_BYTES) {
            throw new HeavyWorkException();
        }
        ByteBuffer compressed = bytes.slice(from, to - from);
        Chunks chunks = switch (codec) {
            case GZIP -> StreamChunks.gzip(compressed, blocking);
            case SNAPPY -> new SnappyChunks(compressed, blocking);
            case LZ4 -> new Lz4Chunks(compressed, magic == 0, blocking);
            default -> StreamChunks.zstd(compressed, blocking);
        };
        return new Payload(bytes, 0, 0, chunks, blocking);
    }

    public static CompressionType codec(int attributes) throws BadBatchException {
        int id = attributes & Batch.CODEC_MASK;
        if (id > CompressionType.ZSTD.id) {
            throw new BadBatchException(
                    Errors.UNSUPPORTED_COMPRESSION_TYPE, "The batch names codec " + id + "; codecs run from 0 to 4");
        }
        return CompressionType.forId(id);
    }

    /** How many bytes have been read. */
    public long position() {
        return origin + at;
    }

    /** The bytes that are in memory now. Those from {@link #windowIndex} to {@link #windowLimit} are unread. */
    ByteBuffer window() {
        return window;
    }

    int windowIndex() {
        return at;
    }

    int windowLimit() {
        return limit;
    }

    public boolean hasMore() throws BadBatchException {
        return at < limit || refill();
    }

    public byte readByte() throws BadBatchException {
        if (at == limit && !refill()) {
            throw cutShort();
        }
        return window.get(at++);
    }

    /** A big-endian number of {@code sizeBytes} bytes; cast it to get its sign. */
    public long readFixed(int sizeBytes) throws BadBatchException {
        long value = 0;
        for (int i = 0; i < sizeBytes; i++) {
            value = value << 8 | (readByte() & 0xFF);
        }
        return value;
    }

    public int readVarint() throws BadBatchException {
        int part = readByte();
        int zigzag = part & 0x7F;
        for (int shift = 7; part < 0; shift += 7) {
            if (shift > 28) {
                throw BadBatchException.invalid("A record has a varint of more than 5 bytes");
            }
            part = readByte();
            zigzag |= (part & 0x7F) << shift;
        }
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public long readVarlong() throws BadBatchException {
        long part = readByte();
        long zigzag = part & 0x7F;
        for (int shift = 7; part < 0; shift += 7) {
            if (shift > 63) {
                throw BadBatchException.invalid("A record has a varlong of more than 10 bytes");
            }
            part = readByte();
            zigzag |= (part & 0x7F) << shift;
        }
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** Refuses, before any work is done for them, further bytes that would exceed what a batch may expand to. */
    public void expect(int sizeBytes) throws BadBatchException {
        if (chunks != null && !(chunks instanceof CopiedChunks) && position() + sizeBytes > MAX_EXPANDED_BYTES) {
            throw tooLarge();
        }
    }

    public void skip(int sizeBytes) throws BadBatchException {
        int left = sizeBytes;
        while (left > limit - at) {
            left -= limit - at;
            at = limit;
            if (!refill()) {
                throw cutShort();
            }
        }
        at += left;
    }

    /** Hands the next {@code sizeBytes} to {@code sink}, in one run or several. */
    public void copy(int sizeBytes, Sink sink) throws BadBatchException {
        for (int left = sizeBytes; left > 0; ) {
            if (!hasMore()) {
                throw cutShort();
            }
            int runBytes = Math.min(left, limit - at);
            sink.accept(window.slice(at, runBytes));
            at += runBytes;
            left -= runBytes;
        }
    }

    public void copyRest(Sink sink) throws BadBatchException {
        while (hasMore()) {
            copy(limit - at, sink);
        }
    }

    @Override
    public void close() {
        if (chunks != null) {
            chunks.close();
        }
    }

    static BadBatchException tooLarge() {
        return new BadBatchException(
                Errors.MESSAGE_TOO_LARGE,
                "The batch expands to more than the limit of " + MAX_EXPANDED_BYTES + " bytes");
    }

    private boolean refill() throws BadBatchException {
        while (at == limit) {
            ByteBuffer next = chunks == null || ended ? null : chunks.next();
            if (next == null) {
                ended = true;
                return false;
            }
            origin += limit;
            window = next;
            at = 0;
            limit = next.limit();
            if (origin + limit > MAX_EXPANDED_BYTES) {
                throw tooLarge();
            }
            if (blocking == FORBIDDEN && origin + limit > MAX_LOOP_EXPANDED_BYTES) {
                throw new HeavyWorkException();
            }
        }
        return true;
    }

    private static BadBatchException cutShort() {
        return BadBatchException.invalid("The batch ends before the records that it announces do");
    }
}
