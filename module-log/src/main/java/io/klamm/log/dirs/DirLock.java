package io.klamm.log.dirs;

import io.klamm.core.lifecycle.BootException;
import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A log dir's {@code .lock}, which keeps every other broker, and Kafka, out of it. */
final class DirLock {
    private static final String FILE = ".lock";

    /** Closing any channel of a locked file unlocks it for the whole process, so this JVM's locks are asked first. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private DirLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static DirLock take(Disk disk, Path dir) throws IOException {
        Path file = dir.toRealPath().resolve(FILE);
        if (!HELD.add(file)) {
            throw inUse(dir);
        }
        FileChannel channel = null;
        try {
            channel = disk.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                throw inUse(dir);
            }
            return new DirLock(file, channel);
        } catch (IOException | RuntimeException e) {
            if (channel != null) {
                channel.close();
            }
            HELD.remove(file);
            throw e;
        }
    }

    void release(Disk disk) throws IOException {
        try (channel) {
            disk.delete(file);
        } finally {
            HELD.remove(file);
        }
    }

    private static BootException inUse(Path dir) {
        return new BootException(
                "Log dir " + dir + " is locked by another running broker; stop that one, or change log.dirs.");
    }
}
