package io.klamm.tools.topics;

import io.klamm.controller.topics.TopicWrites;
import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.Refusal;
import io.klamm.tools.cluster.AdminTopics;
import io.klamm.tools.cluster.ClusterTool;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.cluster.Topics;
import io.klamm.tools.configs.AdminConfigs;
import io.klamm.tools.configs.Configs;
import io.klamm.tools.configs.Entity;
import io.klamm.tools.configs.ZooKeeperConfigs;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Pairs;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-topics}. */
@Command(
        description = "Creates, lists, describes, alters and deletes topics.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --create --topic orders --partitions 6",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --describe --under-replicated-partitions",
            "  ${COMMAND-NAME} --zookeeper localhost:2181 --alter --topic orders --partitions 12"
        })
final class TopicsCommand extends ClusterTool {
    @Option(names = "--list", description = "Prints the names of topics.")
    boolean list;

    @Option(names = "--describe", description = "Prints settings, leaders and replicas.")
    boolean describe;

    @Option(names = "--create", description = "Creates a topic.")
    boolean create;

    @Option(names = "--alter", description = "Adds partitions, or changes settings.")
    boolean alter;

    @Option(names = "--delete", description = "Deletes topics.")
    boolean delete;

    @Option(
            names = "--topic",
            paramLabel = "NAME",
            description = "The topic. Except with --create, a regular expression, or several with commas between.")
    @Nullable
    String topic;

    @Option(names = "--topic-id", paramLabel = "ID", description = "The topic to describe, by its id.")
    @Nullable
    String topicId;

    @Option(names = "--partitions", paramLabel = "N", description = "How many partitions the topic is to have.")
    @Nullable
    Integer partitions;

    @Option(names = "--replication-factor", paramLabel = "N", description = "How many replicas each partition gets.")
    @Nullable
    Short replicationFactor;

    @Option(
            names = "--replica-assignment",
            paramLabel = "1:2,2:3,...",
            description = "The brokers of every partition, with the preferred leader first.")
    @Nullable
    String replicaAssignment;

    @Option(names = "--disable-rack-aware", description = "Places the new topic without regard to racks.")
    boolean disableRackAware;

    @Option(names = "--config", paramLabel = "KEY=VALUE", description = "A setting of the topic.")
    List<String> configs = new ArrayList<>();

    @Option(names = "--delete-config", paramLabel = "KEY", description = "A setting that --alter removes.")
    List<String> deletedConfigs = new ArrayList<>();

    @Option(names = "--if-exists", description = "Does nothing, and succeeds, if no topic matches.")
    boolean ifExists;

    @Option(names = "--if-not-exists", description = "Does nothing, and succeeds, if the topic is there.")
    boolean ifNotExists;

    @Option(names = "--exclude-internal", description = "Leaves out the brokers' own topics.")
    boolean excludeInternal;

    @Option(
            names = "--partition-size-limit-per-response",
            paramLabel = "N",
            description = "How many partitions --describe asks a broker for at once.")
    @Nullable
    Integer pageSize;

    /** This command never asks for confirmation, which is all that the flag is for. */
    @Option(names = "--force", hidden = true)
    boolean force;

    @Mixin
    PartitionFilter filter = new PartitionFilter();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        String action = oneOf("--list", "--describe", "--create", "--alter", "--delete");
        refuseFlagsOfOtherActions(action);
        requireOneWay();
        if (list) {
            list();
        } else if (describe) {
            describe();
        } else if (create) {
            create(needed(topic, "--topic", action));
        } else if (alter) {
            alter(needed(topic, "--topic", action));
        } else {
            delete(needed(topic, "--topic", action));
        }
    }

    private void refuseFlagsOfOtherActions(String action) {
        if (!describe) {
            refuseWith(action, "--topic-id", "--partition-size-limit-per-response");
            refuseWith(action, PartitionFilter.FLAGS.toArray(String[]::new));
        }
        if (!create) {
            refuseWith(action, "--replication-factor", "--if-not-exists", "--disable-rack-aware");
        }
        if (!create && !alter) {
            refuseWith(action, "--partitions", "--replica-assignment", "--config");
        }
        if (!alter) {
            refuseWith(action, "--delete-config");
        }
        if (create) {
            refuseWith(action, "--if-exists", "--exclude-internal");
        }
        if (viaZooKeeper()) {
            refuseWith(
                    "--zookeeper, which does not know the brokers' min.insync.replicas",
                    "--under-min-isr-partitions",
                    "--at-min-isr-partitions");
            refuseWith("--zookeeper", "--partition-size-limit-per-response");
        }
    }

    private List<String> matching() throws Exception {
        Predicate<String> wanted = topic == null ? name -> true : TopicPattern.of(topic);
        return topics().names().stream()
                .filter(wanted)
                .filter(name -> !(excludeInternal && Topic.isInternal(name)))
                .toList();
    }

    private List<String> existing(String pattern) throws Exception {
        List<String> names = matching();
        if (names.isEmpty() && !ifExists) {
            throw new ToolException("The topic " + UserText.quote(pattern) + " does not exist.");
        }
        return names;
    }

    private void list() throws Exception {
        List<String> names = matching();
        Set<String> marked = topics().markedForDeletion();
        json.print(out(), names, () -> {
            if (viaZooKeeper()) {
                names.forEach(name -> out().println(marked.contains(name) ? name + " - marked for deletion" : name));
            } else {
                out().println(String.join("\n", names));
            }
        });
    }

    private void describe() throws Exception {
        Topics source = pageSize == null
                ? topics()
                : new AdminTopics(admin(), atLeastOne(pageSize, "--partition-size-limit-per-response"));
        List<TopicState> states = source.describe(topic == null ? matching() : existing(topic));
        if (topicId != null) {
            states = states.stream()
                    .filter(state -> String.valueOf(state.id()).equals(topicId))
                    .toList();
            if (states.isEmpty() && !ifExists) {
                throw new ToolException("No topic has the id " + UserText.quote(topicId) + ".");
            }
        }
        List<TopicState> shown = filter.apply(states, source.brokers().keySet());
        TopicLines lines = new TopicLines(viaZooKeeper(), source.markedForDeletion());
        json.print(
                out(),
                shown,
                () -> shown.forEach(state -> lines.of(state, filter).forEach(out()::println)));
    }

    private void create(String name) throws Exception {
        Topics.Spec spec = specOf(name);
        boolean created = true;
        try {
            topics().create(spec);
        } catch (ExecutionException | Refusal e) {
            Errors error = e instanceof Refusal refusal ? refusal.error() : Errors.forException(e);
            if (!ifNotExists || error != Errors.TOPIC_ALREADY_EXISTS) {
                throw e;
            }
            created = false;
        }
        report("created", created ? List.of(name) : List.of(), each -> "Created topic " + each + ".");
    }

    private Topics.Spec specOf(String name) throws Exception {
        Map<String, String> config = Pairs.of("--config", configs);
        if (replicaAssignment != null) {
            refuseWith("--replica-assignment", "--partitions", "--replication-factor", "--disable-rack-aware");
            return new Topics.Spec(
                    name, Topics.DEFAULT, Topics.DEFAULT, ReplicaAssignment.parse(replicaAssignment), config);
        }
        if ((viaZooKeeper() || disableRackAware) && (partitions == null || replicationFactor == null)) {
            throw new ToolException((viaZooKeeper() ? "--zookeeper" : "--disable-rack-aware")
                    + " needs --partitions and --replication-factor, since only a broker knows their defaults.");
        }
        int count = partitions == null ? Topics.DEFAULT : atLeastOne(partitions, "--partitions");
        int replicas =
                replicationFactor == null ? Topics.DEFAULT : atLeastOne(replicationFactor, "--replication-factor");
        return disableRackAware
                ? new Topics.Spec(
                        name,
                        Topics.DEFAULT,
                        Topics.DEFAULT,
                        TopicWrites.placeWithoutRacks(topics().brokers().keySet(), count, replicas),
                        config)
                : new Topics.Spec(name, count, replicas, List.of(), config);
    }

    private static int atLeastOne(int value, String flag) {
        if (value < 1) {
            throw new ToolException(flag + " is " + value + "; it must be at least 1.");
        }
        return value;
    }

    private void alter(String pattern) throws Exception {
        Map<String, String> set = Pairs.of("--config", configs);
        boolean changesSettings = !set.isEmpty() || !deletedConfigs.isEmpty();
        if (!changesSettings || replicaAssignment != null) {
            needed(partitions, "--partitions", "--alter");
        }
        List<List<Integer>> assignment =
                replicaAssignment == null ? List.of() : ReplicaAssignment.parse(replicaAssignment);
        if (partitions != null && !assignment.isEmpty() && assignment.size() != partitions) {
            throw new ToolException(
                    "--replica-assignment must list all " + partitions + " partitions, the present ones too.");
        }
        List<String> names = existing(pattern);
        if (partitions != null) {
            refuseInternal(names, pattern, "altered");
        }
        for (String name : names) {
            if (changesSettings) {
                Configs settings = viaZooKeeper() ? new ZooKeeperConfigs(visit()) : new AdminConfigs(admin());
                settings.alter(Entity.topic(name), set, Set.copyOf(deletedConfigs));
                tellOldWay("Updated config for topic " + name + ".");
            }
            if (partitions != null) {
                int present = assignment.isEmpty()
                        ? 0
                        : topics().describe(List.of(name)).get(0).partitions().size();
                topics().grow(
                                name,
                                partitions,
                                assignment.stream().skip(present).toList());
                tellOldWay("Adding partitions succeeded!");
            }
        }
        json.print(out(), Map.of("altered", names), () -> {});
    }

    private void delete(String pattern) throws Exception {
        List<String> names = existing(pattern);
        refuseInternal(names, pattern, "deleted");
        topics().delete(names);
        names.forEach(name -> tellOldWay("Topic " + name + " is marked for deletion."));
        json.print(out(), Map.of("deleted", names), () -> {});
    }

    /** Groups and transactions would lose their state. Through a broker, the topic's very name still does it, as in Kafka. */
    private void refuseInternal(List<String> names, String pattern, String done) {
        for (String name : names) {
            if (Topic.isInternal(name) && (viaZooKeeper() || !name.equals(pattern))) {
                throw new ToolException("The topic " + name + " is the brokers' own, so nothing is " + done + ".");
            }
        }
    }

    /** Today's tool is silent about these. */
    private void tellOldWay(String line) {
        if (viaZooKeeper() && !json.isWanted()) {
            out().println(line);
        }
    }

    private void report(String field, List<String> names, UnaryOperator<String> line) {
        json.print(out(), Map.of(field, names), () -> names.stream().map(line).forEach(out()::println));
    }
}
