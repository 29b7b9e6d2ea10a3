package io.klamm.quota.client;

import static java.util.Objects.requireNonNull;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.time.Clock;
import io.klamm.quota.rule.Kind;
import jakarta.inject.Inject;

/** The rate and the average throttle time of each quota that clients draw on. */
public final class QuotaMetrics implements MetricSource {
    private static final double PERCENT_PER_NANO = 1e-7;

    private final Usages usages;
    private final Clock clock;

    @Inject
    QuotaMetrics(ClientQuotas quotas, Clock clock) {
        usages = quotas.usages();
        this.clock = clock;
    }

    @Override
    public void declare(Catalog catalog) {
        table(catalog, Kind.PRODUCE, "Produce").rate("byte-rate", usage -> usage.amount.sum());
        table(catalog, Kind.FETCH, "Fetch").rate("byte-rate", usage -> usage.amount.sum());
        table(catalog, Kind.THREAD_TIME, "Request")
                .rate("request-time", usage -> usage.amount.sum() * PERCENT_PER_NANO);
        table(catalog, Kind.MUTATIONS, "ControllerMutation")
                .rate("mutation-rate", usage -> usage.amount.sum())
                .value("tokens", usage -> (double)
                        requireNonNull(usage.share).use(clock.elapsedMs(), bucket -> Math.round(bucket.balance())));
    }

    private Columns<Usage> table(Catalog catalog, Kind kind, String type) {
        return catalog.each(() -> usages.charged(kind), usage -> usage.tags)
                .under("kafka.server:type=" + type)
                .average("throttle-time", usage -> usage.throttledMs.sum(), usage -> usage.requests.sum());
    }
}
