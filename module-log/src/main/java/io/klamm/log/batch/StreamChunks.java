package io.klamm.log.batch;

import static io.klamm.log.Blocking.FORBIDDEN;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.klamm.log.Blocking;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.common.utils.internals.ByteBufferInputStream;
import org.jspecify.annotations.Nullable;

/** The codecs that are read as a stream: gzip and zstd. */
final class StreamChunks implements Chunks {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int GZIP_INPUT_BYTES = 4 << 10;
    /** Each gzip member costs the JDK a stack frame, and clients send one. */
    private static final int MAX_GZIP_MEMBERS = 100;
    /** Levels up to 19 use windows of at most 8 MiB, and level 22 one of 128 MiB. */
    private static final int USUAL_ZSTD_WINDOW_LOG = 23;

    private static final int MAX_ZSTD_WINDOW_LOG = 27;
    private static final int ZSTD_SINGLE_SEGMENT = 0x20;

    private final String codec;
    private final InputStream stream;
    private final Workspace workspace;

    private StreamChunks(String codec, InputStream stream, Workspace workspace) {
        this.codec = codec;
        this.stream = stream;
        this.workspace = workspace;
    }

    static Chunks gzip(ByteBuffer compressed, Blocking blocking) throws BadBatchException {
        InputStream source = new ByteBufferInputStream(compressed.slice());
        try {
            InputStream stream = new GZIPInputStream(source, GZIP_INPUT_BYTES) {
                private int depth;

                @Override
                public int read(byte[] target, int offset, int length) throws IOException {
                    if (++depth > MAX_GZIP_MEMBERS) {
                        throw new IOException("more than " + MAX_GZIP_MEMBERS + " empty members in a row");
                    }
                    int count = super.read(target, offset, length);
                    depth--;
                    return count;
                }
            };
            return new StreamChunks("gzip", stream, new Workspace(blocking));
        } catch (IOException e) {
            throw broken("gzip", e);
        }
    }

    static Chunks zstd(ByteBuffer compressed, Blocking blocking) throws BadBatchException {
        ByteBuffer frames = compressed.slice();
        boolean large = hasLargeWindow(frames);
        if (large && blocking == FORBIDDEN) {
            throw new HeavyWorkException();
        }
        try {
            InputStream stream = new ZstdInputStreamNoFinalizer(
                            new ByteBufferInputStream(frames), RecyclingBufferPool.INSTANCE)
                    .setLongMax(large ? MAX_ZSTD_WINDOW_LOG : USUAL_ZSTD_WINDOW_LOG);
            Workspace workspace = new Workspace(blocking);
            if (large) {
                workspace.awaitLargeMemory();
            }
            return new StreamChunks("zstd", stream, workspace);
        } catch (IOException e) {
            throw broken("zstd", e);
        }
    }

    @Override
    public @Nullable ByteBuffer next() throws BadBatchException {
        ByteBuffer chunk = workspace.buffer(CHUNK_BYTES);
        try {
            int sizeBytes = stream.read(chunk.array(), chunk.arrayOffset(), CHUNK_BYTES);
            return sizeBytes < 0 ? null : chunk.limit(sizeBytes);
        } catch (IOException e) {
            throw broken(codec, e);
        }
    }

    @Override
    public void close() {
        try (workspace) {
            stream.close();
        } catch (IOException e) {
            throw new UncheckedIOException("closing a stream over memory failed", e);
        }
    }

    /** Goes by the first frame's header (RFC 8878). The library refuses a later frame that wants more. */
    private static boolean hasLargeWindow(ByteBuffer frames) {
        if (frames.remaining() < 9) {
            return false;
        }
        int descriptor = frames.get(4) & 0xFF;
        if ((descriptor & ZSTD_SINGLE_SEGMENT) == 0) {
            return (frames.get(5) & 0xFF) > (USUAL_ZSTD_WINDOW_LOG - 10) << 3;
        }
        // The window is then the content's size, which takes 1, 2, 4 or 8 bytes.
        int sizeCode = descriptor >> 6;
        long contentBytes = Integer.toUnsignedLong(Integer.reverseBytes(frames.getInt(5)));
        return sizeCode == 3 || (sizeCode == 2 && contentBytes > 1 << USUAL_ZSTD_WINDOW_LOG);
    }

    private static BadBatchException broken(String codec, IOException cause) {
        String detail = cause instanceof EOFException ? "it is cut short" : cause.getMessage();
        return BadBatchException.invalid("The " + codec + " data is unreadable: " + detail);
    }
}
