package io.klamm.replica;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.api.KnownPartitions;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.tags.VitalSigns;
import io.klamm.replica.fetch.FetchHandler;
import io.klamm.replica.fetch.FetchMetrics;
import io.klamm.replica.fetch.ReadReplicas;
import io.klamm.replica.follow.FetcherMetrics;
import io.klamm.replica.follow.Fetchers;
import io.klamm.replica.offsets.DeleteRecordsHandler;
import io.klamm.replica.offsets.EpochEndHandler;
import io.klamm.replica.offsets.LeaderBacklogs;
import io.klamm.replica.offsets.ListOffsetsHandler;
import io.klamm.replica.offsets.UnreadTimes;
import io.klamm.replica.partition.Followers;
import io.klamm.replica.partition.Host;
import io.klamm.replica.partition.LeadershipWatchers;
import io.klamm.replica.partition.LocalMarkers;
import io.klamm.replica.partition.OwnVitals;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.ReplicaMetrics;
import io.klamm.replica.partition.Replicas;
import io.klamm.replica.produce.ProduceHandler;
import io.klamm.replica.txn.DescribeProducersHandler;
import io.klamm.replica.txn.WriteTxnMarkersHandler;

/** Binds this broker's partitions, and the requests that write and read them. */
public final class ReplicaModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(Partitions.class).in(Scopes.SINGLETON);
        bind(KnownPartitions.class).to(Partitions.class);
        bind(Host.class).in(Scopes.SINGLETON);
        bind(Markers.class).to(LocalMarkers.class);
        bind(VitalSigns.class).to(OwnVitals.class);
        bind(Followers.class).to(Fetchers.class);
        bind(LeadershipWatchers.class).in(Scopes.SINGLETON);
        bind(Leaderships.class).to(LeadershipWatchers.class);
        Service.bind(binder(), ReadReplicas.class);
        Service.bind(binder(), Fetchers.class);
        Service.bind(binder(), Replicas.class);
        Service.bind(binder(), LeaderBacklogs.class);
        bind(Backlogs.class).to(LeaderBacklogs.class);
        bind(UnreadTimes.class).in(Scopes.SINGLETON);

        MetricSource.bind(binder(), ReplicaMetrics.class);
        MetricSource.bind(binder(), FetchMetrics.class);
        MetricSource.bind(binder(), FetcherMetrics.class);

        ApiHandlers.bind(binder(), ProduceHandler.class);
        ApiHandlers.bind(binder(), FetchHandler.class);
        ApiHandlers.bind(binder(), ListOffsetsHandler.class);
        ApiHandlers.bind(binder(), EpochEndHandler.class);
        ApiHandlers.bind(binder(), DeleteRecordsHandler.class);
        ApiHandlers.bind(binder(), WriteTxnMarkersHandler.class);
        ApiHandlers.bind(binder(), DescribeProducersHandler.class);
    }
}
