package io.klamm.log.dirs;

import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.config.LogConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.log.partition.PartitionLog;
import jakarta.inject.Inject;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.protocol.Errors;

/** The work that recurs for all logs together, so that none needs a timer of its own. */
public final class LogChores implements Service {
    private static final long TICK_MS = 1_000;
    private static final long SHORTEST_PAUSE_MS = 10;
    private static final long IDLE_FILE_MS = 30_000;
    private static final long LONGEST_EXPIRY_PAUSE_MS = 600_000;

    private final LiveConfig config;
    private final LogDirs dirs;
    private final LogStore store;
    private final Clock clock;
    private final Scheduler scheduler;
    private final Cleaner cleaner;

    /** Its monitor guards it. */
    private final List<Scheduler.Cancellable> chores = new ArrayList<>();

    private boolean running;
    private boolean flushing;

    /** How long each chore pauses between its runs. */
    private record Pauses(
            long retention, long flush, long recoveryPoints, long starts, long watermarks, long cleaner, long expiry) {
        static Pauses of(BrokerConfig config) {
            LogConfig log = config.log();
            return new Pauses(
                    log.retentionCheckIntervalMs(),
                    // At its default the key means never, which would make a topic's flush.ms idle.
                    log.flushSchedulerIntervalMs() == Long.MAX_VALUE ? TICK_MS : log.flushSchedulerIntervalMs(),
                    log.flushOffsetCheckpointIntervalMs(),
                    log.flushStartOffsetCheckpointIntervalMs(),
                    config.replica().highWatermarkCheckpointIntervalMs(),
                    log.cleanerBackoffMs(),
                    Math.min(log.producerIdExpirationMs(), LONGEST_EXPIRY_PAUSE_MS));
        }
    }

    @Inject
    public LogChores(LiveConfig config, LogDirs dirs, LogStore store, Clock clock, Scheduler scheduler) {
        this.config = config;
        this.dirs = dirs;
        this.store = store;
        this.clock = clock;
        this.scheduler = scheduler;
        cleaner = new Cleaner(config, store, clock);
    }

    @Override
    public Stage stage() {
        return Stage.COORDINATORS;
    }

    @Override
    public void start() {

        config.watch(Pauses::of, unused -> schedule());
        synchronized (this) {
            running = true;
            schedule();
        }
        store.agenda().onFlushByTime(this::beginFlushing);
    }

    private synchronized void beginFlushing() {
        flushing = true;
        if (running) {
            every(Pauses.of(config.current()).flush(), store.agenda()::flushOverdue);
        }
    }

    @Override
    public synchronized void stop() {
        running = false;
        schedule();
        cleaner.stop();
    }

    Cleaner cleaner() {
        return cleaner;
    }

    private synchronized void schedule() {
        chores.forEach(Scheduler.Cancellable::cancel);
        chores.clear();
        if (!running) {
            return;
        }
        Pauses pauses = Pauses.of(config.current());
        everyLog(pauses.retention(), PartitionLog::enforceRetention);
        if (flushing) {
            every(pauses.flush(), store.agenda()::flushOverdue);
        }
        everyLog(IDLE_FILE_MS, PartitionLog::restIfIdle);
        everyLog(pauses.recoveryPoints(), PartitionLog::snapshotIfFlushed);
        everyLog(
                pauses.expiry(),
                log -> log.expireProducersBefore(
                        clock.wallMs() - config.current().log().producerIdExpirationMs()));
        // The watermarks too, in case their own checkpoint has failed.
        every(
                pauses.recoveryPoints(),
                () -> checkpoint(EnumSet.of(Checkpoints.Kind.RECOVERY_POINT, Checkpoints.Kind.HIGH_WATERMARK)));
        every(pauses.starts(), () -> checkpoint(EnumSet.of(Checkpoints.Kind.START)));
        every(pauses.watermarks(), this::checkpointMovedWatermarks);
        every(pauses.cleaner(), cleaner::lookForWork);

        every(TICK_MS, this::tendDirs);
    }

    private void tendDirs() {
        for (LogDir dir : dirs.all()) {
            if (dir.health().isOnline() && !Files.isDirectory(dir.path())) {
                dir.health().fail(new NotDirectoryException(dir.path().toString()));
            }
            if (!dir.health().isOnline()) {
                dir.logs().stream().filter(PartitionLog::isOpen).forEach(log -> log.close(Errors.KAFKA_STORAGE_ERROR));
            }
            dir.tendRoom();
        }
        store.makeAwaited();
    }

    private void everyLog(long pauseMs, Consumer<PartitionLog> chore) {
        every(pauseMs, () -> store.all().forEach(chore));
    }

    private void checkpointMovedWatermarks() {
        if (store.agenda().takeWatermarkNews()) {
            checkpoint(EnumSet.of(Checkpoints.Kind.HIGH_WATERMARK));
        }
    }

    private void checkpoint(Set<Checkpoints.Kind> kinds) {
        dirs.online().forEach(dir -> dir.checkpointOrReport(kinds));
    }

    private void every(long pauseMs, Runnable chore) {
        chores.add(scheduler.choreEvery(Math.max(pauseMs, SHORTEST_PAUSE_MS), chore));
    }
}
