package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code kafka-topics} and {@code kafka-configs}. */
class TopicsAndConfigsTest extends SharedCluster {
    @ParameterizedTest
    @EnumSource
    void topicIsCreatedGrownAndDeleted(Way way) {
        assertThat(output(
                        way,
                        "kafka-topics --create --topic life-% --replica-assignment 1:2 --config retention.ms=5000000"))
                .isEqualTo("Created topic life-" + way + ".\n");
        cluster.awaitState(new TopicPartition("life-" + way, 0), 1, 1, 2);
        assertThat(output(
                        way,
                        "kafka-topics --create --topic life-% --partitions 1 --replication-factor 1 --if-not-exists"))
                .isEmpty();
        assertThat(way.run(cluster, "kafka-topics --create --topic life-% --partitions 1 --replication-factor 1")
                        .failure())
                .contains("already exists");

        output(
                way,
                "kafka-topics --alter --topic life-% --partitions 2 --replica-assignment 1:2,3:1 --config segment.ms=7000000 --delete-config retention.ms");
        cluster.awaitState(new TopicPartition("life-" + way, 1), 3, 1, 3);
        assertThat(output(way, "kafka-topics --describe --topic life-%"))
                .contains("segment.ms=7000000", "\tPartition: 1\tLeader: 3\tReplicas: 3,1\t")
                .doesNotContain("retention.ms");
        assertThat(output(way, "kafka-topics --describe --topic life-% --json"))
                .contains(
                        "\"configs\":{\"segment.ms\":\"7000000\"}",
                        "{\"partition\":1,\"leader\":3,\"replicas\":[3,1],");
        assertThat(output(way, "kafka-topics --list --topic nothing,l.fe-% --json"))
                .isEqualTo("[\"life-" + way + "\"]\n");

        output(way, "kafka-topics --delete --topic life-%");
        cluster.ids()
                .forEach(id -> Await.untilAsserted(
                        () -> assertThat(cluster.partitions(id, "life-" + way)).isEmpty()));
        awaitOutput(
                way,
                "kafka-topics --describe --topic life-% --if-exists",
                text -> assertThat(text).isEmpty());
        assertThat(way.run(cluster, "kafka-topics --delete --topic life-%").failure())
                .contains("does not exist");
    }

    @ParameterizedTest
    @EnumSource
    void topicIsPlacedEvenlyWithAndWithoutRacks(Way way) {
        for (String flag : List.of("", "--disable-rack-aware")) {
            output(
                    way,
                    "kafka-topics --create --topic even-%" + flag + " --partitions 3 --replication-factor 2 " + flag);

            awaitOutput(
                    way,
                    "kafka-topics --describe --topic even-%" + flag,
                    text -> assertThat(text).contains("Leader: 1", "Leader: 2", "Leader: 3"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPatternNeitherDeletesNorGrowsAnInternalTopic(Way way) {
        output(
                way,
                "kafka-topics --create --topic __transaction_state --partitions 1 --replication-factor 1 --if-not-exists");

        for (String change : List.of("--delete", "--alter --partitions 99")) {
            Await.untilAsserted(() -> assertThat(way.run(cluster, "kafka-topics --topic __trans.* " + change)
                            .failure())
                    .contains("the brokers' own"));
        }
    }

    @Test
    void anUnclosedBracketIsRefused() {
        assertThat(Way.BROKER
                        .run(
                                cluster,
                                "kafka-configs --alter --user ann --add-config SCRAM-SHA-256=[password=a[b],SCRAM-SHA-512=[password=c]")
                        .failure())
                .contains("no ] closes");
    }

    @Test
    void filtersPickTheTroubledPartitions() throws Exception {
        cluster.awaitState(cluster.createTopic("short", Map.of("min.insync.replicas", "2"), 1, 3), 1, 1, 3);
        TopicPartition lost = cluster.createTopic("lost", Map.of(), 3);
        cluster.createTopic("well", Map.of(), 1, 2);
        cluster.stop(3);
        cluster.awaitState(lost, state -> assertThat(state.leaderId()).isEqualTo(-1));
        cluster.awaitState(new TopicPartition("short", 0), 1, 1);
        String describe = "kafka-topics --describe --topic short,lost,well ";

        assertThat(output(Way.BROKER, describe + "--unavailable-partitions"))
                .startsWith("\tTopic: lost\tPartition: 0\tLeader: none\t")
                .hasLineCount(1);
        assertThat(output(Way.ZOOKEEPER, describe + "--unavailable-partitions"))
                .startsWith("\tTopic: lost\tPartition: 0\tLeader: -1\t")
                .hasLineCount(1);
        assertThat(output(Way.ZOOKEEPER, describe + "--under-replicated-partitions"))
                .contains("short")
                .doesNotContain("well");
        assertThat(output(Way.BROKER, describe + "--under-min-isr-partitions"))
                .contains("short", "lost")
                .doesNotContain("well");
        assertThat(output(Way.BROKER, describe + "--topics-with-overrides"))
                .startsWith("Topic: short\t")
                .hasLineCount(1);
        assertThat(Way.BROKER
                        .run(cluster, "kafka-configs --describe --broker 3")
                        .failure())
                .contains("Broker 3 is not running");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --entity-type brokers --entity-name 2                                     | leader.replication.throttled.rate | 1000
            --broker-defaults                                                         | log.cleanup.policy | [compact,delete]
            --entity-type clients --entity-type users --entity-default --entity-name a/b | producer_byte_rate | 1000
            --user-defaults                                                           | consumer_byte_rate | 1000
            --client ..                                                               | request_percentage | 50
            --ip 127.0.0.9                                                            | connection_creation_rate | 5
            """)
    void whatOneWaySetsTheOtherShowsAndDeletes(String entity, String key, String value) {
        for (Way way : Way.values()) {
            Way other = way.other();

            output(way, "kafka-configs --alter " + entity + " --add-config " + key + "=" + value);
            awaitOutput(
                    other,
                    "kafka-configs --describe " + entity,
                    text -> assertThat(text).contains(key + "=" + value.replaceAll("[\\[\\]]", "")));

            Await.untilAsserted(() -> output(other, "kafka-configs --alter " + entity + " --delete-config " + key));
            awaitOutput(
                    way,
                    "kafka-configs --describe " + entity,
                    text -> assertThat(text).doesNotContain(key));
        }
    }

    @Test
    void brokerStartsWithTheUserAndTheSecretThatWereStoredBeforeAnyRan() throws Exception {
        String jaas = "org.apache.kafka.common.security.scram.ScramLoginModule required";
        String connect = cluster.zooKeeperConnect() + "/fresh/cluster";
        String secretKey = "listener.name.sasl_plaintext.scram-sha-512.sasl.jaas.config";
        ToolRun.of(
                        "kafka-configs",
                        "--zookeeper",
                        connect,
                        "--alter",
                        "--user",
                        "alice",
                        "--add-config",
                        "SCRAM-SHA-512=[iterations=4100,password=a,b=c]")
                .output();
        ToolRun.of(
                        "kafka-configs",
                        "--zookeeper",
                        connect,
                        "--alter",
                        "--broker",
                        7,
                        "--add-config",
                        secretKey + "=" + jaas + ";,password.encoder.secret=phrase")
                .output();
        assertThat(ToolRun.of("kafka-configs", "--zookeeper", connect, "--describe", "--broker", 7)
                        .output())
                .contains("encryptedPassword:")
                .doesNotContain("phrase", "LoginModule");

        try (TestBroker broker = TestBroker.start(Map.of(
                "zookeeper.connect",
                connect,
                "broker.id",
                "7",
                "password.encoder.secret",
                "phrase",
                "listeners",
                "PLAINTEXT://127.0.0.1:0,SASL_PLAINTEXT://127.0.0.1:0",
                "sasl.enabled.mechanisms",
                "SCRAM-SHA-512"))) {
            Path login = Files.write(
                    folder.resolve("alice.properties"),
                    List.of(
                            "bootstrap.servers=127.0.0.1:" + broker.port("SASL_PLAINTEXT"),
                            "security.protocol=SASL_PLAINTEXT",
                            "sasl.mechanism=SCRAM-SHA-512",
                            "sasl.jaas.config=" + jaas + " username=\"alice\" password=\"a,b=c\";"));

            assertThat(ToolRun.of("kafka-configs", "--command-config", login, "--describe", "--entity-type", "users")
                            .output())
                    .isEqualTo(
                            "SCRAM credential configs for user-principal 'alice' are SCRAM-SHA-512=iterations=4100\n");
            assertThat(ToolRun.of("kafka-configs", "--command-config", login, "--describe", "--broker", 7)
                            .output())
                    .contains(secretKey + "=null sensitive=true");
        }
    }

    @Test
    void runClassKnowsKafkasClassesOfBothGenerations() {
        for (String name : List.of("kafka.admin.ConfigCommand", "org.apache.kafka.tools.ConfigCommand")) {
            assertThat(ToolRun.of(
                                    "kafka-run-class",
                                    name,
                                    "--zookeeper",
                                    cluster.zooKeeperConnect(),
                                    "--describe",
                                    "--client",
                                    "none")
                            .output())
                    .isEqualTo("Configs for client-id 'none' are \n");
        }
        assertThat(ToolRun.of("kafka-run-class", "kafka.admin.TopicCommand", "--nonsense")
                        .failure())
                .contains("kafka-topics --help");
        assertThat(ToolRun.of("kafka-run-class", "kafka.tools.Nothing").failure())
                .contains("kafka.tools.Nothing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kafka-topics --list --describe                                               | exactly one of
            kafka-topics --list --partitions 3                                           | --partitions cannot be used with --list
            kafka-topics --describe --topic *                                            | no regular expression
            kafka-topics --create --topic a/b --partitions 1 --replication-factor 1      | illegal
            kafka-topics --create --topic t --partitions 1 --replication-factor 4        | larger than available brokers
            kafka-topics --create --topic t --partitions -1 --replication-factor 1       | at least 1
            kafka-topics --create --topic t --replica-assignment 1:x                     | must be like 1:2,2:3
            kafka-topics --create --topic t --replica-assignment 1 --config retension.ms=1 | did you mean retention.ms?
            kafka-configs --alter --topic t --add-config retention.ms=1                  | "t" does not exist
            kafka-configs --alter --topic t --add-config cleanup.policy=compact,delete   | in brackets
            kafka-configs --alter --broker 1 --add-config log.dirs=/x                    | read-only
            kafka-configs --alter --entity-type users --add-config producer_byte_rate=1  | --entity-name or --entity-default
            kafka-configs --alter --user u --add-config producer_byte_rate=fast          | a whole number from 1
            kafka-configs --alter --user u --add-config SCRAM-SHA-256=[iterations=1,password=p] | from 4096 to 16384
            kafka-configs --alter --client c --add-config SCRAM-SHA-256=[password=p]     | only for one user
            kafka-configs --alter --user u --delete-config producer_byte_rate            | being unset
            kafka-configs --describe --topic t --user u                                  | Name one --entity-type
            kafka-configs --describe --group g                                           | KRaft
            """)
    void badInputIsRefusedAlikeEitherWay(String line, String expected) {
        for (Way way : Way.values()) {
            assertThat(way.run(cluster, line).failure()).contains(expected);
        }
    }
}
