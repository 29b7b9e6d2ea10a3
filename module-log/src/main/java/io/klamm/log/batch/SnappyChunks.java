package io.klamm.log.batch;

import io.klamm.log.Blocking;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Snappy in either form that clients send: snappy-java's stream of blocks, or one bare block. */
final class SnappyChunks implements Chunks {
    /** The bytes 0x82, "SNAPPY", 0. Two version numbers follow, and then each block behind its length. */
    private static final long STREAM_MAGIC = 0x82534E4150505900L;

    private static final int STREAM_HEADER_BYTES = 16;
    /** The densest element makes 64 bytes of 3. */
    private static final int MAX_EXPANSION = 22;

    private final ByteBuffer compressed;
    private final boolean stream;
    private final Workspace workspace;

    SnappyChunks(ByteBuffer compressed, Blocking blocking) {
        this.compressed = compressed.slice();
        stream = atStreamHeader();
        workspace = new Workspace(blocking);
    }

    @Override
    public @Nullable ByteBuffer next() throws BadBatchException {
        while (stream && atStreamHeader()) {
            compressed.position(compressed.position() + STREAM_HEADER_BYTES);
        }
        if (!compressed.hasRemaining()) {
            return null;
        }
        int sizeBytes = compressed.remaining();
        if (stream) {
            sizeBytes = sizeBytes < Integer.BYTES ? -1 : compressed.getInt();
        }
        if (sizeBytes <= 0 || sizeBytes > compressed.remaining()) {
            throw broken("a block is cut short");
        }
        int expandedBytes = announcedBytes(sizeBytes);
        // The library reads from an array, so the block goes behind the room for its result.
        ByteBuffer block = workspace.buffer(expandedBytes + sizeBytes);
        int start = block.arrayOffset();
        compressed.get(block.array(), start + expandedBytes, sizeBytes);
        try {
            return block.limit(
                    Snappy.uncompress(block.array(), start + expandedBytes, sizeBytes, block.array(), start));
        } catch (IOException e) {
            throw broken("a block does not decompress");
        }
    }

    @Override
    public void close() {
        workspace.close();
    }

    /** The native code writes as much as the block's leading varint says, so that number must be checked here. */
    private int announcedBytes(int sizeBytes) throws BadBatchException {
        long announced = 0;
        boolean more = true;
        for (int i = 0; more && i < Math.min(5, sizeBytes); i++) {
            byte part = compressed.get(compressed.position() + i);
            announced |= (part & 0x7FL) << (7 * i);
            more = part < 0;
        }
        if (more || announced > (long) sizeBytes * MAX_EXPANSION) {
            throw broken("a block of " + sizeBytes + " bytes announces " + announced);
        }
        if (announced + sizeBytes > Workspace.MAX_BLOCK_BYTES) {
            throw new BadBatchException(
                    Errors.MESSAGE_TOO_LARGE,
                    "A snappy block takes " + (announced + sizeBytes) + " bytes to expand; the limit is "
                            + Workspace.MAX_BLOCK_BYTES);
        }
        return (int) announced;
    }

    private boolean atStreamHeader() {
        return compressed.remaining() >= STREAM_HEADER_BYTES
                && compressed.getLong(compressed.position()) == STREAM_MAGIC;
    }

    private static BadBatchException broken(String cause) {
        return BadBatchException.invalid("The snappy data is unreadable: " + cause);
    }
}
