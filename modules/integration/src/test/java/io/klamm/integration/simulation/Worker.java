package io.klamm.integration.simulation;

import com.google.common.primitives.Longs;
import java.util.function.Consumer;

/** A {@code Reconciler} without a thread: it runs one step at a time when woken, and again if that did not settle. */
final class Worker {
    interface Step {
        /** Tells {@code settled} once, now or later. */
        void run(Consumer<Boolean> settled);
    }

    private static final long FIRST_PAUSE_MS = 10;
    private static final long LONGEST_PAUSE_MS = 1_000;

    private final Threads threads;
    private final Step step;
    private boolean busy;
    private boolean woken;
    private long pauseMs;

    Worker(Threads threads, Step step) {
        this.threads = threads;
        this.step = step;
    }

    void wake() {
        woken = true;
        if (!busy) {
            busy = true;
            threads.after(0, () -> {
                woken = false;
                step.run(this::ended);
            });
        }
    }

    private void ended(boolean settled) {
        busy = false;
        pauseMs = settled ? 0 : Longs.constrainToRange(2 * pauseMs, FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
        if (woken) {
            wake();
        } else if (!settled) {
            threads.after(pauseMs, this::wake);
        }
    }
}
