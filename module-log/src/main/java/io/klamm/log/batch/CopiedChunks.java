package io.klamm.log.batch;

import io.klamm.log.Blocking;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Plain records outside the heap, copied into it a piece at a time. Small ones are checked much faster there. */
final class CopiedChunks implements Chunks {
    /** A piece stays in the processor's nearest cache. */
    private static final int PIECE_BYTES = 16 << 10;

    private final ByteBuffer source;
    private final Workspace workspace = new Workspace(Blocking.FORBIDDEN);

    CopiedChunks(ByteBuffer source) {
        this.source = source;
    }

    @Override
    public @Nullable ByteBuffer next() {
        int sizeBytes = Math.min(PIECE_BYTES, source.remaining());
        if (sizeBytes == 0) {
            return null;
        }
        ByteBuffer piece = workspace.buffer(sizeBytes);
        source.get(piece.array(), piece.arrayOffset(), sizeBytes);
        return piece.limit(sizeBytes);
    }

    @Override
    public void close() {
        workspace.close();
    }
}
