package io.klamm.tools.cluster;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * A topic as it was read.
 *
 * @param id null while the controller has not given it one
 * @param configs the settings that differ from the defaults
 * @param minInsyncReplicas null where it was read from ZooKeeper, which does not know the brokers' files
 */
public record TopicState(
        String name,
        @Nullable Uuid id,
        Map<String, String> configs,
        @Nullable Integer minInsyncReplicas,
        List<Partition> partitions) {
    public static final int NO_LEADER = -1;

    public static final Comparator<TopicPartition> PARTITION_ORDER =
            comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

    /** {@code replicas} includes those that a reassignment is {@code adding} and {@code removing}. */
    public record Partition(
            int partition,
            int leader,
            List<Integer> replicas,
            List<Integer> isr,
            List<Integer> adding,
            List<Integer> removing,
            List<Integer> elr,
            List<Integer> lastKnownElr) {
        /** The number of replicas from before any reassignment. */
        public int replicationFactor() {
            return (int) replicas.stream().filter(id -> !adding.contains(id)).count();
        }

        /** The replicas once any reassignment has ended. */
        public List<Integer> target() {
            return replicas.stream().filter(id -> !removing.contains(id)).toList();
        }
    }

    /** As Kafka's tools print a list of brokers. */
    public static String joined(Collection<?> items) {
        return items.stream().map(String::valueOf).collect(joining(","));
    }

    public TopicPartition idOf(Partition partition) {
        return new TopicPartition(name, partition.partition());
    }
}
