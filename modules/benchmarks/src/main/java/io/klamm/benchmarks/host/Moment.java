package io.klamm.benchmarks.host;

import java.util.concurrent.locks.LockSupport;

/** A point on the monotonic clock. */
public record Moment(long nanos) {
    public static Moment now() {
        return new Moment(System.nanoTime());
    }

    public static Moment in(double seconds) {
        return new Moment(System.nanoTime() + (long) (seconds * 1e9));
    }

    public static void sleep(double seconds) {
        Moment end = in(seconds);
        while (!end.hasPassed()) {
            LockSupport.parkNanos(end.nanos - System.nanoTime());
        }
    }

    public double secondsSince() {
        return (System.nanoTime() - nanos) / 1e9;
    }

    public double secondsUntil() {
        return -secondsSince();
    }

    public boolean hasPassed() {
        return System.nanoTime() - nanos >= 0;
    }
}
