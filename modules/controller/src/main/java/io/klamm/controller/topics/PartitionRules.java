package io.klamm.controller.topics;

import io.klamm.controller.plan.Placement;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.admin.Refusal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;

/** What holds for the partitions that one request adds. One thread uses it. */
final class PartitionRules {
    static final int MAX_PER_REQUEST = 10_000;

    /** What one partition may take of the heap while it is busy. */
    private static final int HEAP_BYTES_PER_PARTITION = 16 << 10;

    private static final long MAX_PER_BROKER = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PARTITION;

    private final ClusterImage image;
    private final Map<Integer, Placement> placements = new HashMap<>();
    private long replicas = -1;
    private long added;

    PartitionRules(ClusterImage image) {
        this.image = image;
    }

    List<List<Integer>> place(int partitions, int replicationFactor, List<List<Integer>> present) {
        int brokers = image.brokers().size();
        if (replicationFactor > brokers) {
            throw new Refusal(
                    Errors.INVALID_REPLICATION_FACTOR,
                    "Replication factor: " + replicationFactor + " larger than available brokers: " + brokers + ".");
        }
        reserve(partitions, replicationFactor);
        List<BrokerImage> staying = image.brokers().values().stream()
                .filter(broker -> !broker.status().stopping())
                .toList();
        Collection<BrokerImage> choice =
                staying.size() >= replicationFactor ? staying : image.brokers().values();
        return placements
                .computeIfAbsent(choice.size(), size -> placementOn(choice))
                .place(partitions, replicationFactor, present);
    }

    private Placement placementOn(Collection<BrokerImage> brokers) {
        Placement placement = new Placement(brokers);
        image.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(partition ->
                                placement.count(partition.assignment().target())));
        return placement;
    }

    List<List<Integer>> accept(List<List<Integer>> assignment, int replicationFactor) {
        for (List<Integer> replicas : assignment) {
            if (replicas.isEmpty() || replicas.size() != replicationFactor) {
                throw new Refusal(
                        Errors.INVALID_REPLICA_ASSIGNMENT,
                        "Every partition needs the same number of replicas, and at least one.");
            }
            if (Set.copyOf(replicas).size() != replicas.size()) {
                throw new Refusal(Errors.INVALID_REPLICA_ASSIGNMENT, "A partition's replicas name one broker twice.");
            }
            for (int id : replicas) {
                if (!image.brokers().containsKey(id)) {
                    throw new Refusal(
                            Errors.INVALID_REPLICA_ASSIGNMENT,
                            "The assignment names broker " + id + ", which is not registered.");
                }
            }
        }
        reserve(assignment.size(), replicationFactor);
        return assignment;
    }

    private void reserve(int partitions, int replicationFactor) {
        if (added + partitions > MAX_PER_REQUEST) {
            throw new Refusal(
                    Errors.POLICY_VIOLATION, "Too many partitions: one request may add " + MAX_PER_REQUEST + ".");
        }
        if (replicas < 0) {
            replicas = image.topics().stream()
                    .flatMap(topic -> topic.partitions().stream())
                    .mapToLong(partition -> partition.replicas().size())
                    .sum();
        }
        long more = (long) partitions * replicationFactor;
        if (replicas + more > MAX_PER_BROKER * image.brokers().size()) {
            throw new Refusal(
                    Errors.POLICY_VIOLATION,
                    "Too many partitions: a broker with this heap holds " + MAX_PER_BROKER
                            + ". Raise -Xmx in KAFKA_HEAP_OPTS.");
        }
        added += partitions;
        replicas += more;
    }
}
