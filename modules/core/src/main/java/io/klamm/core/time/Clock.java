package io.klamm.core.time;

/** The only source of time, so that tests can replace it. */
public interface Clock {
    Clock SYSTEM = new Clock() {
        @Override
        public long wallMs() {
            return System.currentTimeMillis();
        }

        @Override
        public long elapsedMs() {
            return Math.floorDiv(System.nanoTime(), 1_000_000L);
        }
    };

    /** Milliseconds since 1970, for timestamps that are stored or shown. It may jump either way. */
    long wallMs();

    /** Milliseconds since some origin, for deadlines. It never goes back. */
    long elapsedMs();
}
