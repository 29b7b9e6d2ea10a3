package io.klamm.log.dirs;

import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.log.disk.DirHealth;
import io.klamm.log.disk.Disk;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Holds the locks of {@code log.dirs} for as long as the broker runs. Any thread may ask it for the dirs. */
public final class LogDirs implements Service {
    private final LiveConfig config;
    private final Disk disk;
    private final Clock clock;
    private final Scheduler scheduler;
    private final FatalErrors fatalErrors;
    private final List<DirLock> locks = new ArrayList<>();
    private volatile List<LogDir> all = List.of();
    private volatile boolean running;

    @Inject
    public LogDirs(LiveConfig config, Disk disk, Clock clock, Scheduler scheduler, FatalErrors fatalErrors) {
        this.config = config;
        this.disk = disk;
        this.clock = clock;
        this.scheduler = scheduler;
        this.fatalErrors = fatalErrors;
    }

    public List<LogDir> all() {
        return all;
    }

    List<LogDir> online() {
        return all.stream().filter(dir -> dir.health().isOnline()).toList();
    }

    boolean areAllOnline() {
        return online().size() == all.size();
    }

    @Override
    public Stage stage() {
        return Stage.LOG_DIRS;
    }

    @Override
    public void start() {
        all = config.current().log().logDirs().stream()
                .map(path -> path.toAbsolutePath().normalize())
                .map(path -> new LogDir(path, disk, new DirHealth(path, clock, this::dirFailed), scheduler))
                .toList();
        Map<Path, Path> byRealPath = new HashMap<>();
        List<String> failures = new ArrayList<>();
        KnownDirs.failVanished(all);
        for (LogDir dir : online()) {
            try {
                if (!Files.isDirectory(dir.path())) {
                    Files.createDirectories(dir.path());
                }
                Path twin = byRealPath.put(dir.path().toRealPath(), dir.path());
                if (twin != null) {
                    throw new BootException("log.dirs names one folder twice, as " + twin + " and " + dir.path() + ".");
                }
                // It refuses the data of KRaft, before the lock or anything else is written there.
                MetaFiles.read(dir.path());
                locks.add(DirLock.take(disk, dir.path()));
            } catch (IOException e) {
                failures.add(e instanceof FileAlreadyExistsException ? dir.path() + " is not a folder" : e.toString());
                dir.health().fail(e);
            }
        }
        if (online().isEmpty()) {
            throw new BootException("No folder of log.dirs can be used: " + String.join("; ", failures) + ".");
        }
        all.forEach(LogDir::tendRoom);
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        for (DirLock lock : locks) {
            try {
                lock.release(disk);
            } catch (IOException e) {
                LoggerFactory.getLogger(LogDirs.class).warn("A log dir's lock file stays behind: {}", e.toString());
            }
        }
        locks.clear();
    }

    private void dirFailed(IOException cause) {
        if (running && online().isEmpty()) {
            fatalErrors.report("Every folder of log.dirs has failed, the last with " + cause + ".", cause);
        }
    }
}
