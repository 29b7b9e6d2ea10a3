package io.klamm.log.disk;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the segments of a process from taking all of its file descriptors: beyond a limit, each opening closes the file
 * that has been open longest and is not in use. Its monitor guards it, and is not held while a file is closed.
 */
final class OpenFiles {
    /** The system's limit is shared by all brokers in a JVM, and so is this. A quarter is left for sockets and the rest. */
    static final OpenFiles OF_PROCESS = new OpenFiles(
            ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                            && unix.getMaxFileDescriptorCount() > 0
                    ? unix.getMaxFileDescriptorCount() / 4 * 3
                    : Long.MAX_VALUE);

    /** Those that are in use go to the back of the line, and so many are tried for one opening. */
    private static final int MAX_TRIES = 8;

    private final long limit;
    private final Set<SharedFile> open = new LinkedHashSet<>();

    OpenFiles(long limit) {
        this.limit = limit;
    }

    /** Call it before a file is opened, and with no file's monitor held. */
    void makeRoom() {
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            SharedFile eldest = eldestIfFull();
            if (eldest == null) {
                return;
            }
            eldest.closeIfUnused();
        }
    }

    synchronized void opened(SharedFile file) {
        open.add(file);
    }

    synchronized void closed(SharedFile file) {
        open.remove(file);
    }

    private synchronized @Nullable SharedFile eldestIfFull() {
        if (open.size() < limit) {
            return null;
        }
        SharedFile eldest = open.iterator().next();
        open.remove(eldest);
        open.add(eldest);
        return eldest;
    }
}
