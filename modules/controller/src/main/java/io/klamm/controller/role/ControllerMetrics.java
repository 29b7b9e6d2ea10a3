package io.klamm.controller.role;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.mirror.StoredTopic;
import jakarta.inject.Inject;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** The metrics of the whole cluster. As in Kafka, they are 0 on all but the controller, so that they can be summed. */
public final class ControllerMetrics implements MetricSource {
    private final Controller controller;
    private final Mirrors mirrors;

    @Inject
    ControllerMetrics(Controller controller, Mirrors mirrors) {
        this.controller = controller;
        this.mirrors = mirrors;
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(controller)
                .under("kafka.controller:type=KafkaController")
                .gauge("ActiveControllerCount", ifActive(mirror -> 1))
                .gauge("ActiveBrokerCount", ifActive(mirror -> brokers(mirror, true)))
                .gauge("FencedBrokerCount", ifActive(mirror -> brokers(mirror, false)))
                .gauge(
                        "GlobalTopicCount",
                        ifActive(mirror -> mirror.image().topics().size()))
                .gauge("GlobalPartitionCount", partitions(partition -> true))
                .gauge(
                        "OfflinePartitionsCount",
                        partitions(partition -> partition.leader() == PartitionImage.NO_LEADER))
                .gauge("PreferredReplicaImbalanceCount", partitions(ControllerMetrics::isImbalanced))
                .gauge(
                        "TopicsToDeleteCount",
                        ifActive(mirror -> mirror.topics().values().stream()
                                .filter(StoredTopic::isDeletionRequested)
                                .count()))
                .under("kafka.controller:type=ControllerStats")
                .meter("UncleanLeaderElectionsPerSec", "elections", own -> own.counts.uncleanElections.sum())
                .timer("LeaderElectionRateAndTimeMs", own -> own.counts.electionNanos.counts())
                .timer("AutoLeaderBalanceRateAndTimeMs", own -> own.counts.rebalanceNanos.counts());
    }

    private Function<Controller, Integer> ifActive(ToLongFunction<Mirror> value) {
        return own -> own.isActive() ? (int) value.applyAsLong(mirrors.latest()) : 0;
    }

    private Function<Controller, Integer> partitions(Predicate<PartitionImage> which) {
        return ifActive(mirror -> mirror.image().topics().stream()
                .flatMap(topic -> topic.partitions().stream())
                .filter(which)
                .count());
    }

    private static long brokers(Mirror mirror, boolean admitted) {
        return mirror.members().brokers().values().stream()
                .filter(broker -> mirror.members().isAdmitted(broker) == admitted)
                .count();
    }

    private static boolean isImbalanced(PartitionImage partition) {
        return partition.isStarted()
                && !partition.assignment().isMoving()
                && partition.leader() != partition.replicas().get(0);
    }
}
