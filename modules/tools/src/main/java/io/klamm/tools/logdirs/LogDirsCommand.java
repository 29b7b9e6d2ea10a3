package io.klamm.tools.logdirs;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Partitions;
import io.klamm.tools.frame.Spellings;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code kafka-log-dirs}. */
@Command(
        description = "Prints each broker's log dirs, with the size of every replica, as JSON.",
        modelTransformer = LogDirsCommand.BrokerListHasIds.class,
        footer = "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --describe --broker-list 1,2 --topic-list orders")
final class LogDirsCommand extends ClientTool {
    private record Report(List<Broker> brokers, int version) {}

    private record Broker(int broker, List<Dir> logDirs) {}

    private record Dir(List<Replica> partitions, @Nullable String error, String logDir) {}

    private record Replica(TopicPartition partition, long size, long offsetLag, boolean isFuture) {}

    /** In every other command, that flag gives addresses. */
    static final class BrokerListHasIds implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            Spellings.rename(command, "--bootstrap-server", "--bootstrap-server");
            return Spellings.rename(command, "--broker-ids", "--broker-list");
        }
    }

    @Option(names = "--describe", description = "The only action, and so the default.")
    boolean describe;

    @Option(names = "--broker-ids", paramLabel = "ID,...", description = "The brokers; all by default.")
    String brokerIds = "";

    @Option(names = "--topic-list", paramLabel = "NAME,...", description = "The topics; all by default.")
    String topicNames = "";

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        Set<Integer> live =
                admin().describeCluster().nodes().get().stream().map(Node::id).collect(toCollection(TreeSet::new));
        Set<Integer> asked = new TreeSet<>();
        for (String word : items(brokerIds)) {
            Integer id = Ints.tryParse(word);
            if (id == null || !live.contains(id)) {
                throw new ToolException("--broker-list has " + UserText.quote(word) + ", and the live brokers are "
                        + Joiner.on(", ").join(live) + ".");
            }
            asked.add(id);
        }
        Set<String> topics = items(topicNames);
        Map<Integer, Map<String, LogDirDescription>> byBroker =
                new TreeMap<>(admin().describeLogDirs(asked.isEmpty() ? live : asked)
                        .allDescriptions()
                        .get());
        List<Broker> brokers = new ArrayList<>();
        byBroker.forEach((id, dirs) -> brokers.add(new Broker(
                id,
                new TreeMap<>(dirs)
                        .entrySet().stream()
                                .map(dir -> dirOf(dir.getKey(), dir.getValue(), topics))
                                .toList())));
        if (!json.isWanted()) {
            // Scripts skip these two lines.
            out().println("Querying brokers for log directories information");
            out().println("Received log directory information from brokers "
                    + Joiner.on(',').join(byBroker.keySet()));
        }
        out().println(JsonOutput.text(new Report(brokers, 1)));
    }

    private static Set<String> items(String list) {
        return ImmutableSet.copyOf(
                Splitter.on(',').trimResults().omitEmptyStrings().split(list));
    }

    private static Dir dirOf(String path, LogDirDescription dir, Set<String> topics) {
        List<Replica> replicas = dir.replicaInfos().entrySet().stream()
                .filter(entry ->
                        topics.isEmpty() || topics.contains(entry.getKey().topic()))
                .map(entry -> new Replica(
                        entry.getKey(),
                        entry.getValue().size(),
                        entry.getValue().offsetLag(),
                        entry.getValue().isFuture()))
                .sorted(comparing(Replica::partition, Partitions.IN_ORDER))
                .toList();
        return new Dir(
                replicas, dir.error() == null ? null : dir.error().getClass().getName(), path);
    }
}
