package io.klamm.network.connection;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import jakarta.inject.Inject;

/** How much of {@code queued.max.requests} and {@code queued.max.request.bytes} is taken. */
public final class BudgetMetrics implements MetricSource {
    private final Connections connections;

    @Inject
    BudgetMetrics(Connections connections) {
        this.connections = connections;
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(connections)
                .under("kafka.network:type=RequestChannel")
                .gauge("RequestQueueSize", all -> (int) all.queue.taken())
                .under("kafka.network:type=SocketServer")
                .gauge("MemoryPoolUsed", all -> all.frames.usedBytes())
                .gauge("MemoryPoolAvailable", all -> all.frames.freeBytes());
    }
}
