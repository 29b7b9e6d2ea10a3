package io.klamm.log.compaction;

import com.google.common.collect.Range;
import io.klamm.log.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * Finds the records that a later one of the same key displaces. It first learns records, and is then asked about them,
 * both times in the order of their offsets and each after its key has been fed. One thread uses it.
 */
public interface KeyHistory extends Closeable {
    /**
     * Keeps the keys in memory if they fit, or else in files in {@code folder} if there is room. Failing both, it
     * learns as many as fit, and leaves the rest to further passes.
     *
     * @param dirty the offsets that have not been compacted
     */
    static KeyHistory of(CleanerTools tools, Disk disk, Path folder, Range<Long> dirty, RecordCount records)
            throws IOException {
        long from = dirty.lowerEndpoint();
        long keys = dirty.upperEndpoint() - from;
        long fitting = KeyMap.keysThatFit(tools);
        // Chance gives some parts more than their share.
        long parts = keys / Math.max(1, fitting - fitting / 16) + 1;
        if (keys > fitting
                && keys < Integer.MAX_VALUE
                && parts <= tools.maxSpillFiles()
                && records.count() * SpilledHistory.BYTES_PER_RECORD
                        < folder.toFile().getUsableSpace() / 4) {
            return new SpilledHistory(disk, folder, (int) parts, from, fitting, tools.loadFactor());
        }
        return new MemoryHistory(from, new KeyMap(from, Math.min(keys, fitting), tools.loadFactor()));
    }

    /** Counts the records of the clean and the dirty part together. */
    interface RecordCount {
        long count() throws IOException;
    }

    /** The offset from which it must learn every record. */
    long learnsFrom();

    void feed(ByteBuffer keyBytes);

    /** False if there is no room for it. */
    boolean learn(long offset, boolean displaces) throws IOException;

    void endLearning() throws IOException;

    boolean isDisplaced(long offset) throws IOException;
}
