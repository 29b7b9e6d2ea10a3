package io.klamm.log.segment;

import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file of sorted entries, each a key of 4 or 8 bytes and a value of 4. It is open only during a call. One thread at a
 * time changes it, while any may search the entries that have been written out.
 */
final class IndexFile {
    private static final int PENDING_ENTRIES = 64;
    private static final int BLOCK_ENTRIES = 512;

    record Entry(int number, long key, int value) {}

    /** Hears of each entry in turn. */
    interface Visitor {
        void visit(Entry entry) throws IOException;
    }

    private final Disk disk;
    private final Path path;
    private final int keyBytes;
    private final int entryBytes;
    private volatile int written;
    private @Nullable ByteBuffer pending;
    private boolean overlong;

    IndexFile(Disk disk, Path path, int keyBytes) {
        this.disk = disk;
        this.path = path;
        this.keyBytes = keyBytes;
        entryBytes = keyBytes + Integer.BYTES;
    }

    /** Counts the file's entries, leaving out the zeros that Kafka reserves. False if it is missing or misshapen. */
    boolean load() throws IOException {
        long sizeBytes;
        try {
            sizeBytes = Files.size(path);
        } catch (NoSuchFileException e) {
            return false;
        }
        if (sizeBytes % entryBytes != 0 || sizeBytes > Integer.MAX_VALUE) {
            return false;
        }
        Entry last = search((int) (sizeBytes / entryBytes), entry -> entry.key() != 0 || entry.value() != 0);
        written = last == null ? 0 : last.number() + 1;
        overlong = sizeBytes > (long) written * entryBytes;
        return true;
    }

    /** As {@link #load}, and then passes on each entry. */
    boolean scan(Visitor visitor) throws IOException {
        if (!load()) {
            return false;
        }
        try (FileChannel channel = disk.open(path, StandardOpenOption.READ)) {
            ByteBuffer block = ByteBuffer.allocate(BLOCK_ENTRIES * entryBytes);
            for (int number = 0; number < written; number++) {
                if (number % BLOCK_ENTRIES == 0) {
                    channel.read(block.clear(), (long) number * entryBytes);
                    block.flip();
                }
                Entry entry = entryIn(block, number % BLOCK_ENTRIES, number);
                if (entry == null) {
                    return false;
                }
                visitor.visit(entry);
            }
        }
        return true;
    }

    /** The last entry that passes {@code test}, which holds for all entries up to some point and for none after. */
    @Nullable
    Entry last(Predicate<Entry> test) throws IOException {
        return search(written, test);
    }

    /** Forgets the entries after {@code last}, or all. The file follows at the next {@link #writeOut}. */
    void keepThrough(@Nullable Entry last) {
        int kept = last == null ? 0 : last.number() + 1;
        overlong |= kept < written;
        written = kept;
        pending = null;
    }

    /** Whether {@code more} further entries would take it above {@code maxBytes}. */
    boolean lacksRoom(int more, int maxBytes) {
        return (long) (written + more) * entryBytes + (pending == null ? 0 : pending.position()) > maxBytes;
    }

    /** After this, one {@link #add} has room. */
    void makeRoom() throws IOException {
        if (pending != null && !pending.hasRemaining()) {
            writeOut();
        }
    }

    void add(long key, int value) {
        if (pending == null) {
            pending = ByteBuffer.allocate(PENDING_ENTRIES * entryBytes);
        }
        if (keyBytes == Long.BYTES) {
            pending.putLong(key);
        } else {
            pending.putInt((int) key);
        }
        pending.putInt(value);
    }

    void writeOut() throws IOException {
        if (pending == null && !overlong) {
            return;
        }
        ByteBuffer entries =
                pending == null ? ByteBuffer.allocate(0) : pending.duplicate().flip();
        long start = (long) written * entryBytes;
        try (FileChannel channel = disk.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (overlong) {
                channel.truncate(start);
            }
            while (entries.hasRemaining()) {
                channel.write(entries, start + entries.position());
            }
        }
        written = (int) ((start + entries.limit()) / entryBytes);
        pending = null;
        overlong = false;
    }

    /** Makes the file exist, and be empty. */
    void clear() throws IOException {
        keepThrough(null);
        overlong = true;
        writeOut();
    }

    private @Nullable Entry search(int count, Predicate<Entry> test) throws IOException {
        if (count == 0) {
            return null;
        }
        try (FileChannel channel = disk.open(path, StandardOpenOption.READ)) {
            ByteBuffer block = ByteBuffer.allocate(Math.min(count, BLOCK_ENTRIES) * entryBytes)
                    .limit(0);
            int blockStart = 0;
            Entry found = null;
            for (int low = 0, high = count - 1; low <= high; ) {
                int probe = (low + high) >>> 1;
                if (probe < blockStart || probe >= blockStart + block.limit() / entryBytes) {
                    // Once the range fits the block, one read brings all of it.
                    boolean fits = high - low < BLOCK_ENTRIES;
                    blockStart = fits ? low : probe;
                    channel.read(
                            block.clear().limit((fits ? high - low + 1 : 1) * entryBytes),
                            (long) blockStart * entryBytes);
                    block.flip();
                }
                Entry entry = entryIn(block, probe - blockStart, probe);
                if (entry != null && test.test(entry)) {
                    found = entry;
                    low = probe + 1;
                } else {
                    high = probe - 1;
                }
            }
            return found;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private @Nullable Entry entryIn(ByteBuffer block, int place, int number) {
        int at = place * entryBytes;
        if (at + entryBytes > block.limit()) {
            return null;
        }
        return new Entry(
                number, keyBytes == Long.BYTES ? block.getLong(at) : block.getInt(at), block.getInt(at + keyBytes));
    }
}
