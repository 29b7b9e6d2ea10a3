package io.klamm.tools.transactions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Partitions;
import io.klamm.tools.frame.Spellings;
import io.klamm.tools.frame.ToolException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.DescribeProducersOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kafka-transactions}. */
@Command(
        description = "Shows transactions and producers, and finds and aborts transactions that hang.",
        modelTransformer = TransactionsCommand.ShortVersion.class,
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 list --duration-filter 60000",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 find-hanging --topic orders",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 abort --topic orders --partition 0 --start-offset 42"
        })
final class TransactionsCommand extends ClientTool {
    private static final Map<String, List<String>> FLAGS_OF_ACTIONS = ImmutableMap.of(
            "list", List.of("--duration-filter", "--transactional-id-pattern"),
            "describe", List.of("--transactional-id"),
            "describe-producers", List.of("--topic", "--partition", "--broker-id"),
            "find-hanging", List.of("--topic", "--partition", "--broker-id", "--max-transaction-timeout"),
            "abort",
                    List.of(
                            "--topic",
                            "--partition",
                            "--start-offset",
                            "--producer-id",
                            "--producer-epoch",
                            "--coordinator-epoch"),
            "forceTerminateTransaction", List.of("--transactional-id"));

    static final class ShortVersion implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return Spellings.rename(command, "--version", "-v", "--version");
        }
    }

    @Parameters(
            paramLabel = "ACTION",
            description = "list, describe, describe-producers, find-hanging, abort or forceTerminateTransaction.")
    String action = "";

    @Option(
            names = {"--transactional-id", "--transactionalId"},
            paramLabel = "ID",
            description = "Whom to describe or terminate.")
    @Nullable
    String transactionalId;

    @Option(
            names = "--duration-filter",
            paramLabel = "MS",
            description = "Lists only transactions that have run for longer.")
    long leastDurationMs = -1;

    @Option(names = "--transactional-id-pattern", paramLabel = "REGEX", description = "Lists only the ids that match.")
    @Nullable
    String idPattern;

    @Option(
            names = "--topic",
            paramLabel = "NAME",
            description = "The topic to look at; find-hanging takes all by default.")
    @Nullable
    String topic;

    @Option(names = "--partition", paramLabel = "N", description = "Its partition.")
    @Nullable
    Integer partition;

    @Option(
            names = "--broker-id",
            paramLabel = "ID",
            description = "Asks this broker's replicas, rather than the leaders.")
    @Nullable
    Integer brokerId;

    @Option(
            names = "--max-transaction-timeout",
            paramLabel = "MINUTES",
            description = "How long a producer must have been silent; 15 by default.")
    int silentMinutes = 15;

    @Option(names = "--start-offset", paramLabel = "OFFSET", description = "Where the transaction to abort begins.")
    @Nullable
    Long startOffset;

    @Option(names = "--producer-id", paramLabel = "ID", description = "Instead of --start-offset, with the two epochs.")
    @Nullable
    Long producerId;

    @Option(names = "--producer-epoch", paramLabel = "N", description = "As describe-producers shows it.")
    @Nullable
    Short producerEpoch;

    @Option(names = "--coordinator-epoch", paramLabel = "N", description = "As describe-producers shows it.")
    @Nullable
    Integer coordinatorEpoch;

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        if (!FLAGS_OF_ACTIONS.containsKey(action)) {
            throw new ToolException("The action is " + UserText.quote(action) + "; it must be one of "
                    + String.join(", ", FLAGS_OF_ACTIONS.keySet()) + ".");
        }
        refuseOthers(action, FLAGS_OF_ACTIONS);
        Reports reports = new Reports(out(), json);
        switch (action) {
            case "list" ->
                reports.list(admin().listTransactions(new ListTransactionsOptions()
                                .filterOnDuration(leastDurationMs)
                                .filterOnTransactionalIdPattern(idPattern))
                        .allByBrokerId()
                        .get());
            case "describe" -> {
                String id = needed(transactionalId, "--transactional-id", action);
                reports.describe(
                        id,
                        admin().describeTransactions(List.of(id))
                                .description(id)
                                .get());
            }
            case "describe-producers" -> reports.producers(producersOf(onePartition()));
            case "find-hanging" ->
                reports.hanging(Hanging.among(admin(), searched(), asking(), Duration.ofMinutes(silentMinutes)));
            case "abort" -> abort(onePartition());
            default -> terminate(needed(transactionalId, "--transactional-id", action));
        }
    }

    private TopicPartition onePartition() throws ExecutionException, InterruptedException {
        TopicPartition named =
                new TopicPartition(needed(topic, "--topic", action), needed(partition, "--partition", action));
        Partitions.ofTopics(admin(), List.of(named.topic())).requireAll(Set.of(named));
        return named;
    }

    private DescribeProducersOptions asking() throws ExecutionException, InterruptedException {
        int id = requireNonNullElse(brokerId, -1);
        if (brokerId != null
                && admin().describeCluster().nodes().get().stream().noneMatch(broker -> broker.id() == id)) {
            throw new ToolException("No live broker has the id " + id + ".");
        }
        return brokerId == null ? new DescribeProducersOptions() : new DescribeProducersOptions().brokerId(id);
    }

    private List<ProducerState> producersOf(TopicPartition one) throws ExecutionException, InterruptedException {
        return admin().describeProducers(List.of(one), asking())
                .partitionResult(one)
                .get()
                .activeProducers();
    }

    private Collection<TopicPartition> searched() throws ExecutionException, InterruptedException {
        if (partition != null) {
            return List.of(onePartition());
        }
        Partitions partitions = Partitions.ofTopics(
                admin(),
                topic == null
                        ? admin().listTopics(new ListTopicsOptions().listInternal(true))
                                .names()
                                .get()
                        : List.of(topic));
        if (topic != null && partitions.all().isEmpty()) {
            throw new ToolException("The topic " + UserText.quote(topic) + " does not exist.");
        }
        if (brokerId != null) {
            return partitions.on(brokerId);
        }
        partitions.requireLeaders(partitions.all());
        return partitions.all();
    }

    private void abort(TopicPartition one) throws ExecutionException, InterruptedException {
        long id;
        short epoch;
        int coordinator;
        if (oneOf("--start-offset", "--producer-id").equals("--start-offset")) {
            refuseWith("--start-offset", "--producer-epoch", "--coordinator-epoch");
            OptionalLong start = OptionalLong.of(requireNonNull(startOffset));
            ProducerState producer = producersOf(one).stream()
                    .filter(state -> state.currentTransactionStartOffset().equals(start))
                    .findFirst()
                    .orElseThrow(() -> new ToolException(
                            "No open transaction begins at offset " + startOffset + " of " + one + "."));
            id = producer.producerId();
            epoch = (short) producer.producerEpoch();
            coordinator = producer.coordinatorEpoch().orElse(0);
        } else {
            id = requireNonNull(producerId);
            epoch = needed(producerEpoch, "--producer-epoch", "--producer-id");
            // It is shown as -1 for a producer that no marker has ever named.
            coordinator = Math.max(0, needed(coordinatorEpoch, "--coordinator-epoch", "--producer-id"));
        }
        admin().abortTransaction(new AbortTransactionSpec(one, id, epoch, coordinator))
                .all()
                .get();
        json.print(out(), Map.of("abortedProducerId", id), () -> {});
    }

    private void terminate(String id) throws ExecutionException, InterruptedException {
        // Fencing an id that does not exist would create it, and hide a slip of the finger.
        admin().describeTransactions(List.of(id)).description(id).get();
        admin().forceTerminateTransaction(id).result().get();
        json.print(out(), Map.of("terminated", id), () -> {});
    }
}
