package io.klamm.log;

import io.klamm.core.api.FileSlice;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;

/** What a read found. */
public sealed interface ReadResult {
    /**
     * The caller releases the slice.
     *
     * @param more whether further bytes lie within reach, beyond the size limit or in a later segment
     * @param aborted with {@link Reach#STABLE}, every aborted transaction that has a record in the slice, and perhaps later ones
     */
    record Batches(FileSlice slice, boolean more, List<Abort> aborted) implements ReadResult {}

    /** No records; {@code more} says whether that is only because the first batch is above the size limit. */
    record Nothing(boolean more) implements ReadResult {}

    /** For example {@code OFFSET_OUT_OF_RANGE}, for an offset below the log's start or above its end. */
    record Failed(Errors error) implements ReadResult {}

    /** Call again from a thread that may block; that call also brings the bytes into the page cache. */
    record WouldBlock() implements ReadResult {}
}
