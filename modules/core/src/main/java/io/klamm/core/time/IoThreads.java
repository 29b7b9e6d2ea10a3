package io.klamm.core.time;

import java.util.concurrent.Executor;

/**
 * The {@code num.io.threads} that take request work off the event loops when it may block or run long. A connection
 * has at most one request running, which is what bounds the queue.
 */
public interface IoThreads extends Executor {
    /**
     * Runs a task that uses the log dir {@code dir}. Where there are several dirs, each holds at most half the threads,
     * so that one which hangs starves no other.
     */
    default void execute(String dir, Runnable task) {
        execute(task);
    }
}
