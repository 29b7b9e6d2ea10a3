package io.klamm.log.batch;

import io.klamm.log.Blocking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/** An LZ4 frame, block by block, straight from the buffer that it arrived in. It accepts what Java consumers can read. */
final class Lz4Chunks implements Chunks {
    private static final LZ4SafeDecompressor DECOMPRESSOR =
            LZ4Factory.fastestInstance().safeDecompressor();
    private static final XXHash32 HASH = XXHashFactory.fastestInstance().hash32();

    private static final int FRAME_MAGIC = 0x184D2204;
    private static final int FIXED_FLAGS_MASK = 0xE3;
    private static final int VERSION_1_INDEPENDENT_BLOCKS = 0x60;
    private static final int HAS_BLOCK_CHECKSUMS = 0x10;
    private static final int HAS_CONTENT_SIZE = 0x08;
    private static final int HAS_CONTENT_CHECKSUM = 0x04;
    private static final int MAX_EXPANSION = 255;

    private final ByteBuffer frame;
    private final int flags;
    private final int maxBlockBytes;
    private final Workspace workspace;

    /** @param magic0 whether the frame is in a message of magic 0, whose writers got the header's checksum wrong */
    Lz4Chunks(ByteBuffer compressed, boolean magic0, Blocking blocking) throws BadBatchException {
        frame = compressed.slice().order(ByteOrder.LITTLE_ENDIAN);
        require(7);
        if (frame.getInt() != FRAME_MAGIC) {
            throw broken("it does not begin with an lz4 frame");
        }
        flags = frame.get() & 0xFF;
        int sizeCode = frame.get() & 0xFF;
        if ((flags & FIXED_FLAGS_MASK) != VERSION_1_INDEPENDENT_BLOCKS || (sizeCode & 0xCF) != 0x40) {
            throw broken("only frames of version 1 with independent blocks and no dictionary are accepted");
        }
        maxBlockBytes = 1 << (8 + 2 * (sizeCode >> 4));
        skip((flags & HAS_CONTENT_SIZE) != 0 ? Long.BYTES : 0);
        require(1);
        byte expected = (byte) (HASH.hash(frame, 4, frame.position() - 4, 0) >> 8);
        if (frame.get() != expected && !magic0) {
            throw broken("the frame header's checksum is wrong");
        }
        workspace = new Workspace(blocking);
    }

    @Override
    public @Nullable ByteBuffer next() throws BadBatchException {
        require(Integer.BYTES);
        int header = frame.getInt();
        int sizeBytes = header & Integer.MAX_VALUE;
        if (sizeBytes == 0) {
            skip((flags & HAS_CONTENT_CHECKSUM) != 0 ? Integer.BYTES : 0);
            return null;
        }
        if (sizeBytes > maxBlockBytes) {
            throw broken("a block has " + sizeBytes + " bytes, and its frame allows " + maxBlockBytes);
        }
        int start = frame.position();
        skip(sizeBytes);
        if ((flags & HAS_BLOCK_CHECKSUMS) != 0) {
            require(Integer.BYTES);
            if (frame.getInt() != HASH.hash(frame, start, sizeBytes, 0)) {
                throw broken("a block's checksum is wrong");
            }
        }
        return header < 0 ? frame.slice(start, sizeBytes) : expand(start, sizeBytes);
    }

    @Override
    public void close() {
        workspace.close();
    }

    /** Some clients announce 4 MiB blocks whatever they send, so the buffer at hand is tried first. */
    private ByteBuffer expand(int start, int sizeBytes) throws BadBatchException {
        int boundBytes = (int) Math.min(maxBlockBytes, (long) sizeBytes * MAX_EXPANSION);
        ByteBuffer block = workspace.buffer(0);
        while (true) {
            int roomBytes = Math.min(maxBlockBytes, block.capacity());
            try {
                return block.limit(DECOMPRESSOR.decompress(frame, start, sizeBytes, block, 0, roomBytes));
            } catch (LZ4Exception e) {
                if (roomBytes >= boundBytes) {
                    throw broken("a block does not decompress");
                }
                block = workspace.buffer(boundBytes);
            }
        }
    }

    private void skip(int sizeBytes) throws BadBatchException {
        require(sizeBytes);
        frame.position(frame.position() + sizeBytes);
    }

    private void require(int sizeBytes) throws BadBatchException {
        if (frame.remaining() < sizeBytes) {
            throw broken("it is cut short");
        }
    }

    private static BadBatchException broken(String cause) {
        return BadBatchException.invalid("The lz4 data is unreadable: " + cause);
    }
}
