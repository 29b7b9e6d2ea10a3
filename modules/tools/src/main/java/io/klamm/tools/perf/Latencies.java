package io.klamm.tools.perf;

import java.util.Arrays;

/** Counts latencies exactly, by the millisecond. Those of over two minutes share the last count. One thread at a time uses it. */
final class Latencies {
    private static final int LARGEST_MS = 120_000;

    private long[] counts = new long[0];
    private long total;
    private long sumMs;
    private int maxMs;

    void add(int latencyMs) {
        int slot = Math.min(latencyMs, LARGEST_MS);
        if (slot >= counts.length) {
            counts = Arrays.copyOf(counts, Math.min(2 * slot, LARGEST_MS) + 1);
        }
        counts[slot]++;
        total++;
        sumMs += latencyMs;
        maxMs = Math.max(maxMs, latencyMs);
    }

    long count() {
        return total;
    }

    double averageMs() {
        return total == 0 ? 0 : (double) sumMs / total;
    }

    int maxMs() {
        return maxMs;
    }

    /** The least latency that more than this share of all stayed within. */
    int percentileMs(double share) {
        long within = 0;
        for (int ms = 0; ms < counts.length; ms++) {
            within += counts[ms];
            if (within > share * total) {
                return ms;
            }
        }
        return maxMs;
    }
}
