package io.klamm.tools.perf;

import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** What a producer has stored since this was made. One thread at a time uses it. */
final class ProducerStats {
    /** The figures at one moment. */
    record Summary(
            long records,
            double recordsPerSecond,
            double megabytesPerSecond,
            double averageLatencyMs,
            double maxLatencyMs,
            int p50LatencyMs,
            int p95LatencyMs,
            int p99LatencyMs,
            int p999LatencyMs) {
        String asProgress() {
            return String.format(
                    Locale.ROOT,
                    "%d records sent, %.1f records/sec (%.2f MB/sec), %.1f ms avg latency, %.1f ms max latency.",
                    records,
                    recordsPerSecond,
                    megabytesPerSecond,
                    averageLatencyMs,
                    maxLatencyMs);
        }

        String asTotal(String what) {
            return String.format(
                    Locale.ROOT,
                    "%d %s sent, %f records/sec (%.2f MB/sec), %.2f ms avg latency, %.2f ms max latency,"
                            + " %d ms 50th, %d ms 95th, %d ms 99th, %d ms 99.9th.",
                    records,
                    what,
                    recordsPerSecond,
                    megabytesPerSecond,
                    averageLatencyMs,
                    maxLatencyMs,
                    p50LatencyMs,
                    p95LatencyMs,
                    p99LatencyMs,
                    p999LatencyMs);
        }
    }

    private final long sinceNanos = System.nanoTime();
    private final Latencies latencies = new Latencies();
    private long bytes;

    void add(int latencyMs, int sizeBytes) {
        latencies.add(latencyMs);
        bytes += sizeBytes;
    }

    long ageMs(long nowNanos) {
        return TimeUnit.NANOSECONDS.toMillis(nowNanos - sinceNanos);
    }

    Summary summary() {
        long elapsedMs = Rates.msSince(sinceNanos);
        return new Summary(
                latencies.count(),
                Rates.perSecond((double) latencies.count(), elapsedMs),
                Rates.perSecond(Rates.megabytes(bytes), elapsedMs),
                latencies.averageMs(),
                latencies.maxMs(),
                latencies.percentileMs(0.5),
                latencies.percentileMs(0.95),
                latencies.percentileMs(0.99),
                latencies.percentileMs(0.999));
    }
}
