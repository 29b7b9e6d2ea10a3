package io.klamm.log.segment;

import io.klamm.log.Abort;
import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Predicate;

/** A segment's {@code .txnindex}: the transactions that its markers abort, in their order. */
public final class AbortFile {
    public static final short VERSION = 0;
    public static final int ENTRY_BYTES = 34;
    private static final int MARKER_OFFSET = 18;
    private static final int ENTRIES_PER_READ = 256;

    private AbortFile() {}

    /** Writes {@code aborts} in place of all that the file has from the first of them on. */
    public static void append(Disk disk, Path file, List<Abort> aborts) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(aborts.size() * ENTRY_BYTES);
        for (Abort abort : aborts) {
            bytes.putShort(VERSION).putLong(abort.producerId()).putLong(abort.firstOffset());
            bytes.putLong(abort.markerOffset()).putLong(abort.stableOffset());
        }
        try (FileChannel channel =
                disk.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            long position =
                    aborts.isEmpty() ? 0 : positionOf(channel, aborts.get(0).markerOffset());
            for (bytes.flip(); bytes.hasRemaining(); ) {
                channel.write(bytes, position + bytes.position());
            }
        }
    }

    /**
     * Keeps only the entries below {@code markerOffset}, and says whether that changed the file. What a power loss has
     * left after them may be anything, so it reads from the start.
     */
    public static boolean cut(Disk disk, Path file, long markerOffset) throws IOException {
        if (!Files.exists(file)) {
            return false;
        }
        long[] kept = {0, -1};
        scan(file, 0, abort -> {
            boolean sound = abort.markerOffset() < markerOffset
                    && abort.markerOffset() > kept[1]
                    && abort.firstOffset() < abort.markerOffset();
            kept[0] += sound ? ENTRY_BYTES : 0;
            kept[1] = abort.markerOffset();
            return sound;
        });
        if (kept[0] == Files.size(file)) {
            return false;
        }
        try (FileChannel channel = disk.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(kept[0]);
        }
        return true;
    }

    /** Passes on the entries from {@code markerOffset} on for as long as {@code more} says so, and returns its last word. */
    public static boolean scan(Path file, long markerOffset, Predicate<Abort> more) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer bytes = ByteBuffer.allocate(ENTRIES_PER_READ * ENTRY_BYTES);
            long position = markerOffset == 0 ? 0 : positionOf(channel, markerOffset);
            while (fill(channel, bytes.clear(), position).remaining() >= ENTRY_BYTES) {
                for (; bytes.remaining() >= ENTRY_BYTES; position += ENTRY_BYTES) {
                    bytes.getShort();
                    if (!more.test(new Abort(bytes.getLong(), bytes.getLong(), bytes.getLong(), bytes.getLong()))) {
                        return false;
                    }
                }
            }
            return true;
        } catch (NoSuchFileException noneAborted) {
            return true;
        }
    }

    private static long positionOf(FileChannel channel, long markerOffset) throws IOException {
        ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES);
        long low = 0;
        long high = channel.size() / ENTRY_BYTES;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (fill(channel, entry.clear(), middle * ENTRY_BYTES).remaining() == ENTRY_BYTES
                    && entry.getLong(MARKER_OFFSET) < markerOffset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low * ENTRY_BYTES;
    }

    private static ByteBuffer fill(FileChannel channel, ByteBuffer bytes, long position) throws IOException {
        int read = 0;
        while (bytes.hasRemaining() && read >= 0) {
            read = channel.read(bytes, position + bytes.position());
        }
        return bytes.flip();
    }
}
