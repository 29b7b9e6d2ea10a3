package io.klamm.core.metrics;

import java.util.function.LongSupplier;

/** Turns the time that some threads have worked into the time that the average one has not. Its monitor guards it. */
public final class IdleTime {
    private long atNanos = System.nanoTime();
    private long workedNanos;
    private long idleNanos;

    /** {@code sum} gives the threads' work since they began. The result never falls. */
    public synchronized long nanos(LongSupplier sum, int threads) {
        long nowWorkedNanos = sum.getAsLong();
        long nowNanos = System.nanoTime();
        long worked = Math.max(0, nowWorkedNanos - workedNanos) / threads;
        idleNanos += Math.max(0, nowNanos - atNanos - worked);
        atNanos = nowNanos;
        workedNanos = nowWorkedNanos;
        return idleNanos;
    }
}
