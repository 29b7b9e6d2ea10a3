package io.klamm.replica.fetch;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** The metrics of parked fetches and fetch sessions. */
public final class FetchMetrics implements MetricSource {
    private final FetchSessions sessions;

    @Inject
    FetchMetrics(FetchHandler handler) {
        sessions = handler.sessions();
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(sessions)
                .under("kafka.server:type=FetchSessionCache")
                .gauge("NumIncrementalFetchSessions", FetchSessions::count)
                .gauge("NumIncrementalFetchPartitionsCached", FetchSessions::partitionCount)
                .meter("IncrementalFetchSessionEvictionsPerSec", "evictions", FetchSessions::evictions);
        catalog.of(sessions.waits.parked, "delayedOperation", "Fetch")
                .under("kafka.server:type=DelayedOperationPurgatory")
                .gauge("PurgatorySize", LongAdder::intValue)
                .gauge("NumDelayedOperations", LongAdder::intValue);
        Map.of("consumer", sessions.waits.expiredOfConsumers, "follower", sessions.waits.expiredOfFollowers)
                .forEach((type, expired) -> catalog.of(expired, "fetcherType", type)
                        .under("kafka.server:type=DelayedFetchMetrics")
                        .meter("ExpiresPerSec", "requests", LongAdder::sum));
    }

    /** Any thread may add to these. */
    static final class Waits {
        final LongAdder parked = new LongAdder();
        final LongAdder expiredOfConsumers = new LongAdder();
        final LongAdder expiredOfFollowers = new LongAdder();
    }
}
