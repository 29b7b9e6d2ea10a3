package io.klamm.tools.records;

import static java.util.Objects.requireNonNull;

import io.klamm.tools.cluster.PartitionFile;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Partitions;
import io.klamm.tools.frame.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.DeletedRecords;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-delete-records}. */
@Command(
        description = "Deletes the records of partitions below an offset, or all of them for the offset -1.",
        footer = {
            "  echo '{\"partitions\": [{\"topic\": \"orders\", \"partition\": 0, \"offset\": 100}], \"version\": 1}' > cut.json",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --offset-json-file cut.json"
        })
final class DeleteRecordsCommand extends ClientTool {
    private record Outcome(
            String topic,
            int partition,
            @Nullable Long lowWatermark,
            @Nullable String error) {
        String asLine() {
            return "partition: " + topic + "-" + partition + "\t"
                    + (error == null ? "low_watermark: " + lowWatermark : "error: " + error);
        }
    }

    @Option(
            names = "--offset-json-file",
            required = true,
            paramLabel = "FILE",
            description = "The partitions and their offsets.")
    Path path = Path.of("");

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        Map<TopicPartition, RecordsToDelete> cuts = read(new PartitionFile(path));
        // The client would wait for a missing partition to appear, and a slip should not delete half of what was meant.
        Partitions partitions = Partitions.ofTopics(
                admin(), cuts.keySet().stream().map(TopicPartition::topic).toList());
        partitions.requireAll(cuts.keySet());

        Map<TopicPartition, KafkaFuture<DeletedRecords>> answers =
                admin().deleteRecords(cuts).lowWatermarks();
        List<Outcome> outcomes = new ArrayList<>();
        for (TopicPartition partition : cuts.keySet()) {
            KafkaFuture<DeletedRecords> answer = requireNonNull(answers.get(partition));
            String error = Failures.of(answer).orElse(null);
            outcomes.add(new Outcome(
                    partition.topic(),
                    partition.partition(),
                    error == null ? answer.get().lowWatermark() : null,
                    error));
        }
        json.print(out(), outcomes, () -> {
            out().println("Executing records delete operation");
            out().println("Records delete operation completed:");
            outcomes.forEach(outcome -> out().println(outcome.asLine()));
        });
        List<Outcome> failed =
                outcomes.stream().filter(outcome -> outcome.error() != null).toList();
        if (!failed.isEmpty()) {
            throw new ToolException("The deletion failed in " + failed.size() + " of " + outcomes.size()
                    + " partitions: " + failed.get(0).error());
        }
    }

    private static Map<TopicPartition, RecordsToDelete> read(PartitionFile file) {
        Map<TopicPartition, RecordsToDelete> cuts = new TreeMap<>(Partitions.IN_ORDER);
        file.partitions().forEach((partition, item) -> {
            if (!item.path("offset").isIntegralNumber()
                    || !item.path("offset").canConvertToLong()
                    || item.path("offset").longValue() < -1) {
                throw file.refuse("needs an \"offset\" of at least -1 for " + partition);
            }
            cuts.put(partition, RecordsToDelete.beforeOffset(item.path("offset").longValue()));
        });
        return cuts;
    }
}
