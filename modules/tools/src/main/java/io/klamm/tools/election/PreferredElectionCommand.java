package io.klamm.tools.election;

import io.klamm.tools.cluster.TopicState;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine.Command;

/** {@code kafka-preferred-replica-election}, which Kafka had until 2.8. */
@Command(
        description = "Gives partitions their preferred leader: those of a file, or all.",
        footer = {
            "  ${COMMAND-NAME} --zookeeper localhost:2181",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --path-to-json-file partitions.json"
        })
final class PreferredElectionCommand extends ElectionTool {
    @Override
    protected void run() throws Exception {
        elect(ElectionType.PREFERRED, partitionsInFile(), outcome -> {
            List<TopicPartition> led = Stream.concat(outcome.elected().stream(), outcome.notNeeded().stream())
                    .sorted(TopicState.PARTITION_ORDER)
                    .toList();
            if (!led.isEmpty()) {
                out().println("Successfully completed preferred replica election for partitions "
                        + Elections.listed(led));
            }
            outcome.failed()
                    .forEach((failed, why) -> out().println("Error completing preferred replica election for partition "
                            + failed + ": " + why));
        });
    }
}
