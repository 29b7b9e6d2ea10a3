package io.klamm.benchmarks.workloads;

import io.klamm.benchmarks.host.CpuReading;
import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.load.Batches;
import io.klamm.benchmarks.report.Figure;
import io.klamm.benchmarks.servers.Cluster;
import java.io.IOException;
import java.util.Map;

/**
 * What an action returned, and what it cost the servers.
 *
 * @param cpuSeconds without the JIT's
 * @param jitPercent the JIT's share of all their CPU time
 */
record Timed<T>(T result, double cpuSeconds, double jitPercent) {
    /** Work that is put off until after the acknowledgement counts too. */
    private static final double AFTERMATH_SECONDS = 0.1;

    /** Load on a cluster. */
    interface Action<T> {
        T run() throws IOException;
    }

    static <T> Timed<T> on(Cluster cluster, Action<T> action) throws IOException {
        CpuReading before = cluster.cpu();
        T result = action.run();
        Moment.sleep(AFTERMATH_SECONDS);
        CpuReading.Usage used = cluster.cpu().since(before);
        return new Timed<>(result, used.seconds() - used.jitSeconds(), 100 * used.jitSeconds() / used.seconds());
    }

    Map<Figure, Double> perRequest(long requests, double seconds) {
        return Map.of(
                Figure.CPU_PER_REQUEST,
                cpuSeconds / requests * 1e6,
                Figure.REQUEST_RATE,
                requests / seconds / 1e3,
                Figure.JIT,
                jitPercent);
    }

    /** A GB is 10^9 bytes of record values, before compression. */
    Map<Figure, Double> perGigabyte(long records, double seconds) {
        double gigabytes = records * Batches.VALUE_BYTES / 1e9;
        return Map.of(
                Figure.CPU_PER_GIGABYTE, cpuSeconds / gigabytes,
                Figure.BYTE_RATE, 1e3 * gigabytes / seconds,
                Figure.JIT, jitPercent);
    }
}
