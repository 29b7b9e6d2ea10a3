package io.klamm.log.batch;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A batch's records as a decompressor yields them, a piece at a time. One thread uses it. */
interface Chunks extends AutoCloseable {
    /** The next piece, from 0 to its limit and valid until the next call; null at the end. */
    @Nullable
    ByteBuffer next() throws BadBatchException;

    @Override
    void close();
}
