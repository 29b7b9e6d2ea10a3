package io.klamm.tools.election;

import java.util.Set;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kafka-leader-election}. */
@Command(
        description = "Gives partitions their preferred leader, or any leader where they have none.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --election-type preferred --all-topic-partitions",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --election-type unclean --topic orders --partition 3"
        })
final class LeaderElectionCommand extends ElectionTool {
    @Option(
            names = "--election-type",
            paramLabel = "TYPE",
            description = "preferred, or unclean, which takes a replica that is out of sync and may lose records.")
    @Nullable
    ElectionType type;

    @Option(names = "--all-topic-partitions", description = "Every partition that needs it.")
    boolean all;

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic of --partition.")
    @Nullable
    String topic;

    @Option(names = "--partition", paramLabel = "N", description = "One partition.")
    @Nullable
    Integer partition;

    @Override
    protected void run() throws Exception {
        ElectionType kind = needed(type, "--election-type", "An election");
        String choice = oneOf("--all-topic-partitions", "--topic", "--path-to-json-file");
        if (topic == null) {
            refuseWith(choice, "--partition");
        }
        Set<TopicPartition> partitions = topic == null
                ? partitionsInFile()
                : Set.of(new TopicPartition(topic, needed(partition, "--partition", choice)));
        elect(kind, partitions, outcome -> {
            if (!outcome.elected().isEmpty()) {
                out().println("Successfully completed leader election (" + kind + ") for partitions "
                        + Elections.listed(outcome.elected()));
            }
            if (!outcome.notNeeded().isEmpty()) {
                out().println("Valid replica already elected for partitions " + Elections.listed(outcome.notNeeded()));
            }
            outcome.failed()
                    .forEach((failed, why) -> out().println("Error completing leader election (" + kind
                            + ") for partition: " + failed + ": " + why));
        });
    }
}
