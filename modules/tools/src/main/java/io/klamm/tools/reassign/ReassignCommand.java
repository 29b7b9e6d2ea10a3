package io.klamm.tools.reassign;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.metadata.Assignment;
import io.klamm.tools.cluster.ClusterTool;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.configs.AdminConfigs;
import io.klamm.tools.configs.ZooKeeperConfigs;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** {@code kafka-reassign-partitions}. */
@Command(
        description = "Moves partitions between brokers and between log dirs.",
        modelTransformer = ReassignCommand.BrokerListOfIds.class,
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --generate --drain 3 --json > plan.json",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --execute --wait \\",
            "      --reassignment-json-file plan.json --throttle 50000000",
            "  ${COMMAND-NAME} --zookeeper localhost:2181 --verify --reassignment-json-file plan.json"
        })
final class ReassignCommand extends ClusterTool {
    /** In this command alone, Kafka's {@code --broker-list} holds broker ids and no address. */
    static final class BrokerListOfIds implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            rename(command, "--bootstrap-server", "--bootstrap-server");
            rename(command, "--brokers", "--brokers", "--broker-list");
            return command;
        }

        private static void rename(CommandSpec command, String flag, String... names) {
            OptionSpec option = command.findOption(flag);
            command.remove(option).addOption(option.toBuilder().names(names).build());
        }
    }

    @Option(names = "--generate", description = "Proposes a plan that moves as few replicas as it can.")
    boolean generate;

    @Option(names = "--execute", description = "Begins the moves of a plan.")
    boolean execute;

    @Option(
            names = "--verify",
            description = "Shows how far a plan has come, and removes the throttles once nothing moves.")
    boolean verify;

    @Option(names = "--cancel", description = "Takes back the moves of a plan that have not ended.")
    boolean cancel;

    @Option(names = "--list", description = "Prints the partitions that are moving.")
    boolean list;

    @Option(
            names = "--reassignment-json-file",
            paramLabel = "FILE",
            description =
                    "The plan, as {\"version\":1,\"partitions\":[{\"topic\":\"orders\",\"partition\":0,\"replicas\":[2,3]}]}. A partition may also have \"log_dirs\".")
    @Nullable
    Path planFile;

    @Option(
            names = "--wait",
            description =
                    "With --execute or --verify, shows the progress until the end. Under klamm, --execute does so by default.")
    boolean waits;

    @Option(names = "--no-wait", description = "Returns once the moves have begun.")
    boolean returnsAtOnce;

    @Option(names = "--preserve-throttles", description = "Leaves the throttles in place at the end.")
    boolean preservesThrottles;

    @Mixin
    Generation generation = new Generation();

    @Mixin
    Execution execution = new Execution();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        String action = oneOf("--generate", "--execute", "--verify", "--cancel", "--list");
        refuseFlagsOfOtherActions(action);
        if (generate) {
            generate();
        } else if (list) {
            NavigableMap<TopicPartition, Assignment> moves = new TreeMap<>(TopicState.PARTITION_ORDER);
            moves.putAll(site().moves().ongoing());
            lines().ongoing(moves);
            printJson(moves);
        } else {
            Plan plan = Plan.read(needed(planFile, "--reassignment-json-file", action));
            if (execute) {
                execute(plan);
            } else if (verify) {
                printJson(verify(plan, waits, true));
            } else {
                cancel(plan);
            }
        }
    }

    private void refuseFlagsOfOtherActions(String action) {
        if (!generate) {
            refuseWith(action, Generation.FLAGS.toArray(String[]::new));
        }
        if (!execute) {
            refuseWith(action, Execution.FLAGS.toArray(String[]::new));
            refuseWith(action, "--no-wait");
        }
        if (generate || list) {
            refuseWith(action, "--reassignment-json-file", "--preserve-throttles");
        }
        if (!execute && !verify) {
            refuseWith(action, "--wait");
        }
        if (waits) {
            refuseWith("--wait", "--no-wait");
        }
        // Kafka 2.3 takes both addresses here, the broker's for the log dirs.
        if (!viaZooKeeper() || !has("--bootstrap-server")) {
            requireOneWay();
        }
    }

    private Site site() throws IOException {
        return viaZooKeeper()
                ? new Site(
                        topics(),
                        new ZooKeeperMoves(visit()),
                        new ZooKeeperConfigs(visit()),
                        has("--bootstrap-server") ? admin() : null)
                : new Site(topics(), new AdminMoves(admin()), new AdminConfigs(admin()), admin());
    }

    private ReassignLines lines() {
        return new ReassignLines(
                json.isWanted() ? new PrintStream(OutputStream.nullOutputStream(), false, UTF_8) : out(),
                viaZooKeeper());
    }

    private void printJson(Object result) {
        json.print(out(), result, () -> {});
    }

    /** With {@code --json} it prints the proposal alone, ready to be executed. */
    private void generate() throws Exception {
        Generation.Proposal proposal = generation.propose(site());
        Plan proposed = Plan.of(proposal.proposed(), Map.of());
        lines().generated(
                        Plan.of(
                                proposal.current(),
                                viaZooKeeper() ? Map.of() : site().logDirs().current(proposal.current())),
                        proposed);
        printJson(proposed.fields());
    }

    private void execute(Plan plan) throws Exception {
        Map<String, Object> result = new LinkedHashMap<>();
        Object rollback =
                execution.start(plan, site(), lines(), preservesThrottles).fields();
        result.put("rollback", rollback);
        result.put("started", plan.replicas().keySet());
        if (waits || (isUnderKlamm() && !returnsAtOnce)) {
            // The wait may fail or be cut short, and the way back must be known then too.
            json.print(terminal().err(), Map.of("rollback", rollback), () -> {});
            // Throttles that this run has not set are the operator's.
            result.put("status", verify(plan, true, has("--throttle") || has("--replica-alter-log-dirs-throttle")));
        }
        printJson(result);
    }

    private Status verify(Plan plan, boolean untilTheEnd, boolean unthrottles) throws Exception {
        Status status = untilTheEnd
                ? Waiting.untilTheEnd(() -> Status.of(plan, site()), terminal().err()::println, Thread::sleep)
                : Status.of(plan, site());
        lines().status(status);
        if (status.has(Status.State.IN_PROGRESS)) {
            terminal().err().println(status.progress());
        } else if (unthrottles && status.clusterAtRest()) {
            removeThrottles(plan);
        }
        if (untilTheEnd && status.has(Status.State.DIFFERENT)) {
            throw new ToolException("The reassignment has ended, but not as planned: it was cancelled or overruled.");
        }
        return status;
    }

    private void removeThrottles(Plan plan) throws Exception {
        if (!preservesThrottles) {
            Throttles throttles = site().throttles();
            throttles.remove(Sets.intersection(plan.topics(), topics().names()));
            lines().unthrottled(throttles.liveBrokers(), plan.topics());
        }
    }

    private void cancel(Plan plan) throws Exception {
        Site site = site();
        Map<TopicPartition, Assignment> ongoing = site.moves().ongoing();
        Map<TopicPartition, Assignment> own = new TreeMap<>(TopicState.PARTITION_ORDER);
        own.putAll(Maps.filterKeys(ongoing, plan.replicas()::containsKey));
        Map<TopicPartitionReplica, String> stayers = new LinkedHashMap<>();
        for (Status.OfReplica each : Status.of(plan, site).logDirs()) {
            if (each.state() == Status.State.IN_PROGRESS && each.logDir() != null) {
                stayers.put(each.replica(), each.logDir());
            }
        }
        if (!stayers.isEmpty()) {
            site.logDirs().move(stayers, Duration.ZERO);
        }
        if (!own.isEmpty()) {
            site.moves().cancel(own);
        }
        lines().cancelled(own.keySet(), stayers.keySet());
        if (own.size() == ongoing.size()) {
            removeThrottles(plan);
        }
        printJson(ImmutableMap.of("partitions", own.keySet(), "logDirs", stayers.keySet()));
    }
}
