package io.klamm.core.time;

/**
 * Runs tasks later. A task that throws is logged, and a repeating one goes on. No task is ever interrupted, since that
 * would close the files it uses; after the broker has stopped, none starts.
 */
public interface Scheduler {
    /** Runs {@code task} on the one timer thread, so it must only hand work over or complete a future. */
    Cancellable after(long delayMs, Runnable task);

    /** Like {@link #after}, at a time of {@link Clock#elapsedMs}, which a clock that moves meanwhile cannot put off. */
    Cancellable at(long elapsedMs, Runnable task);

    /** Runs {@code chore}, which may block, on one of {@code background.threads}. */
    Cancellable choreAfter(long delayMs, Runnable chore);

    /** Like {@link #choreAfter}, again and again, with {@code pauseMs} before each run. */
    default Cancellable choreEvery(long pauseMs, Runnable chore) {
        return RepeatingChore.start(this, pauseMs, chore);
    }

    /** A scheduled task. Cancelling does not wait for a run that has begun. */
    interface Cancellable {
        void cancel();
    }
}
