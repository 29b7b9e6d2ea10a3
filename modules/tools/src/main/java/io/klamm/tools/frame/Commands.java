package io.klamm.tools.frame;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of commands. Classes are named as text, so that a run loads only the one that it needs. */
public final class Commands {
    /**
     * One command.
     *
     * @param name the subcommand of {@code klamm}
     * @param script Kafka's name for it in {@code bin/}, without {@code .sh}; null if Kafka has none
     * @param className the {@link Tool}
     * @param kafkaClasses what {@code kafka-run-class} knows it by
     */
    public record Entry(String name, @Nullable String script, String className, List<String> kafkaClasses) {
        Class<? extends Tool> load() {
            try {
                return Class.forName(className).asSubclass(Tool.class);
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException("The command " + name + " has no class " + className, e);
            }
        }
    }

    public static final List<Entry> ALL = List.of(
            entry(
                    "delete-records",
                    "kafka-delete-records",
                    "io.klamm.tools.records.DeleteRecordsCommand",
                    "kafka.admin.DeleteRecordsCommand",
                    "org.apache.kafka.tools.DeleteRecordsCommand"),
            entry(
                    "consumer-groups",
                    "kafka-consumer-groups",
                    "io.klamm.tools.groups.ConsumerGroupsCommand",
                    "kafka.admin.ConsumerGroupCommand",
                    "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand"),
            entry(
                    "log-dirs",
                    "kafka-log-dirs",
                    "io.klamm.tools.logdirs.LogDirsCommand",
                    "kafka.admin.LogDirsCommand",
                    "org.apache.kafka.tools.LogDirsCommand"),
            entry(
                    "delegation-tokens",
                    "kafka-delegation-tokens",
                    "io.klamm.tools.tokens.DelegationTokensCommand",
                    "kafka.admin.DelegationTokenCommand",
                    "org.apache.kafka.tools.DelegationTokenCommand"),
            entry(
                    "transactions",
                    "kafka-transactions",
                    "io.klamm.tools.transactions.TransactionsCommand",
                    "org.apache.kafka.tools.TransactionsCommand"),
            entry(
                    "dump-log",
                    "kafka-dump-log",
                    "io.klamm.tools.dump.DumpLogCommand",
                    "kafka.tools.DumpLogSegments",
                    "org.apache.kafka.tools.DumpLogSegments"),
            entry(
                    "producer-perf-test",
                    "kafka-producer-perf-test",
                    "io.klamm.tools.perf.ProducerPerfCommand",
                    "org.apache.kafka.tools.ProducerPerformance"),
            entry(
                    "consumer-perf-test",
                    "kafka-consumer-perf-test",
                    "io.klamm.tools.perf.ConsumerPerfCommand",
                    "kafka.tools.ConsumerPerformance",
                    "org.apache.kafka.tools.ConsumerPerformance"),
            entry(
                    "console-producer",
                    "kafka-console-producer",
                    "io.klamm.tools.produce.ConsoleProducerCommand",
                    "kafka.tools.ConsoleProducer",
                    "org.apache.kafka.tools.ConsoleProducer"),
            entry(
                    "console-consumer",
                    "kafka-console-consumer",
                    "io.klamm.tools.consume.ConsoleConsumerCommand",
                    "kafka.tools.ConsoleConsumer",
                    "org.apache.kafka.tools.consumer.ConsoleConsumer"),
            entry(
                    "get-offsets",
                    "kafka-get-offsets",
                    "io.klamm.tools.offsets.GetOffsetsCommand",
                    "kafka.tools.GetOffsetShell",
                    "org.apache.kafka.tools.GetOffsetShell"),
            entry(
                    "zookeeper-shell",
                    "zookeeper-shell",
                    "io.klamm.tools.shell.ShellCommand",
                    "org.apache.zookeeper.ZooKeeperMain",
                    "org.apache.zookeeper.ZooKeeperMainWithTlsSupportForKafka"),
            entry("doctor", null, "io.klamm.tools.doctor.DoctorCommand"),
            entry(
                    "topics",
                    "kafka-topics",
                    "io.klamm.tools.topics.TopicsCommand",
                    "kafka.admin.TopicCommand",
                    "org.apache.kafka.tools.TopicCommand"),
            entry(
                    "configs",
                    "kafka-configs",
                    "io.klamm.tools.configs.ConfigsCommand",
                    "kafka.admin.ConfigCommand",
                    "org.apache.kafka.tools.ConfigCommand"),
            entry(
                    "acls",
                    "kafka-acls",
                    "io.klamm.tools.acls.AclsCommand",
                    "kafka.admin.AclCommand",
                    "org.apache.kafka.tools.AclCommand"),
            entry(
                    "reassign-partitions",
                    "kafka-reassign-partitions",
                    "io.klamm.tools.reassign.ReassignCommand",
                    "kafka.admin.ReassignPartitionsCommand",
                    "org.apache.kafka.tools.reassign.ReassignPartitionsCommand"),
            entry(
                    "leader-election",
                    "kafka-leader-election",
                    "io.klamm.tools.election.LeaderElectionCommand",
                    "kafka.admin.LeaderElectionCommand",
                    "org.apache.kafka.tools.LeaderElectionCommand"),
            entry(
                    "preferred-replica-election",
                    "kafka-preferred-replica-election",
                    "io.klamm.tools.election.PreferredElectionCommand",
                    "kafka.admin.PreferredReplicaLeaderElectionCommand"),
            entry("run-class", "kafka-run-class", "io.klamm.tools.runclass.RunClassCommand"));

    private Commands() {}

    private static Entry entry(String name, @Nullable String script, String className, String... kafkaClasses) {
        return new Entry(name, script, className, List.of(kafkaClasses));
    }

    /** Finds a command by either of its names. */
    public static Optional<Entry> named(String word) {
        return ALL.stream()
                .filter(entry -> word.equals(entry.name()) || word.equals(entry.script()))
                .findFirst();
    }
}
