package io.klamm.core.thread;

/** The time that threads have spent on tasks, with those still under way. Its monitor guards it. */
final class WorkTime {
    private int running;

    /** The ends of the finished tasks, less the starts of all. */
    private long balanceNanos;

    synchronized void begin() {
        running++;
        balanceNanos -= System.nanoTime();
    }

    synchronized void end() {
        running--;
        balanceNanos += System.nanoTime();
    }

    synchronized long nanos() {
        return balanceNanos + running * System.nanoTime();
    }
}
