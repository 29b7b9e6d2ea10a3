package io.klamm.tools.perf;

import java.util.concurrent.TimeUnit;

/** Turns counts into rates. */
final class Rates {
    private static final double BYTES_PER_MB = 1 << 20;
    private static final double MS_PER_SECOND = 1000;

    private Rates() {}

    static double megabytes(long bytes) {
        return bytes / BYTES_PER_MB;
    }

    /** Less than a millisecond counts as one. */
    static double perSecond(double amount, long elapsedMs) {
        return amount * MS_PER_SECOND / Math.max(1, elapsedMs);
    }

    static long msSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }
}
