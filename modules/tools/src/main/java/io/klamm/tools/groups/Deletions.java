package io.klamm.tools.groups;

import static java.util.stream.Collectors.joining;

import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Table;
import io.klamm.tools.frame.ToolException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DeleteConsumerGroupOffsetsResult;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** {@code --delete} and {@code --delete-offsets}. Both do what they can, tell of it, and then fail for the rest. */
record Deletions(Admin admin, PrintStream out, JsonOutput json) {
    private static final int PARTITION_CHARS = 10;

    private record Outcome(String topic, int partition, Optional<String> error) {}

    void ofGroups(Set<String> groups) throws InterruptedException {
        List<String> deleted = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (Map.Entry<String, KafkaFuture<Void>> answer :
                new TreeMap<>(admin.deleteConsumerGroups(groups).deletedGroups()).entrySet()) {
            Failures.of(answer.getValue())
                    .ifPresentOrElse(
                            why -> refusals.add("'" + answer.getKey() + "' (" + why.replaceFirst("\\.$", "") + ")"),
                            () -> deleted.add(answer.getKey()));
        }
        json.print(out, Map.of("deleted", deleted), () -> {
            if (refusals.isEmpty()) {
                out.println("Deletion of requested consumer groups (" + quoted(deleted) + ") was successful.");
            } else if (!deleted.isEmpty()) {
                out.println("These consumer groups were deleted successfully: " + quoted(deleted));
            }
        });
        if (!refusals.isEmpty()) {
            throw new ToolException("These groups could not be deleted: " + String.join(", ", refusals) + ".");
        }
    }

    void ofOffsets(String group, Set<TopicPartition> partitions) throws InterruptedException {
        DeleteConsumerGroupOffsetsResult result = admin.deleteConsumerGroupOffsets(group, partitions);
        List<Outcome> outcomes = new ArrayList<>();
        for (TopicPartition partition : partitions) {
            outcomes.add(new Outcome(
                    partition.topic(), partition.partition(), Failures.of(result.partitionResult(partition))));
        }
        Optional<String> firstError =
                outcomes.stream().flatMap(outcome -> outcome.error().stream()).findFirst();
        json.print(out, outcomes, () -> {
            if (firstError.isEmpty()) {
                out.println("Request succeeded for deleting offsets from group " + group + ".");
            }
            out.println();
            Table table = new Table()
                    .columns("TOPIC")
                    .column("PARTITION", PARTITION_CHARS)
                    .columns("STATUS");
            outcomes.forEach(outcome -> table.row(
                    outcome.topic(),
                    outcome.partition(),
                    outcome.error().map(why -> "Error: " + why).orElse("Successful")));
            table.print(out);
        });
        if (firstError.isPresent()) {
            throw new ToolException("Not every offset of the group '" + group + "' was deleted: " + firstError.get());
        }
    }

    static String quoted(Collection<String> groups) {
        return groups.stream().map(group -> "'" + group + "'").collect(joining(", "));
    }
}
