package io.klamm.log.dirs;

import io.klamm.log.disk.DirHealth;
import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file of ballast that a log dir gives up when its disk is full. Checkpoints and an embedded ZooKeeper then have the
 * room that deleting records and topics takes, while appends wait until the ballast fits again. Its monitor guards it.
 */
final class Reserve {
    private static final String FILE = ".klamm-reserve";
    private static final int SIZE_BYTES = 1 << 20;

    /** The JDK keeps a direct buffer as large as a thread's largest write from the heap, while that thread lives. */
    private static final int WRITE_BYTES = 16 << 10;

    /** With less room than this the disk counts as full, also where another program has filled it. */
    private static final long FULL_BELOW_BYTES = 64 << 10;

    private final Disk disk;
    private final Path dir;
    private final DirHealth health;
    private boolean held;

    Reserve(Disk disk, Path dir, DirHealth health) {
        this.disk = disk;
        this.dir = dir;
        this.health = health;
    }

    /** Gives the ballast up or takes it back, as the disk's room asks. */
    synchronized void tend() {
        Path file = dir.resolve(FILE);
        try {
            // A file system that cannot tell answers 0 to both.
            long roomBytes = dir.toFile().getTotalSpace() == 0
                    ? Long.MAX_VALUE
                    : dir.toFile().getUsableSpace();
            if (roomBytes < FULL_BELOW_BYTES) {
                health.filledUp("less than " + FULL_BELOW_BYTES + " bytes are free");
            }
            if (health.isFull() && (held || Files.exists(file))) {
                held = false;
                disk.delete(file);
            } else if (!held && roomBytes >= 2L * SIZE_BYTES) {
                take(file);
                held = true;
                health.hasRoomAgain();
            }
        } catch (IOException e) {
            health.report(e);
        }
    }

    /** Random bytes, which no file system can compress. */
    private void take(Path file) throws IOException {
        if (Files.exists(file) && Files.size(file) == SIZE_BYTES) {
            return;
        }
        ByteBuffer ballast = ByteBuffer.allocate(SIZE_BYTES);
        ThreadLocalRandom.current().nextBytes(ballast.array());
        try (FileChannel channel = disk.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            while (ballast.hasRemaining()) {
                ByteBuffer piece = ballast.slice(ballast.position(), Math.min(WRITE_BYTES, ballast.remaining()));
                ballast.position(ballast.position() + channel.write(piece));
            }
        } catch (IOException e) {
            disk.delete(file);
            throw e;
        }
    }
}
