package io.klamm.tools.offsets;

import com.google.common.primitives.Longs;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Partitions;
import io.klamm.tools.frame.ToolException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-get-offsets}. */
@Command(
        description = "Prints TOPIC:PARTITION:OFFSET for the end of each partition, its start, or a moment.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic orders",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic-partitions 'orders:0-3,pay.*' --time earliest"
        })
final class GetOffsetsCommand extends ClientTool {
    private record Line(String topic, int partition, long offset) {}

    @Option(names = "--topic", paramLabel = "REGEX", description = "The topics; all by default.")
    String topic = "";

    @Option(names = "--partitions", split = ",", paramLabel = "N", description = "The partitions; all by default.")
    Set<Integer> numbers = new HashSet<>();

    @Option(
            names = "--topic-partitions",
            paramLabel = "REGEX[:RANGE],...",
            description = "Both at once. A range is N, FROM-, -BELOW or FROM-BELOW.")
    @Nullable
    String topicPartitions;

    @Option(names = "--exclude-internal-topics", description = "Leaves out the topics of groups and transactions.")
    boolean withoutInternal;

    @Option(
            names = "--time",
            paramLabel = "WHEN",
            description = "Milliseconds since 1970, or latest (-1, the default), earliest (-2), max-timestamp (-3),"
                    + " earliest-local (-4), latest-tiered (-5) or earliest-pending-upload (-6).")
    String time = "latest";

    @Option(names = "--max-wait-ms", paramLabel = "MS", description = "How long the leaders have to answer.")
    @Nullable
    Integer maxWaitMs;

    @Option(names = "--offsets", hidden = true)
    int offsetsPerPartition = 1;

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        if (offsetsPerPartition != 1) {
            throw new ToolException("--offsets can only be 1, since a broker gives one offset for a time.");
        }
        if (topicPartitions != null) {
            refuseWith("--topic-partitions", "--topic", "--partitions");
        }
        List<Selector> selectors =
                topicPartitions == null ? List.of(Selector.of(topic, numbers)) : Selector.parseAll(topicPartitions);
        OffsetSpec spec = spec();

        Set<String> names = admin().listTopics(new ListTopicsOptions().listInternal(!withoutInternal))
                .names()
                .get();
        Partitions partitions = Partitions.ofTopics(
                admin(),
                names.stream()
                        .filter(name -> selectors.stream().anyMatch(selector -> selector.takes(name)))
                        .toList());
        List<TopicPartition> wanted = partitions.all().stream()
                .filter(partition -> selectors.stream().anyMatch(selector -> selector.takes(partition)))
                .toList();
        if (wanted.isEmpty()) {
            throw new ToolException("No partition matches.");
        }
        List<Line> lines =
                partitions.offsets(wanted, spec, new ListOffsetsOptions().timeoutMs(maxWaitMs)).entrySet().stream()
                        .map(found ->
                                new Line(found.getKey().topic(), found.getKey().partition(), found.getValue()))
                        .toList();
        json.print(
                out(),
                lines,
                () -> lines.forEach(
                        line -> out().println(line.topic() + ":" + line.partition() + ":" + line.offset())));
        partitions.requireLeaders(wanted);
    }

    private OffsetSpec spec() {
        return switch (time) {
            case "latest", "-1" -> OffsetSpec.latest();
            case "earliest", "-2" -> OffsetSpec.earliest();
            case "max-timestamp", "-3" -> OffsetSpec.maxTimestamp();
            case "earliest-local", "-4" -> OffsetSpec.earliestLocal();
            case "latest-tiered", "-5" -> OffsetSpec.latestTiered();
            case "earliest-pending-upload", "-6" -> OffsetSpec.earliestPendingUpload();
            default -> {
                Long timestampMs = Longs.tryParse(time);
                if (timestampMs == null || timestampMs < 0) {
                    throw new ToolException("--time is " + UserText.quote(time)
                            + "; it must be milliseconds since 1970, or one of the words that --help lists.");
                }
                yield OffsetSpec.forTimestamp(timestampMs);
            }
        };
    }
}
