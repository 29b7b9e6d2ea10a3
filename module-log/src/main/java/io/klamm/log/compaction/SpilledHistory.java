package io.klamm.log.compaction;

import com.google.common.io.Closer;
import io.klamm.log.disk.Disk;
import io.klamm.log.segment.SegmentName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Deals all records' key hashes into files by hash, so that each file's keys fit the map. Each file then gives a sorted
 * list of displaced offsets, and those lists are merged. So the work stays linear, however many keys there are.
 */
final class SpilledHistory implements KeyHistory {
    /** A hash and an offset, and that offset again if it is displaced. */
    static final int BYTES_PER_RECORD = 4 * Long.BYTES;

    /** A list of displaced offsets, at the first that has not been asked about. */
    private record Head(long offset, LongFile rest) {}

    private final KeyHash key = new KeyHash();
    private final Disk disk;
    private final Path folder;
    private final LongFile[] parts;
    private final long dirtyFrom;
    private final long keysPerMap;
    private final double loadFactor;
    private final Closer files = Closer.create();
    private final Queue<Head> heads = new PriorityQueue<>(Comparator.comparingLong(Head::offset));
    private boolean learning = true;

    SpilledHistory(Disk disk, Path folder, int partCount, long dirtyFrom, long keysPerMap, double loadFactor)
            throws IOException {
        this.disk = disk;
        this.folder = folder;
        this.dirtyFrom = dirtyFrom;
        this.keysPerMap = keysPerMap;
        this.loadFactor = loadFactor;
        parts = new LongFile[partCount];
        try {
            for (int part = 0; part < partCount; part++) {
                parts[part] = open("keys-" + part);
            }
        } catch (IOException e) {
            files.close();
            throw e;
        }
    }

    @Override
    public long learnsFrom() {
        return 0;
    }

    @Override
    public void feed(ByteBuffer keyBytes) {
        if (learning) {
            key.feed(keyBytes);
        }
    }

    /** The offset of a record that displaces nothing is stored with its bits inverted. */
    @Override
    public boolean learn(long offset, boolean displaces) throws IOException {
        key.finish();
        LongFile part = parts[Math.floorMod(key.low(), parts.length)];
        part.add(key.high());
        part.add(key.low());
        part.add(displaces ? offset : ~offset);
        return true;
    }

    @Override
    public void endLearning() throws IOException {
        learning = false;
        for (int part = 0; part < parts.length; part++) {
            LongFile displaced = open("displaced-" + part);
            listDisplaced(parts[part], displaced);
            parts[part].close();
            displaced.rewind();
            advance(displaced);
        }
    }

    @Override
    public boolean isDisplaced(long offset) throws IOException {
        while (!heads.isEmpty() && heads.element().offset() < offset) {
            advance(heads.remove().rest());
        }
        return !heads.isEmpty() && heads.element().offset() == offset;
    }

    @Override
    public void close() throws IOException {
        files.close();
    }

    private void listDisplaced(LongFile part, LongFile displaced) throws IOException {
        KeyMap latest = null;
        // Only in a map of a few dozen keys can chance overfill a part.
        for (long keys = keysPerMap; latest == null; keys *= 2) {
            latest = mapOf(part, keys);
        }
        for (part.rewind(); part.hasNext(); ) {
            long high = part.next();
            long low = part.next();
            long stored = part.next();
            long offset = stored < 0 ? ~stored : stored;
            if (latest.hasLater(high, low, offset)) {
                displaced.add(offset);
            }
        }
    }

    private @Nullable KeyMap mapOf(LongFile part, long keys) throws IOException {
        KeyMap latest = new KeyMap(dirtyFrom, keys, loadFactor);
        for (part.rewind(); part.hasNext(); ) {
            long high = part.next();
            long low = part.next();
            long stored = part.next();
            if (stored >= 0 && !latest.put(high, low, stored)) {
                return null;
            }
        }
        return latest;
    }

    private void advance(LongFile displaced) throws IOException {
        if (displaced.hasNext()) {
            heads.add(new Head(displaced.next(), displaced));
        }
    }

    /** Recovery removes it by its ending. */
    private LongFile open(String name) throws IOException {
        return files.register(new LongFile(disk, folder.resolve(name + SegmentName.DRAFT)));
    }
}
