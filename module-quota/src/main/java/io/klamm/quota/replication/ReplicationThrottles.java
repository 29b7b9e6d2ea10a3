package io.klamm.quota.replication;

import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.config.QuotaConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.quota.Pace;
import io.klamm.core.quota.Throttles;
import io.klamm.core.time.Clock;
import io.klamm.quota.rate.Limit;
import jakarta.inject.Inject;
import java.util.EnumMap;
import java.util.Map;

/** Keeps the rates of copying as the broker's settings have them. */
public final class ReplicationThrottles implements Throttles, Service {
    private final LiveConfig config;
    private final Clock clock;
    private volatile Map<Traffic, Pace> paces = Map.of();

    @Inject
    ReplicationThrottles(LiveConfig config, Clock clock) {
        this.config = config;
        this.clock = clock;
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        config.watch(BrokerConfig::quota, changed -> reconfigure());
        reconfigure();
    }

    @Override
    public void stop() {}

    @Override
    public Pace of(Traffic traffic) {
        return paces.getOrDefault(traffic, Pace.UNLIMITED);
    }

    private synchronized void reconfigure() {
        QuotaConfig quota = config.current().quota();
        Map<Traffic, Pace> next = new EnumMap<>(Traffic.class);
        Map.of(
                        Traffic.LEADER,
                        quota.leader(),
                        Traffic.FOLLOWER,
                        quota.follower(),
                        Traffic.BETWEEN_DIRS,
                        quota.betweenDirs())
                .forEach((traffic, copying) -> {
                    if (copying.bytesPerSecond() != QuotaConfig.NO_LIMIT) {
                        Limit limit = Limit.steady((double) copying.bytesPerSecond(), copying.windows());
                        SharedPace pace =
                                of(traffic) instanceof SharedPace running ? running : new SharedPace(limit, clock);
                        pace.change(limit);
                        next.put(traffic, pace);
                    }
                });
        paces = next;
    }
}
