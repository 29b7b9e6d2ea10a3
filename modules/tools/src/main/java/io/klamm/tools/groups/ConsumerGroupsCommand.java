package io.klamm.tools.groups;

import com.google.common.collect.ImmutableMap;
import io.klamm.tools.frame.ClientSettings;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-consumer-groups}. */
@Command(
        description = "Lists, describes and deletes consumer groups, and resets or deletes their offsets.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --describe --group billing",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --reset-offsets --group billing \\",
            "      --topic orders:0,1 --to-datetime 2026-01-31T08:00:00.000 --execute"
        })
final class ConsumerGroupsCommand extends ClientTool {
    private static final Map<String, List<String>> FLAGS_OF_ACTIONS = ImmutableMap.of(
            "--list", List.of("--state", "--type"),
            "--describe", List.of("--group", "--all-groups", "--offsets", "--members", "--state", "--verbose"),
            "--delete", List.of("--group", "--all-groups"),
            "--delete-offsets", List.of("--group", "--topic"),
            "--reset-offsets",
                    Stream.concat(
                                    Stream.of(
                                            "--group",
                                            "--all-groups",
                                            "--topic",
                                            "--all-topics",
                                            "--dry-run",
                                            "--execute",
                                            "--export"),
                                    ResetFlags.TARGETS.stream())
                            .toList(),
            "--validate-regex", List.of());

    @Option(names = "--list", description = "Prints the groups' names.")
    boolean list;

    @Option(names = "--describe", description = "Prints offsets and lag, or --members, or the --state.")
    boolean describe;

    @Option(names = "--delete", description = "Deletes groups that have no members, with their offsets.")
    boolean delete;

    @Option(names = "--delete-offsets", description = "Deletes one group's offsets for topics that it no longer reads.")
    boolean deleteOffsets;

    @Option(names = "--reset-offsets", description = "Moves the offsets of groups that have no members.")
    boolean resetOffsets;

    @Option(
            names = "--validate-regex",
            paramLabel = "REGEX",
            description = "Checks a pattern for a subscription (RE2).")
    String regex = "";

    @Option(names = "--group", paramLabel = "ID", description = "A group; may be repeated.")
    Set<String> groups = new TreeSet<>();

    @Option(names = "--all-groups", description = "Every group.")
    boolean allGroups;

    @Option(
            names = "--topic",
            paramLabel = "NAME[:N,...]",
            description = "A topic, or some of its partitions; may be repeated.")
    List<String> topics = new ArrayList<>();

    @Option(names = "--offsets", description = "The view of offsets and lag, which is the default.")
    boolean offsets;

    @Option(names = "--members", description = "The view of members.")
    boolean members;

    @Option(
            names = "--state",
            arity = "0..1",
            paramLabel = "STATE,...",
            description = "Shows the state. In a list, it may also choose by it.")
    @Nullable
    String states;

    @Option(
            names = "--type",
            arity = "0..1",
            paramLabel = "TYPE,...",
            description = "Shows classic or consumer in a list, and may choose by it.")
    @Nullable
    String types;

    @Option(names = "--verbose", description = "Adds epochs and assignments.")
    boolean verbose;

    @Option(names = "--timeout", paramLabel = "MS", description = "How long each request may take.")
    @Nullable
    Integer timeoutMs;

    @Mixin
    ResetFlags reset = new ResetFlags();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void addSettings(ClientSettings given) {
        if (timeoutMs != null) {
            given.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, timeoutMs.toString());
            given.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, timeoutMs.toString());
        }
    }

    @Override
    protected void run() throws Exception {
        String action = oneOf(FLAGS_OF_ACTIONS.keySet().toArray(String[]::new));
        refuseOthers(action, FLAGS_OF_ACTIONS);
        switch (action) {
            case "--list" -> new Listing(admin(), out(), json).print(states, types);
            case "--describe" -> describe();
            case "--delete" -> new Deletions(admin(), out(), json).ofGroups(chosenGroups());
            case "--delete-offsets" -> deleteOffsets();
            case "--reset-offsets" -> resetOffsets();
            default -> validateRegex();
        }
    }

    private Set<String> chosenGroups() throws ExecutionException, InterruptedException {
        oneOf("--group", "--all-groups");
        return allGroups ? Listing.names(admin()) : groups;
    }

    private void describe() throws ExecutionException, InterruptedException {
        if (states != null && !states.isEmpty()) {
            throw new ToolException("--state takes no value with --describe.");
        }
        String view = offsets || members || states != null ? oneOf("--offsets", "--members", "--state") : "--offsets";
        Set<String> names = chosenGroups();
        Found found = Found.of(admin(), names);
        Views views = new Views(terminal(), json, verbose);
        switch (view) {
            case "--members" -> views.members(found.groups());
            case "--state" -> views.states(found.groups());
            default -> views.offsets(found.groups(), Lag.of(admin(), found.groups()));
        }
        // One of all groups may have gone since they were listed.
        if (!found.missing().isEmpty() && !allGroups) {
            throw new ToolException("Consumer group " + Deletions.quoted(found.missing()) + " does not exist.");
        }
    }

    private void deleteOffsets() throws ExecutionException, InterruptedException {
        if (groups.size() != 1 || topics.isEmpty()) {
            throw new ToolException("--delete-offsets needs one --group, and --topic.");
        }
        new Deletions(admin(), out(), json).ofOffsets(groups.iterator().next(), TopicChoice.of(admin(), topics));
    }

    private void resetOffsets() throws Exception {
        String target = oneOf(ResetFlags.TARGETS.toArray(String[]::new));
        if (target.equals("--from-file")) {
            refuseWith(target, "--topic");
        } else {
            oneOf("--topic", "--all-topics");
        }
        if (reset.execute) {
            refuseWith("--execute", "--dry-run");
        } else if (!reset.dryRun) {
            terminal().warn("This is only the plan; --execute carries it out.");
        }
        if (reset.export) {
            refuseWith("--export", "--json");
        }
        Set<String> names = chosenGroups();
        new Reset(admin(), terminal(), json, reset).run(target, names, topics, groups.size() == 1);
    }

    private void validateRegex() {
        Optional<String> fault = faultOf(regex);
        json.print(
                out(),
                Map.of("fault", fault),
                () -> out().println("The regular expression `" + regex + "` is "
                        + fault.map(why -> "invalid: " + why).orElse("valid") + "."));
        exitWith(fault.isPresent() ? 1 : 0);
    }

    private static Optional<String> faultOf(String pattern) {
        try {
            com.google.re2j.Pattern.compile(pattern);
            return Optional.empty();
        } catch (com.google.re2j.PatternSyntaxException e) {
            return Optional.of(e.getDescription());
        }
    }
}
