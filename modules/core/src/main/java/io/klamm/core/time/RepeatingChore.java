package io.klamm.core.time;

import io.klamm.core.time.Scheduler.Cancellable;
import org.jspecify.annotations.Nullable;

/** A chore that schedules its next run when one ends, so that runs never overlap. Its monitor guards it. */
final class RepeatingChore implements Cancellable {
    private final Scheduler scheduler;
    private final long pauseMs;
    private final Runnable chore;
    private @Nullable Cancellable next;
    private boolean cancelled;

    private RepeatingChore(Scheduler scheduler, long pauseMs, Runnable chore) {
        this.scheduler = scheduler;
        this.pauseMs = Math.max(1, pauseMs);
        this.chore = chore;
    }

    static Cancellable start(Scheduler scheduler, long pauseMs, Runnable chore) {
        RepeatingChore repeating = new RepeatingChore(scheduler, pauseMs, chore);
        repeating.scheduleNext();
        return repeating;
    }

    private synchronized void scheduleNext() {
        if (!cancelled) {
            next = scheduler.choreAfter(pauseMs, this::run);
        }
    }

    private void run() {
        try {
            chore.run();
        } finally {
            scheduleNext();
        }
    }

    @Override
    public synchronized void cancel() {
        cancelled = true;
        if (next != null) {
            next.cancel();
        }
    }
}
