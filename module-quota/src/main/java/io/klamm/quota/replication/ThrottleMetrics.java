package io.klamm.quota.replication;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.quota.Throttles;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

/** The rate of the copying that each replication throttle covers, while it is set. */
public final class ThrottleMetrics implements MetricSource {
    private static final Map<Throttles.Traffic, String> TYPES = Map.of(
            Throttles.Traffic.LEADER, "LeaderReplication",
            Throttles.Traffic.FOLLOWER, "FollowerReplication",
            Throttles.Traffic.BETWEEN_DIRS, "AlterLogDirsReplication");

    private final Throttles throttles;

    @Inject
    ThrottleMetrics(Throttles throttles) {
        this.throttles = throttles;
    }

    @Override
    public void declare(Catalog catalog) {
        TYPES.forEach((traffic, type) -> catalog.<SharedPace>each(
                        () -> throttles.of(traffic) instanceof SharedPace pace ? List.of(pace) : List.of(),
                        pace -> List.of())
                .under("kafka.server:type=" + type)
                .rate("byte-rate", pace -> (double) pace.spentBytes()));
    }
}
