package io.klamm.network.peer;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts the bytes of a connection into replies. One that arrives whole is not copied. Its loop owns it. */
final class ReplyFrames {
    private final ByteBufAllocator allocator;
    private final int maxFrameBytes;
    private int sizeBytes;
    private int prefixBytesRead;
    private @Nullable ByteBuf partial;

    ReplyFrames(ByteBufAllocator allocator, int maxFrameBytes) {
        this.allocator = allocator;
        this.maxFrameBytes = maxFrameBytes;
    }

    /** Gives {@code onFrame} each reply that {@code in} completes. The buffer lasts only for that call. */
    void read(ByteBuf in, Consumer<ByteBuffer> onFrame) throws IOException {
        while (in.isReadable()) {
            if (prefixBytesRead < Integer.BYTES) {
                sizeBytes = (sizeBytes << Byte.SIZE) | in.readUnsignedByte();
                prefixBytesRead++;
            } else if (sizeBytes < Integer.BYTES || sizeBytes > maxFrameBytes) {
                throw new IOException("a reply announces " + sizeBytes + " bytes, and the limit is " + maxFrameBytes);
            } else if (partial == null && in.readableBytes() >= sizeBytes) {
                deliver(in.readRetainedSlice(sizeBytes), onFrame);
            } else {
                ByteBuf frame = partial == null ? allocator.directBuffer(sizeBytes, sizeBytes) : partial;
                partial = frame.writeBytes(in, Math.min(in.readableBytes(), frame.writableBytes()));
                if (!frame.isWritable()) {
                    partial = null;
                    deliver(frame, onFrame);
                }
            }
        }
    }

    private void deliver(ByteBuf frame, Consumer<ByteBuffer> onFrame) {
        prefixBytesRead = 0;
        try {
            onFrame.accept(frame.nioBuffer());
        } finally {
            frame.release();
        }
    }

    void discard() {
        if (partial != null) {
            partial.release();
            partial = null;
        }
    }
}
