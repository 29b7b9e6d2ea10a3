package io.klamm.log.segment;

import io.klamm.log.disk.PageCache;
import org.jspecify.annotations.Nullable;

/**
 * The part of a segment that this process wrote so recently that an event loop may read it. It is changed under the
 * log's lock, and any thread may ask.
 */
public final class Warmth {
    private record Since(long offset, long mark) {}

    private volatile @Nullable Since since;

    Warmth() {}

    public void wrote(BatchHeader batch, PageCache cache) {
        if (since == null) {
            since = new Since(batch.baseOffset(), cache.mark());
        }
        cache.took(batch.sizeBytes());
    }

    public boolean covers(long offset, PageCache cache) {
        Since start = since;
        return start != null && offset >= start.offset() && cache.stillHolds(start.mark());
    }
}
