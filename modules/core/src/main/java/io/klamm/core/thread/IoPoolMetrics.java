package io.klamm.core.thread;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import jakarta.inject.Inject;

/** Shows how busy {@code num.io.threads} are. */
public final class IoPoolMetrics implements MetricSource {
    private final IoPool pool;

    @Inject
    IoPoolMetrics(IoPool pool) {
        this.pool = pool;
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(pool)
                .under("kafka.server:type=KafkaRequestHandlerPool")
                .shareMeter("RequestHandlerAvgIdlePercent", "percent", IoPool::idleNanos);
    }
}
