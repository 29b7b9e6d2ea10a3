package io.klamm.tools.election;

import io.klamm.tools.cluster.ClusterTool;
import io.klamm.tools.cluster.PartitionFile;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.frame.ClientSettings;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.ToolException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the two commands for elections share. */
abstract class ElectionTool extends ClusterTool {
    @Option(
            names = "--path-to-json-file",
            paramLabel = "FILE",
            description = "The partitions, as {\"partitions\":[{\"topic\":\"orders\",\"partition\":0}]}.")
    @Nullable
    Path file;

    @Option(names = "--admin.config", paramLabel = "FILE", description = "The older name of --command-config.")
    @Nullable
    Path adminConfig;

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected final void addSettings(ClientSettings given) {
        given.addFile(adminConfig);
    }

    /** Null if no file is given. */
    final @Nullable Set<TopicPartition> partitionsInFile() {
        return file == null ? null : new PartitionFile(file).partitions().keySet();
    }

    /** With null, for all partitions. {@code print} gives the lines for what a broker has answered. */
    final void elect(ElectionType type, @Nullable Set<TopicPartition> partitions, Consumer<Elections.Outcome> print)
            throws Exception {
        requireOneWay();
        if (!viaZooKeeper()) {
            Elections.Outcome outcome = Elections.throughBroker(admin(), type, partitions);
            json.print(out(), outcome, () -> print.accept(outcome));
            outcome.requireSuccess();
            return;
        }
        refuseWith("--zookeeper", "--admin.config");
        if (type != ElectionType.PREFERRED) {
            throw new ToolException("Only a broker can be asked for an unclean election; use --bootstrap-server.");
        }
        List<TopicPartition> requested = Elections.throughZooKeeper(visit(), topics(), partitions);
        json.print(out(), Map.of("requested", requested), () -> {
            out().println("Created preferred replica election path with " + TopicState.joined(requested));
            out().println("Successfully started preferred replica election for partitions Set("
                    + Elections.listed(requested) + ")");
        });
    }
}
