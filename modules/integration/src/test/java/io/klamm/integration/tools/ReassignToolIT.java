package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code kafka-reassign-partitions}, and the two commands for elections. In the matrix for its length. */
@Tag("matrix")
class ReassignToolIT extends SharedCluster {
    private String planFor(Way way, String topic, String replicas) throws IOException {
        return " --reassignment-json-file "
                + json(
                        way,
                        "{'version':1,'partitions':[{'topic':'" + topic + "','partition':0,'replicas':" + replicas
                                + "}]}");
    }

    private String throttles(TopicPartition partition) {
        return output(Way.ZOOKEEPER, "kafka-configs --describe --entity-type brokers")
                + output(Way.ZOOKEEPER, "kafka-configs --describe --topic " + partition.topic());
    }

    @ParameterizedTest
    @EnumSource
    void throttleStaysWhileReplicasAreCopiedAndThenGoesByItself(Way way) throws Exception {
        TopicPartition partition = cluster.createTopic("slow-" + way, Map.of(), 1);
        String plan = planFor(way, "slow-%", "[1,3]");
        cluster.stallFollowersOf(1);

        output(way, "kafka-reassign-partitions --execute --throttle 1000000" + plan);

        cluster.awaitState(partition, state -> assertThat(state.replicaNodes()).hasSize(2));
        assertThat(output(way, "kafka-reassign-partitions --list"))
                .contains(partition + ": replicas: 1,3. adding: 3.\n");
        Command.Result verified =
                way.run(cluster, "kafka-reassign-partitions --verify" + plan).run();
        assertThat(verified.out()).contains(partition + " is still in progress");
        assertThat(verified.err()).startsWith("Progress: 0 of 1 partitions");
        assertThat(way.run(cluster, "kafka-reassign-partitions --execute" + planFor(way, "slow-%", "[2]"))
                        .failure())
                .contains("--additional");
        output(
                way,
                "kafka-reassign-partitions --execute --throttle 2000000" + plan
                        + (way == Way.BROKER ? " --additional" : ""));
        assertThat(throttles(partition))
                .contains(
                        "leader.replication.throttled.replicas=0:1",
                        "follower.replication.throttled.replicas=0:3",
                        "'3' are follower.replication.throttled.rate=2000000");

        cluster.heal();

        cluster.awaitReplicas(partition, 1, 3);
        Await.untilAsserted(() -> assertThat(throttles(partition)).doesNotContain("throttle"));
    }

    @ParameterizedTest
    @EnumSource
    void cancelledMoveLeavesTheOldReplicasAndNoThrottle(Way way) throws Exception {
        TopicPartition partition = cluster.createTopic("undone-" + way, Map.of(), 1);
        String plan = planFor(way, "undone-%", "[2]");
        cluster.stallFollowersOf(1);
        output(way, "kafka-reassign-partitions --execute --throttle 1000000 --preserve-throttles" + plan);
        cluster.awaitState(partition, state -> assertThat(state.replicaNodes()).hasSize(2));

        assertThat(output(way, "kafka-reassign-partitions --cancel" + plan))
                .contains("cancelled partition reassignment for: " + partition);

        cluster.awaitReplicas(partition, 1);
        assertThat(throttles(partition)).doesNotContain("throttle");
        assertThat(way.run(cluster, "kafka-reassign-partitions --verify --wait" + plan)
                        .run()
                        .exitCode())
                .isOne();
    }

    @ParameterizedTest
    @EnumSource
    void brokerIsDrainedAndThePreferredLeaderElected(Way way) throws Exception {
        TopicPartition partition = cluster.createTopic("drained-" + way, Map.of(), 1, 2);
        Path topics = json(way, "{'topics':[{'topic':'drained-%'}]}");
        Path plan = json(
                way,
                output(
                        way,
                        "kafka-reassign-partitions --generate --json --drain 2 --topics-to-move-json-file " + topics));

        assertThat(output(way, "reassign-partitions --execute --reassignment-json-file " + plan))
                .containsPattern(partition + " (is )?completed");
        cluster.awaitReplicas(partition, 1, 3);

        output(way, "kafka-reassign-partitions --execute --wait" + planFor(way, "drained-%", "[3,1]"));
        cluster.awaitState(partition, 1, 1, 3);
        output(
                way,
                (way == Way.BROKER
                                ? "kafka-leader-election --election-type preferred"
                                : "kafka-preferred-replica-election")
                        + " --path-to-json-file " + plan);
        cluster.awaitState(partition, 3, 1, 3);
    }

    @Test
    void executeLeavesTheThrottlesThatAreNotItsOwn() throws Exception {
        Way way = Way.BROKER;
        TopicPartition slow = cluster.createTopic("other", Map.of(), 1);
        cluster.createTopic("quick", Map.of(), 2);
        String slowPlan = planFor(way, "other", "[1,3]");
        String[] kept = {
            "leader.replication.throttled.replicas=0:1",
            "follower.replication.throttled.replicas=0:3",
            "follower.replication.throttled.rate="
        };
        cluster.stallFollowersOf(1);
        output(way, "kafka-reassign-partitions --execute --throttle 1000000" + slowPlan);
        cluster.awaitState(slow, state -> assertThat(state.replicaNodes()).hasSize(2));

        output(way, "reassign-partitions --execute --additional --throttle 2000000" + planFor(way, "quick", "[2,3]"));
        assertThat(throttles(slow)).contains(kept);

        cluster.heal();
        cluster.awaitReplicas(slow, 1, 3);
        Await.untilAsserted(() -> assertThat(throttles(slow)).doesNotContain("throttle"));
        output(way, "kafka-configs --alter --broker 2 --add-config leader.replication.throttled.rate=3000000");

        output(way, "reassign-partitions --execute" + planFor(way, "quick", "[3]"));
        assertThat(throttles(slow)).contains("leader.replication.throttled.rate=3000000");

        output(way, "kafka-configs --alter --broker 2 --delete-config leader.replication.throttled.rate");
    }

    @Test
    void replicaMovesToAnotherLogDir() throws Exception {
        Path first = folder.resolve("first");
        Path second = folder.resolve("second");
        try (TestBroker broker = TestBroker.start(Map.of("broker.id", "1", "log.dirs", first + "," + second))) {
            new Clients(broker.bootstrapServers()).createTopic("t", 1, Map.of());
            Path target = Files.exists(first.resolve("t-0")) ? second : first;
            Path plan = json(
                    Way.BROKER,
                    "{'partitions':[{'topic':'t','partition':0,'replicas':[1],'log_dirs':['" + target + "']}]}");

            assertThat(ToolRun.of(
                                    "kafka-reassign-partitions",
                                    "--zookeeper",
                                    broker.zooKeeperConnect(),
                                    "--execute",
                                    "--reassignment-json-file",
                                    plan)
                            .failure())
                    .contains("--bootstrap-server");
            assertThat(ToolRun.of(
                                    "reassign-partitions",
                                    "--bootstrap-server",
                                    broker.bootstrapServers(),
                                    "--execute",
                                    "--reassignment-json-file",
                                    plan,
                                    "--replica-alter-log-dirs-throttle",
                                    1_000_000)
                            .output())
                    .contains("Reassignment of replica t-0-1 completed successfully.");

            assertThat(target.resolve("t-0")).isDirectory();
            assertThat(ToolRun.of("configs", "--zookeeper", broker.zooKeeperConnect(), "--describe", "--broker", 1)
                            .output())
                    .doesNotContain("bytes.per.second");
        }
    }

    @Test
    void badPlansAndElectionsAreRefusedBeforeAnythingMoves() throws Exception {
        cluster.createTopic("still", Map.of(), 1);
        for (Way way : Way.values()) {
            String execute = "kafka-reassign-partitions --execute --disallow-replication-factor-change";
            assertThat(way.run(cluster, execute + planFor(way, "still", "[1,1]"))
                            .failure())
                    .contains("different broker ids");
            assertThat(way.run(cluster, execute + planFor(way, "still", "[9]")).failure())
                    .contains("broker 9, which is not running");
            assertThat(way.run(cluster, execute + planFor(way, "still", "[1,2]"))
                            .failure())
                    .contains("from 1 to 2");
            assertThat(way.run(cluster, execute + planFor(way, "still", "[1")).failure())
                    .contains("not well-formed JSON in line 1");
            assertThat(way.run(cluster, execute + planFor(way, "absent", "[1]")).failure())
                    .contains("absent-0 does not exist");
            assertThat(way.run(cluster, "kafka-reassign-partitions --generate --broker-list 1,9")
                            .failure())
                    .contains("Broker 9 is not running");
            assertThat(way.run(cluster, "kafka-leader-election --election-type preferred --topic still --partition 1")
                            .failure())
                    .contains("still-1");
        }
        assertThat(output(Way.BROKER, "kafka-reassign-partitions --list --json"))
                .isEqualTo("{}\n");
    }
}
