package io.klamm.tools.topics;

import static java.util.Objects.requireNonNullElse;

import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.frame.ToolException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The flags that narrow {@code --describe}. A partition is shown if any of them picks it. */
final class PartitionFilter {
    static final List<String> FLAGS = List.of(
            "--topics-with-overrides",
            "--under-replicated-partitions",
            "--unavailable-partitions",
            "--under-min-isr-partitions",
            "--at-min-isr-partitions");

    @Option(
            names = "--topics-with-overrides",
            description = "Describes only topics with settings, without their partitions.")
    boolean withOverrides;

    @Option(names = "--under-replicated-partitions", description = "Only partitions with a replica out of sync.")
    boolean underReplicated;

    @Option(names = "--unavailable-partitions", description = "Only partitions without a live leader.")
    boolean unavailable;

    @Option(
            names = "--under-min-isr-partitions",
            description = "Only partitions with fewer in sync than min.insync.replicas.")
    boolean underMinIsr;

    @Option(names = "--at-min-isr-partitions", description = "Only partitions with exactly that many in sync.")
    boolean atMinIsr;

    boolean picksPartitions() {
        return underReplicated || unavailable || underMinIsr || atMinIsr;
    }

    List<TopicState> apply(List<TopicState> topics, Set<Integer> liveBrokers) {
        if (withOverrides && picksPartitions()) {
            throw new ToolException(
                    "--topics-with-overrides shows no partitions, so it cannot be used with a filter for them.");
        }
        if (!picksPartitions()) {
            return topics.stream()
                    .filter(topic -> !withOverrides || !topic.configs().isEmpty())
                    .toList();
        }
        return topics.stream()
                .map(topic -> new TopicState(
                        topic.name(),
                        topic.id(),
                        topic.configs(),
                        topic.minInsyncReplicas(),
                        topic.partitions().stream()
                                .filter(partition -> picks(topic, partition, liveBrokers))
                                .toList()))
                .filter(topic -> !topic.partitions().isEmpty())
                .toList();
    }

    private boolean picks(TopicState topic, TopicState.Partition partition, Set<Integer> liveBrokers) {
        int inSync = partition.isr().size();
        int minIsr = requireNonNullElse(topic.minInsyncReplicas(), 0);
        boolean leaderless = !liveBrokers.contains(partition.leader());
        return (underReplicated && inSync < partition.replicationFactor())
                || (unavailable && leaderless)
                || (underMinIsr && (leaderless || inSync < minIsr))
                || (atMinIsr && inSync == minIsr);
    }
}
