package io.klamm.log.segment;

import io.klamm.log.batch.Batch;
import io.klamm.log.batch.Message;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.SharedFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * Walks the batches of a segment's file, and trusts no length in it. One thread uses it, and has the file retained
 * until it closes the scanner.
 */
public final class BatchScanner implements AutoCloseable {
    /** For a walk that skips the records. */
    public static final int HEADERS_WINDOW_BYTES = 16 << 10;

    private final SharedFile file;
    private final long baseOffset;
    private final int limit;
    private final ByteBuffer window;
    private int windowStart;
    private int position;
    private long lowestOffset;

    BatchScanner(SharedFile file, long baseOffset, int from, int limit, int windowBytes) throws IOException {
        this.file = file;
        this.baseOffset = baseOffset;
        this.limit = limit;
        position = from;
        lowestOffset = baseOffset;
        window = ByteBuffer.allocate(Math.max(Batch.HEADER_BYTES, Math.min(windowBytes, limit - from)))
                .limit(0);
        if (!file.retain()) {
            throw new ClosedChannelException();
        }
    }

    /**
     * The next batch, or null at the end.
     *
     * @throws DamagedDataException if what comes next cannot be a batch of this segment
     */
    public @Nullable BatchHeader next() throws IOException {
        int left = limit - position;
        if (left <= 0) {
            return null;
        }
        if (left <= Batch.MAGIC) {
            throw damage(position, "the file ends inside a batch's header");
        }
        int at = bring(position, Math.min(left, Batch.HEADER_BYTES));
        byte magic = window.get(at + Batch.MAGIC);
        long sizeBytes = window.getInt(at + Batch.LENGTH) + (long) Batch.PREFIX_BYTES;
        if (!Batch.canBe(magic, sizeBytes)) {
            throw damage(position, "no batch begins there");
        }
        if (sizeBytes > left) {
            throw damage(position, "the file ends inside a batch");
        }
        BatchHeader header = BatchHeader.read(window, at, position);
        if (header.baseOffset() < lowestOffset
                || header.lastOffset() < header.baseOffset()
                || header.lastOffset() - baseOffset > Integer.MAX_VALUE) {
            throw damage(position, "a batch's offsets are out of order");
        }
        lowestOffset = header.lastOffset() + 1;
        position = header.endPosition();
        return header;
    }

    /** Reads all of the batch, a window at a time. */
    public void verify(BatchHeader batch) throws IOException {
        boolean current = batch.magic() == Batch.CURRENT_MAGIC;
        int checksumAt = batch.position() + (current ? Batch.CHECKSUM : Message.CHECKSUM);
        int stored = window.getInt(bring(checksumAt, Integer.BYTES));
        Checksum checksum = current ? new CRC32C() : new CRC32();
        for (int from = checksumAt + Integer.BYTES; from < batch.endPosition(); ) {
            int at = bring(from, 1);
            int runBytes = Math.min(window.limit() - at, batch.endPosition() - from);
            checksum.update(window.array(), at, runBytes);
            from += runBytes;
        }
        if ((int) checksum.getValue() != stored) {
            throw damage(batch.position(), "a batch's checksum does not match its bytes");
        }
    }

    /** The verified batch, from 0 to the limit. It lasts until the next call on this scanner. */
    public ByteBuffer bytes(BatchHeader batch) throws IOException {
        if (batch.sizeBytes() <= window.capacity()) {
            int at = bring(batch.position(), batch.sizeBytes());
            verify(batch);
            return window.slice(at, batch.sizeBytes());
        }
        verify(batch);
        ByteBuffer whole = ByteBuffer.allocate(batch.sizeBytes());
        while (whole.hasRemaining()) {
            int at = bring(batch.position() + whole.position(), 1);
            whole.put(window.array(), at, Math.min(window.limit() - at, whole.remaining()));
        }
        return whole.flip();
    }

    public DamagedDataException damage(int at, String cause) {
        return new DamagedDataException(file.path(), at, cause);
    }

    @Override
    public void close() {
        file.release();
    }

    /** Makes the window hold that range of the file, and returns the index where it begins. */
    private int bring(int from, int sizeBytes) throws IOException {
        if (from < windowStart || from - windowStart + sizeBytes > window.limit()) {
            windowStart = from;
            window.clear().limit(Math.min(window.capacity(), limit - from));
            try {
                file.read(window, from);
            } catch (EOFException e) {
                window.limit(0);
                throw damage(from, "the file is shorter than it was");
            }
        }
        return from - windowStart;
    }
}
