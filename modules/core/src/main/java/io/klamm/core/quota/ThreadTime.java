package io.klamm.core.quota;

import org.jspecify.annotations.Nullable;

/** Counts the time that threads work for a request, and follows the work to the I/O threads. */
public final class ThreadTime {
    private static final ThreadLocal<@Nullable Meter> CURRENT = new ThreadLocal<>();

    private ThreadTime() {}

    /** Runs {@code work} at the request's cost. Within work that is already counted, it adds nothing. */
    public static void run(Meter meter, Runnable work) {
        if (!meter.isTimed() || CURRENT.get() != null) {
            work.run();
            return;
        }
        CURRENT.set(meter);
        long startNanos = System.nanoTime();
        try {
            work.run();
        } finally {
            meter.worked(System.nanoTime() - startNanos);
            CURRENT.remove();
        }
    }

    /** Makes {@code task}, wherever it runs, count for the request that this thread works for. */
    public static Runnable handOver(Runnable task) {
        Meter meter = CURRENT.get();
        return meter == null ? task : () -> run(meter, task);
    }
}
