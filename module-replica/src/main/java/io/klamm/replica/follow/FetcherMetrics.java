package io.klamm.replica.follow;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import io.klamm.replica.partition.Following;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicIdPartition;

/** How far this broker's followers are behind their leaders. */
public final class FetcherMetrics implements MetricSource {
    /** A replica, with its fetcher under the name that Kafka gives that. */
    record Copying(Following following, String fetcher) {}

    private final Fetchers fetchers;

    @Inject
    FetcherMetrics(Fetchers fetchers) {
        this.fetchers = fetchers;
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(fetchers, "clientId", "Replica")
                .under("kafka.server:type=ReplicaFetcherManager")
                .gauge(
                        "MaxLag",
                        all -> following().mapToLong(Following::lag).max().orElse(0))
                .gauge("FailedPartitionsCount", all ->
                        (int) following().filter(Following::isFailing).count());
        catalog.each(fetchers::copying, FetcherMetrics::tags)
                .under("kafka.server:type=FetcherLagMetrics")
                .gauge("ConsumerLag", copying -> copying.following().lag());
    }

    private Stream<Following> following() {
        return fetchers.copying().stream().map(Copying::following);
    }

    private static List<String> tags(Copying copying) {
        TopicIdPartition id = copying.following().partition().id();
        return List.of(
                "clientId", copying.fetcher(), "topic", id.topic(), "partition", Integer.toString(id.partition()));
    }
}
