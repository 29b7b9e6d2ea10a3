package io.klamm.tools.reassign;

import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** Looks at a reassignment, less and less often, until it has ended. */
final class Waiting {
    /** The broker that tells the replicas may be behind the one that has reported the end of a move. */
    static final long PATIENCE_WITH_A_DIFFERENCE_MS = 5_000;

    private static final long FIRST_PAUSE_MS = 50;
    private static final long LONGEST_PAUSE_MS = 2_000;

    interface Pause {
        void take(long millis) throws InterruptedException;
    }

    private Waiting() {}

    /** Tells {@code progress} of each change, and returns the last status. */
    static Status untilTheEnd(Callable<Status> look, Consumer<String> progress, Pause pause) throws Exception {
        String shown = "";
        long differentMs = 0;
        for (long pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
            Status status = look.call();
            if (!status.progress().equals(shown)) {
                shown = status.progress();
                progress.accept(shown);
            }
            if (status.has(Status.State.IN_PROGRESS)) {
                differentMs = 0;
            } else if (status.has(Status.State.DIFFERENT) && differentMs < PATIENCE_WITH_A_DIFFERENCE_MS) {
                differentMs += pauseMs;
            } else {
                return status;
            }
            pause.take(pauseMs);
        }
    }
}
