package io.klamm.controller.topics;

import io.klamm.controller.admin.Refusal;
import io.klamm.controller.plan.Placement;
import io.klamm.metadata.ClusterImage;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;

/** What holds for the partitions that one request adds. One thread uses it. */
final class PartitionRules {
    static final int MAX_PER_REQUEST = 10_000;

    /** What one partition may take of the heap while it is busy. */
    private static final int HEAP_BYTES_PER_PARTITION = 16 << 10;

    private static final long MAX_PER_BROKER = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PARTITION;

    private final ClusterImage image;
    private long existing = -1;
    private long added;

    PartitionRules(ClusterImage image) {
        this.image = image;
    }

    List<List<Integer>> place(int partitions, int replicationFactor, int start) {
        int brokers = image.brokers().size();
        if (replicationFactor > brokers) {
            throw new Refusal(
                    Errors.INVALID_REPLICATION_FACTOR,
                    "Replication factor: " + replicationFactor + " larger than available brokers: " + brokers + ".");
        }
        requireUnreplicated(replicationFactor);
        reserve(partitions);
        return Placement.spread(image.brokers().keySet(), partitions, replicationFactor, start);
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
        requireUnreplicated(replicationFactor);
        reserve(assignment.size());
        return assignment;
    }

    private static void requireUnreplicated(int replicationFactor) {
        if (replicationFactor > 1) {
            throw new Refusal(
                    Errors.INVALID_REPLICATION_FACTOR,
                    "This release keeps one replica of each partition, not " + replicationFactor + ".");
        }
    }

    private void reserve(int partitions) {
        if (added + partitions > MAX_PER_REQUEST) {
            throw new Refusal(
                    Errors.POLICY_VIOLATION, "Too many partitions: one request may add " + MAX_PER_REQUEST + ".");
        }
        if (existing < 0) {
            existing = image.topics().stream()
                    .mapToLong(topic -> topic.partitions().size())
                    .sum();
        }
        if (existing + added + partitions > MAX_PER_BROKER * image.brokers().size()) {
            throw new Refusal(
                    Errors.POLICY_VIOLATION,
                    "Too many partitions: a broker with this heap holds " + MAX_PER_BROKER
                            + ". Raise -Xmx in KAFKA_HEAP_OPTS.");
        }
        added += partitions;
    }
}
