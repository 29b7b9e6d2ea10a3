package io.klamm.benchmarks.workloads;

import io.klamm.benchmarks.load.Client;
import io.klamm.benchmarks.servers.Cluster;

/** The way by which load reaches a broker. */
public enum Listener {
    PLAINTEXT,
    TLS;

    Client clientOf(Cluster cluster) {
        return this == TLS ? cluster.tlsClient() : cluster.client();
    }
}
