package io.klamm.log.compaction;

import io.klamm.core.time.Clock;
import java.util.function.DoubleSupplier;

/** Keeps the bytes that all cleaner threads read and write below a rate. Its monitor guards it. */
public final class Throttle {
    private final Clock clock;
    private final DoubleSupplier bytesPerSecond;
    private double paidUpToMs = Double.NEGATIVE_INFINITY;
    private long spentBytes;

    public Throttle(Clock clock, DoubleSupplier bytesPerSecond) {
        this.clock = clock;
        this.bytesPerSecond = bytesPerSecond;
    }

    /** A wait too short to make is added to the next, but time spent idle earns nothing. */
    public synchronized void spend(int bytes) {
        spentBytes += bytes;
        paidUpToMs = Math.max(paidUpToMs, (double) clock.elapsedMs()) + bytes * 1000.0 / bytesPerSecond.getAsDouble();
    }

    public synchronized long spentBytes() {
        return spentBytes;
    }

    public synchronized long waitMs() {
        return (long) Math.max(0, paidUpToMs - (double) clock.elapsedMs());
    }
}
