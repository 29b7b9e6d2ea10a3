package io.klamm.log.partition;

import io.klamm.core.time.Scheduler;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** The logs that the frequent chores have work for, so that an idle log costs them nothing. Any thread may call it. */
public final class Agenda {
    private static final long INDEX_DELAY_MS = 1_000;

    private final Scheduler scheduler;
    private final AtomicBoolean indexesPlanned = new AtomicBoolean();
    private final CompletableFuture<Void> firstFlushByTime = new CompletableFuture<>();
    private final Queue<PartitionLog> changed = new ConcurrentLinkedQueue<>();
    private final Set<PartitionLog> flushedByTime = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean watermarkMoved = new AtomicBoolean();

    public Agenda(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** A log puts itself down once, until it has had its turn. */
    void changed(PartitionLog log) {
        changed.add(log);
        planIndexes();
    }

    private void planIndexes() {
        if (!changed.isEmpty() && indexesPlanned.compareAndSet(false, true)) {
            scheduler.choreAfter(INDEX_DELAY_MS, this::writeOutIndexes);
        }
    }

    void flushByTime(PartitionLog log, boolean wanted) {
        if (wanted) {
            flushedByTime.add(log);
            firstFlushByTime.complete(null);
        } else {
            flushedByTime.remove(log);
        }
    }

    void watermarkMoved() {
        // Reading first keeps the event loops from taking the flag's cache line from each other.
        if (!watermarkMoved.get()) {
            watermarkMoved.set(true);
        }
    }

    private void writeOutIndexes() {
        try {
            for (int left = changed.size(); left > 0; left--) {
                changed.remove().takeTurn();
            }
        } finally {
            indexesPlanned.set(false);
            planIndexes();
        }
    }

    /** Runs {@code action} once any log has had a {@code flush.ms}. */
    public void onFlushByTime(Runnable action) {
        firstFlushByTime.minimalCompletionStage().thenRun(action);
    }

    public void flushOverdue() {
        flushedByTime.removeIf(log -> !log.isOpen());
        flushedByTime.forEach(PartitionLog::flushIfOverdue);
    }

    /** Whether any high watermark has moved since the last call. */
    public boolean takeWatermarkNews() {
        return watermarkMoved.getAndSet(false);
    }
}
