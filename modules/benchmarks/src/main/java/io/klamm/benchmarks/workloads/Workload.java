package io.klamm.benchmarks.workloads;

import io.klamm.benchmarks.report.Figure;
import io.klamm.benchmarks.servers.Cluster;
import java.io.IOException;
import java.util.Map;

/** Puts load on a cluster, and says what it measured. */
public interface Workload {
    Map<Figure, Double> measure(Cluster cluster) throws IOException;

    /** A failure carries the end of each server's output, since the logs are removed with the cluster. */
    default Map<Figure, Double> measureOrExplain(Cluster cluster) throws IOException {
        try {
            return measure(cluster);
        } catch (IOException | RuntimeException e) {
            e.addSuppressed(new IOException(cluster.lastOutput()));
            throw e;
        }
    }
}
