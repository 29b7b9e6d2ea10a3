package io.klamm.benchmarks.workloads;

import io.klamm.benchmarks.report.Figure;
import io.klamm.benchmarks.servers.Cluster;
import java.io.IOException;
import java.util.Map;

/** Puts load on a cluster, and says what it measured. */
public interface Workload {
    Map<Figure, Double> measure(Cluster cluster) throws IOException;
}
