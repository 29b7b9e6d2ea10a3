package io.klamm.log.dirs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.config.LiveConfig;
import io.klamm.config.LogConfig;
import io.klamm.core.time.Clock;
import io.klamm.log.compaction.CleanerTools;
import io.klamm.log.compaction.Throttle;
import io.klamm.log.partition.Compaction;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Compacts the logs that are due, the most urgent first. Threads and memory are taken only while there are some. */
final class Cleaner {
    private static final int MAX_SPILL_FILES = 128;
    private static final int MIN_BUFFER_BYTES = 4 << 10;
    private static final int MAX_BUFFER_BYTES = 4 << 20;

    private final LiveConfig config;
    private final LogStore store;
    private final Throttle throttle;
    private final ExecutorService threads;
    private final AtomicInteger workers = new AtomicInteger();
    private final Queue<Compaction> due = new ConcurrentLinkedQueue<>();

    private final Clock clock;
    private volatile long lookedAtMs;
    private volatile long lastCleaningMs;

    Cleaner(LiveConfig config, LogStore store, Clock clock) {
        this.clock = clock;
        lookedAtMs = clock.elapsedMs();
        this.config = config;
        this.store = store;
        throttle = new Throttle(clock, () -> config.current().log().cleanerIoMaxBytesPerSecond());
        threads = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                1,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                new ThreadFactoryBuilder().setNameFormat("klamm-cleaner-%d").build(),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** One thread at a time calls it. */
    void lookForWork() {
        LogConfig settings = config.current().log();
        if (!settings.cleanerEnable() || workers.get() >= settings.cleanerThreads()) {
            return;
        }
        lookedAtMs = clock.elapsedMs();
        Map<Compaction, Double> urgencies = new HashMap<>();
        store.all().stream()
                .filter(log -> log.isClaimed() && log.config().compact())
                .forEach(log -> urgencies.put(log.compaction(), log.compaction().urgency()));
        urgencies.values().removeIf(urgency -> urgency <= 0);
        due.clear();
        urgencies.entrySet().stream()
                .sorted(Map.Entry.<Compaction, Double>comparingByValue().reversed())
                .forEach(entry -> due.add(entry.getKey()));
        for (int i = Math.min(urgencies.size(), settings.cleanerThreads() - workers.get()); i > 0; i--) {
            workers.incrementAndGet();
            threads.execute(this::work);
        }
    }

    /** A cleaning that has begun ends when its log is closed. */
    void stop() {
        threads.shutdown();
        due.clear();
    }

    /** It grows while the cleaner is off, and while all its threads are busy. */
    long msSinceLastLook() {
        return clock.elapsedMs() - lookedAtMs;
    }

    int lastCleaningSeconds() {
        return (int) MILLISECONDS.toSeconds(lastCleaningMs);
    }

    long ioBytes() {
        return throttle.spentBytes();
    }

    private void work() {
        try {
            for (Compaction next = due.poll(); next != null && !threads.isShutdown(); next = due.poll()) {
                long startedMs = clock.elapsedMs();
                // Its keys may not have fitted the map, so it gets another turn after the others.
                if (next.runIfDue(tools())) {
                    lastCleaningMs = clock.elapsedMs() - startedMs;
                    due.add(next);
                }
            }
        } finally {
            workers.decrementAndGet();
        }
    }

    private CleanerTools tools() {
        LogConfig settings = config.current().log();
        int shares = Math.max(1, settings.cleanerThreads());
        long mapBytes = Math.min(
                settings.cleanerDedupeBufferSizeBytes(), Runtime.getRuntime().maxMemory() / 4);
        return new CleanerTools(
                mapBytes / shares,
                settings.cleanerIoBufferLoadFactor(),
                MAX_SPILL_FILES,
                Ints.constrainToRange(
                        settings.cleanerIoBufferSizeBytes() / shares / 2, MIN_BUFFER_BYTES, MAX_BUFFER_BYTES),
                throttle);
    }
}
