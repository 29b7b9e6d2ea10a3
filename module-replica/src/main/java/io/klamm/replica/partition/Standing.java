package io.klamm.replica.partition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.klamm.log.Log;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.LocalStatus;
import io.klamm.metadata.LogEnd;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.PartitionSet;
import io.klamm.metadata.ReplicaReports;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicIdPartition;

/** Tells the cluster what the controller and the other replicas need to know of this broker's. {@link Replicas} owns it. */
final class Standing {
    private final LocalStatus status;
    private final ReplicaReports reports;
    private final Set<PartitionId> missing = new HashSet<>();
    private final Set<Partition> offline = new HashSet<>();
    private final Set<Partition> leaderless = new HashSet<>();

    Standing(LocalStatus status, ReplicaReports reports) {
        this.status = status;
        this.reports = reports;
    }

    void lacks(TopicIdPartition replica) {
        missing.add(PartitionId.of(replica));
    }

    /** The controller has taken note of what was missing. */
    void admitted() {
        missing.clear();
    }

    /** Call it after the partition has taken the role that its state gives it. */
    void look(Partition partition) {
        PartitionImage state = partition.state();
        boolean isOffline = partition.checkDisk();
        mark(offline, partition, isOffline);
        mark(
                leaderless,
                partition,
                !isOffline
                        && state != null
                        && state.isStarted()
                        && state.leader() == PartitionImage.NO_LEADER
                        && state.replicas().size() > 1);
    }

    boolean hasOffline() {
        return !offline.isEmpty();
    }

    void forget(Partition partition) {
        offline.remove(partition);
        leaderless.remove(partition);
    }

    private static void mark(Set<Partition> set, Partition partition, boolean member) {
        if (member) {
            set.add(partition);
        } else if (!set.isEmpty()) {
            set.remove(partition);
        }
    }

    void publish(Map<Integer, BrokerImage> brokers) {
        PartitionSet nowMissing = PartitionSet.of(missing);
        PartitionSet nowOffline = PartitionSet.of(offline.stream()
                .map(partition -> PartitionId.of(partition.id()))
                .collect(toSet()));
        // Where they do not all fit, each broker tells of the same ones, and first of those that can be decided.
        Map<PartitionId, LogEnd> ends = leaderless.stream()
                .sorted(Comparator.comparing((Partition partition) -> !brokers.keySet()
                                .containsAll(stateOf(partition).candidates().all()))
                        .thenComparing(partition -> partition.id().topicId())
                        .thenComparing(partition -> partition.id().partition()))
                .limit(BrokerStatus.MAX_LOG_ENDS)
                .collect(toMap(partition -> PartitionId.of(partition.id()), Standing::endOf));
        status.update(now -> now.withReplicas(nowMissing, nowOffline, ends));
    }

    private static LogEnd endOf(Partition partition) {
        Log log = partition.log();
        return new LogEnd(
                stateOf(partition).leaderEpoch(),
                log.endOffset() == 0 ? -1 : log.leaderEpochAt(Math.max(log.startOffset(), log.endOffset() - 1)),
                log.endOffset());
    }

    private static PartitionImage stateOf(Partition partition) {
        return requireNonNull(partition.state());
    }

    /** The other replicas keep their tombstones until this one has compacted past them. */
    void publishCompaction(HostedTopic topic, int brokerId) {
        Map<Integer, Long> offsets = new HashMap<>();
        topic.forEach(partition -> {
            if (stateOf(partition).replicas().size() > 1 && partition.log().compactedUpTo() > 0) {
                offsets.put(partition.id().partition(), partition.log().compactedUpTo());
            }
        });
        if (!offsets.equals(topic.image().compacted().getOrDefault(brokerId, Map.of()))) {
            reports.compacted(topic.image().id(), offsets);
        }
    }
}
