package io.klamm.network.peer;

import com.google.common.primitives.Ints;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the bytes of a connection into replies, where they lie. The socket is read straight into its buffer, which grows
 * with the replies and is kept while they stay large. Its loop owns it.
 */
final class ReplyFrames {
    private static final int SMALLEST_BYTES = 4 << 10;

    /** After so many replies in a row that filled less than an eighth of it, the buffer is given up. */
    private static final int SMALL_REPLIES_TO_SHRINK = 64;

    private final int maxFrameBytes;
    private @Nullable ByteBuf buffer;
    private int smallReplies;

    ReplyFrames(int maxFrameBytes) {
        this.maxFrameBytes = Math.min(maxFrameBytes, Integer.MAX_VALUE - Integer.BYTES);
    }

    /** It is never full. Call {@link #cut} after each filling. */
    ByteBuf bufferToFill() {
        if (buffer == null) {
            buffer = allocate(SMALLEST_BYTES);
        }
        return buffer;
    }

    /** Gives {@code onFrame} each reply that is whole. Its bytes last only for that call. */
    void cut(Consumer<ByteBuffer> onFrame) throws IOException {
        ByteBuf bytes = bufferToFill();
        int frameBytes = firstFrameBytes(bytes);
        for (; bytes.readableBytes() >= frameBytes; frameBytes = firstFrameBytes(bytes)) {
            smallReplies = frameBytes < bytes.capacity() / 8 ? Math.min(smallReplies + 1, SMALL_REPLIES_TO_SHRINK) : 0;
            ByteBuffer frame = bytes.nioBuffer(bytes.readerIndex() + Integer.BYTES, frameBytes - Integer.BYTES);
            bytes.skipBytes(frameBytes);
            onFrame.accept(frame);
        }
        if (frameBytes > bytes.capacity()) {
            // With room to spare, since the next may be a little larger.
            buffer = allocate(Ints.saturatedCast(frameBytes + frameBytes / 2L)).writeBytes(bytes);
            bytes.release();
        } else if (smallReplies == SMALL_REPLIES_TO_SHRINK
                && !bytes.isReadable()
                && bytes.capacity() > SMALLEST_BYTES) {
            discard();
        } else {
            bytes.discardReadBytes();
        }
    }

    void discard() {
        if (buffer != null) {
            buffer.release();
            buffer = null;
        }
        smallReplies = 0;
    }

    /** With its prefix; only that, while the size is unknown. */
    private int firstFrameBytes(ByteBuf bytes) throws IOException {
        if (bytes.readableBytes() < Integer.BYTES) {
            return Integer.BYTES;
        }
        int sizeBytes = bytes.getInt(bytes.readerIndex());
        if (sizeBytes < Integer.BYTES || sizeBytes > maxFrameBytes) {
            throw new IOException("a reply announces " + sizeBytes + " bytes, and the limit is " + maxFrameBytes);
        }
        return Integer.BYTES + sizeBytes;
    }

    private static ByteBuf allocate(int capacity) {
        return PooledByteBufAllocator.DEFAULT.directBuffer(capacity, capacity);
    }
}
