package io.klamm.network.connection;

import io.klamm.core.api.FileSlice;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.stream.ChunkedInput;
import java.io.EOFException;
import java.io.IOException;

/** A file slice on its way through TLS, which needs its bytes in memory: a few at a time, as the socket takes them. */
final class SliceChunks implements ChunkedInput<ByteBuf> {
    private static final int CHUNK_BYTES = 64 << 10;

    private final FileSlice slice;
    private int sentBytes;
    private boolean closed;

    SliceChunks(FileSlice slice) {
        this.slice = slice;
    }

    @Override
    public ByteBuf readChunk(ByteBufAllocator allocator) throws IOException {
        int sizeBytes = Math.min(CHUNK_BYTES, slice.sizeInBytes() - sentBytes);
        ByteBuf chunk = allocator.directBuffer(sizeBytes, sizeBytes);
        try {
            while (chunk.isWritable()) {
                if (chunk.writeBytes(
                                slice.channel(),
                                slice.position() + sentBytes + chunk.writerIndex(),
                                chunk.writableBytes())
                        < 0) {
                    throw new EOFException("a segment ends before the records that were found in it");
                }
            }
        } catch (IOException e) {
            chunk.release();
            throw e;
        }
        sentBytes += sizeBytes;
        return chunk;
    }

    @SuppressWarnings("InlineMeSuggester") // Only Netty calls it.
    @Deprecated
    @Override
    public ByteBuf readChunk(ChannelHandlerContext context) throws IOException {
        return readChunk(context.alloc());
    }

    @Override
    public boolean isEndOfInput() {
        return sentBytes == slice.sizeInBytes();
    }

    @Override
    public long length() {
        return slice.sizeInBytes();
    }

    @Override
    public long progress() {
        return sentBytes;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            slice.release();
        }
    }
}
