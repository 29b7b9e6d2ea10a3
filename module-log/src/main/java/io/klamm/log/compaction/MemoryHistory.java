package io.klamm.log.compaction;

import java.nio.ByteBuffer;

/** Learns the dirty records' keys into one map, and looks each key up again when it is asked. */
final class MemoryHistory implements KeyHistory {
    private final KeyHash key = new KeyHash();
    private final long dirtyFrom;
    private final KeyMap latest;

    MemoryHistory(long dirtyFrom, KeyMap latest) {
        this.dirtyFrom = dirtyFrom;
        this.latest = latest;
    }

    @Override
    public long learnsFrom() {
        return dirtyFrom;
    }

    @Override
    public void feed(ByteBuffer keyBytes) {
        key.feed(keyBytes);
    }

    @Override
    public boolean learn(long offset, boolean displaces) {
        key.finish();
        return !displaces || latest.put(key.high(), key.low(), offset);
    }

    @Override
    public void endLearning() {
        // The map answers as it is.
    }

    @Override
    public boolean isDisplaced(long offset) {
        key.finish();
        return latest.hasLater(key.high(), key.low(), offset);
    }

    @Override
    public void close() {
        // It holds nothing but memory.
    }
}
