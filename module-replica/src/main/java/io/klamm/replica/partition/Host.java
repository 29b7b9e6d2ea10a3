package io.klamm.replica.partition;

import io.klamm.config.LiveConfig;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ReplicaReports;
import jakarta.inject.Inject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The broker as each of its partitions sees it. Any thread may read it; only {@link Replicas} changes it. */
public final class Host {
    final Clock clock;
    final Scheduler scheduler;
    final ReplicaReports reports;
    final long lagTimeMaxMs;
    final BrokerTraffic traffic = new BrokerTraffic();

    /** Whether consumers are sent to followers, which then need each new high watermark at once. */
    final boolean followersServe;

    /** Those of the image that is being applied, which is not the current one yet. */
    volatile Map<Integer, BrokerImage> brokers = Map.of();

    /** Set before any partition is made. It only hands work over. */
    volatile Runnable onDiskFailure = () -> {};

    @Inject
    public Host(LiveConfig config, Clock clock, Scheduler scheduler, ReplicaReports reports) {
        this.clock = clock;
        this.scheduler = scheduler;
        this.reports = reports;
        lagTimeMaxMs = config.current().replica().lagTimeMaxMs();
        followersServe = config.current().plugins().replicaSelector().isPresent();
    }

    public @Nullable BrokerImage broker(int id) {
        return brokers.get(id);
    }
}
