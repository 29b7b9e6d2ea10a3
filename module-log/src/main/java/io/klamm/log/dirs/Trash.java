package io.klamm.log.dirs;

import io.klamm.core.time.Scheduler;
import io.klamm.log.disk.DirHealth;
import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A log dir's files and folders that wait for their removal. Any thread may call it. */
final class Trash {
    private final Disk disk;
    private final DirHealth health;
    private final Scheduler scheduler;
    private final Set<Path> waiting = ConcurrentHashMap.newKeySet();

    Trash(Disk disk, DirHealth health, Scheduler scheduler) {
        this.disk = disk;
        this.health = health;
        this.scheduler = scheduler;
    }

    void add(Path doomed, long delayMs) {
        if (Files.exists(doomed, LinkOption.NOFOLLOW_LINKS) && waiting.add(doomed)) {
            scheduler.choreAfter(delayMs, () -> remove(doomed));
        }
    }

    /** The delay gives way when the room is needed. */
    void emptyIfFull() {
        if (health.isFull()) {
            waiting.forEach(this::remove);
        }
    }

    /** The next start finds what is left by its name. */
    void abandon() {
        waiting.clear();
    }

    private void remove(Path doomed) {
        try {
            if (!waiting.remove(doomed) || !health.isOnline()) {
                return;
            }
            if (Files.isDirectory(doomed, LinkOption.NOFOLLOW_LINKS)) {
                disk.deleteFolder(doomed);
            } else {
                disk.delete(doomed);
            }
        } catch (IOException e) {
            health.report(e);
        }
    }
}
