package io.klamm.log.dirs;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.core.quota.Throttles;
import io.klamm.core.time.Scheduler;
import io.klamm.log.partition.Move;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The replicas on their way to another log dir, at most one move for each. Its monitor guards it. */
public final class Moves {
    private static final Logger LOG = LoggerFactory.getLogger(Moves.class);

    /** How soon a throttled move notices that its rate has changed. */
    private static final long RECHECK_MS = 100;

    /** A replica's copy in the log dir {@code target}. */
    public record Underway(TopicPartition partition, LogDir target, Move move) {}

    private final Map<TopicPartition, Underway> running = new HashMap<>();

    /** The move that follows a cancelled one, once that has ended. */
    private final Map<TopicPartition, Runnable> next = new HashMap<>();

    /** The next stints of the moves that wait for their throttle. */
    private final Map<TopicPartition, Runnable> paused = new HashMap<>();

    private final ThreadPoolExecutor threads;
    private final Scheduler scheduler;

    private final LogDirs dirs;
    private final Throttles throttles;

    Moves(LogDirs dirs, Throttles throttles, Scheduler scheduler, int threadCount) {
        this.scheduler = scheduler;
        this.throttles = throttles;
        this.dirs = dirs;
        threads = new ThreadPoolExecutor(
                threadCount,
                threadCount,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(),
                new ThreadFactoryBuilder().setNameFormat("klamm-move-%d").build(),
                new ThreadPoolExecutor.DiscardPolicy());
        threads.allowCoreThreadTimeOut(true);
    }

    public synchronized List<Underway> underway() {
        return List.copyOf(running.values());
    }

    /** Moving a log to where it is cancels its move. */
    synchronized void start(PartitionLog log, LogDir target) {
        TopicPartition partition = log.partition();
        Underway earlier = running.get(partition);
        if (earlier != null) {
            if (!earlier.target().equals(target) || next.containsKey(partition)) {
                cancel(partition);
                next.put(partition, () -> start(log, target));
            }
        } else if (!log.dir().equals(target.path().toString())) {
            Path future = FolderName.unique(target.path(), partition, FolderName.Role.FUTURE);
            Underway underway = new Underway(partition, target, log.moveTo(target, future, throttles));
            running.put(partition, underway);
            target.add(log);
            threads.execute(() -> run(log, underway, future));
        }
    }

    synchronized void cancel(TopicPartition partition) {
        next.remove(partition);
        Underway underway = running.get(partition);
        if (underway != null) {
            underway.move().cancel();
            resume(partition);
        }
    }

    /** The next start finds the copies, and begins those moves again. */
    void stop() {
        threads.shutdown();
        underway().forEach(underway -> cancel(underway.partition()));
        Uninterruptibles.awaitTerminationUninterruptibly(threads);
    }

    private void run(PartitionLog log, Underway underway, Path future) {
        long waitMs = 0;
        try {
            waitMs = underway.move()
                    .runStint(FolderName.unique(Path.of(log.dir()), log.partition(), FolderName.Role.DELETE));
            if (waitMs == 0) {
                LOG.info("{} has moved to {}", log.partition(), log.dir());
            }
        } catch (IOException e) {
            if (!(e instanceof ClosedChannelException)) {
                LOG.error(
                        "{} could not be moved to {}: {}",
                        log.partition(),
                        underway.target().path(),
                        e.toString());
            }
            if (!threads.isShutdown() && (log.isOnline() || !Files.exists(future.resolve(Move.COMPLETE)))) {
                underway.target().removeLater(future, 0);
            }
        } finally {
            if (waitMs == 0) {
                ended(log);
            } else {
                pause(underway, waitMs, () -> run(log, underway, future));
            }
        }
    }

    private synchronized void pause(Underway underway, long waitMs, Runnable nextStint) {
        paused.put(underway.partition(), nextStint);
        if (underway.move().isCancelled()) {
            resume(underway.partition());
        } else {
            scheduler.choreAfter(Math.min(waitMs, RECHECK_MS), () -> resume(underway.partition()));
        }
    }

    private synchronized void resume(TopicPartition partition) {
        Runnable stint = paused.remove(partition);
        if (stint != null) {
            threads.execute(stint);
        }
    }

    private synchronized void ended(PartitionLog log) {
        for (LogDir dir : dirs.all()) {
            if (!dir.path().toString().equals(log.dir())) {
                dir.removeIfHeld(log);
            }
            dir.checkpointSoon();
        }
        running.remove(log.partition());
        Runnable following = next.remove(log.partition());
        if (following != null) {
            following.run();
        }
    }
}
