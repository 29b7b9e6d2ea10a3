package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kafka's tools for replicas: those of 4.4, and those of 2.3, which write to ZooKeeper. */
@Tag("matrix")
class ClusterToolsIT {
    private static final String REASSIGN = "reassign.ReassignPartitionsCommand";

    @Test
    void currentToolsMoveListCancelAndElect(@TempDir Path folder) throws Exception {
        try (TestCluster cluster = TestCluster.start(3, Map.of())) {
            TopicPartition partition = cluster.createTopic("t", Map.of("min.insync.replicas", "2"), 1, 2);
            Path plan = Files.writeString(folder.resolve("plan.json"), """
            {"version":1,"partitions":[{"topic":"t","partition":0,"replicas":[3,1]}]}""");
            cluster.stallFollowersOf(1);
            tool(cluster, REASSIGN, "--reassignment-json-file", plan, "--execute", "--throttle", 1_000_000);
            assertThat(tool(cluster, REASSIGN, "--list")).contains("t-0: replicas: 3,1,2. adding: 3. removing: 2.");
            tool(cluster, REASSIGN, "--reassignment-json-file", plan, "--cancel");
            cluster.heal();
            cluster.awaitReplicas(partition, 1, 2);

            tool(cluster, REASSIGN, "--reassignment-json-file", plan, "--execute");
            cluster.awaitReplicas(partition, 3, 1);
            assertThat(tool(cluster, REASSIGN, "--reassignment-json-file", plan, "--verify"))
                    .contains("t-0 is completed");
            tool(cluster, "LeaderElectionCommand", "--election-type", "preferred", "--all-topic-partitions");
            cluster.awaitState(partition, 3, 1, 3);

            cluster.stop(1);
            assertThat(tool(cluster, "TopicCommand", "--describe", "--under-replicated-partitions"))
                    .contains("Isr: 3\tElr: 1");
        }
    }

    @Test
    void oldToolsCreateGrowMoveElectAndDelete(@TempDir Path folder) throws Exception {
        TopicPartition first = new TopicPartition("old", 0);
        try (TestCluster cluster = TestCluster.start(3, Map.of())) {
            oldTool(cluster, "TopicCommand", "--create", "--topic", "old", "--replica-assignment", "1:2");
            cluster.awaitState(first, 1, 1, 2);
            try (Producer<String, String> producer = cluster.clients().producer(Map.of())) {
                producer.send(new ProducerRecord<>("old", "v")).get();
            }

            oldTool(cluster, "TopicCommand", "--alter", "--topic", "old", "--partitions", 2);
            cluster.awaitState(
                    new TopicPartition("old", 1),
                    state -> assertThat(state.isrNodes()).hasSize(2));

            Path plan = Files.writeString(folder.resolve("plan.json"), """
                    {"version":1,"partitions":[{"topic":"old","partition":0,"replicas":[3,1]}]}""");
            oldTool(cluster, "ReassignPartitionsCommand", "--reassignment-json-file", plan, "--execute");
            cluster.awaitReplicas(first, 3, 1);
            cluster.awaitIdentical(first);
            assertThat(oldTool(cluster, "ReassignPartitionsCommand", "--reassignment-json-file", plan, "--verify"))
                    .contains("old-0 completed successfully");
            cluster.awaitState(first, 1, 1, 3);

            oldTool(cluster, "PreferredReplicaLeaderElectionCommand");
            cluster.awaitState(first, 3, 1, 3);

            oldTool(cluster, "TopicCommand", "--delete", "--topic", "old");
            Await.untilAsserted(() -> assertThat(cluster.folder(3, first)).doesNotExist());
        }
    }

    private static String tool(TestCluster cluster, String tool, Object... arguments) throws Exception {
        return KafkaRelease.of("4.4.0")
                .tool(
                        "org.apache.kafka.tools." + tool,
                        "--bootstrap-server",
                        cluster.clients().bootstrapServers())
                .and(arguments)
                .output();
    }

    private static String oldTool(TestCluster cluster, String tool, Object... arguments) throws Exception {
        return KafkaRelease.of("2.3.1")
                .toolOn(
                        Path.of(System.getenv("JAVA8_HOME")),
                        "kafka.admin." + tool,
                        "--zookeeper",
                        cluster.zooKeeperConnect())
                .and(arguments)
                .output();
    }
}
