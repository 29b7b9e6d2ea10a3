package io.klamm.replica.partition;

import io.klamm.config.LiveConfig;
import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.MetricSource;
import io.klamm.log.Log;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** The metrics of this broker's partitions. As in Kafka, only a partition's leader tells of its ISR. */
public final class ReplicaMetrics implements MetricSource {
    /** Kafka's allowance beyond {@code transaction.max.timeout.ms}. */
    private static final long LATE_TRANSACTION_MS = Duration.ofMinutes(5).toMillis();

    private final Partitions partitions;
    private final Host host;
    private final LiveConfig config;

    @Inject
    ReplicaMetrics(Partitions partitions, Host host, LiveConfig config) {
        this.partitions = partitions;
        this.host = host;
        this.config = config;
    }

    @Override
    public void declare(Catalog catalog) {
        declareTraffic(catalog);
        catalog.of(host.traffic)
                .under("kafka.server:type=ReplicaManager")
                .meter("IsrShrinksPerSec", "shrinks", all -> all.isrShrinks.sum())
                .meter("IsrExpandsPerSec", "expands", all -> all.isrExpands.sum())
                .meter("FailedIsrUpdatesPerSec", "failedUpdates", all -> all.failedIsrUpdates.sum())
                .gauge("PartitionCount", all -> sum(partition -> 1))
                .gauge(
                        "OfflineReplicaCount",
                        all -> sum(partition -> partition.log().isOnline() ? 0 : 1))
                .gauge("LeaderCount", all -> sum(whereLed(leading -> true)))
                .gauge("UnderReplicatedPartitions", all -> sum(whereLed(Leading::isUnderReplicated)))
                .gauge("UnderMinIsrPartitionCount", all -> sum(whereLed(leading -> leading.spareReplicas() < 0)))
                .gauge("AtMinIsrPartitionCount", all -> sum(whereLed(leading -> leading.spareReplicas() == 0)))
                .gauge(
                        "ReassigningPartitions",
                        all -> sum(
                                whereLed(leading -> leading.state().assignment().isMoving())))
                .gauge(
                        "PartitionsWithLateTransactionsCount",
                        all -> sum(partition -> hasLateTransaction(partition) ? 1 : 0));
        declareWaits(catalog, "Produce", Leading::waitingProduces);
        declareWaits(catalog, "DeleteRecords", Leading::waitingDeletions);
        catalog.each(
                        this::all,
                        partition -> List.of(
                                "topic",
                                partition.id().topic(),
                                "partition",
                                Integer.toString(partition.id().partition())))
                .under("kafka.cluster:type=Partition")
                .gauge("UnderReplicated", whereLed(Leading::isUnderReplicated))
                .gauge("UnderMinIsr", whereLed(leading -> leading.spareReplicas() < 0))
                .gauge("AtMinIsr", whereLed(leading -> leading.spareReplicas() == 0))
                .gauge(
                        "InSyncReplicasCount",
                        ofLeader(leading -> leading.state().isr().size()))
                .gauge(
                        "ReplicasCount",
                        ofLeader(leading -> leading.state().replicas().size()))
                .gauge("LastStableOffsetLag", partition -> unstableRecords(partition.log()));
    }

    private void declareTraffic(Catalog catalog) {
        Columns<TopicTraffic> topics = catalog.each(
                        host.traffic::activeTopics, topic -> List.of("topic", topic.topic()))
                .under("kafka.server:type=BrokerTopicMetrics");
        Columns<BrokerTraffic> together = catalog.of(host.traffic)
                .under("kafka.server:type=BrokerTopicMetrics")
                .meter("ReplicationBytesInPerSec", "bytes", all -> all.replicationBytesIn.sum())
                .meter("ReplicationBytesOutPerSec", "bytes", all -> all.replicationBytesOut.sum())
                .meter("ReassignmentBytesInPerSec", "bytes", all -> all.reassignmentBytesIn.sum())
                .meter("ReassignmentBytesOutPerSec", "bytes", all -> all.reassignmentBytesOut.sum());
        for (Flow flow : Flow.values()) {
            topics.meter(flow.meter(), flow.eventType(), topic -> topic.count(flow));
            together.meter(flow.meter(), flow.eventType(), all -> all.of(flow).sum());
        }
    }

    private void declareWaits(Catalog catalog, String operation, ToIntFunction<Leading> waiting) {
        catalog.of(ofLeader(waiting), "delayedOperation", operation)
                .under("kafka.server:type=DelayedOperationPurgatory")
                .gauge("PurgatorySize", this::sum)
                .gauge("NumDelayedOperations", this::sum);
    }

    private List<Partition> all() {
        List<Partition> all = new ArrayList<>();
        partitions.topics().forEach(topic -> topic.forEach(all::add));
        return all;
    }

    private int sum(Function<Partition, Integer> each) {
        return all().stream().mapToInt(each::apply).sum();
    }

    private static Function<Partition, Integer> whereLed(Predicate<Leading> condition) {
        return ofLeader(leading -> condition.test(leading) ? 1 : 0);
    }

    private static Function<Partition, Integer> ofLeader(ToIntFunction<Leading> value) {
        return partition -> {
            Leading leading = partition.leading();
            return leading == null ? 0 : value.applyAsInt(leading);
        };
    }

    private static long unstableRecords(Log log) {
        return Math.max(0, log.highWatermark() - log.stableOffset());
    }

    private boolean hasLateTransaction(Partition partition) {
        long lateBeforeMs = host.clock.wallMs() - config.current().txn().maxTimeoutMs() - LATE_TRANSACTION_MS;
        return partition.leading() != null
                && unstableRecords(partition.log()) > 0
                && partition.log().producers().stream()
                        .anyMatch(producer ->
                                producer.transactionFirstOffset() >= 0 && producer.lastSeenMs() < lateBeforeMs);
    }
}
