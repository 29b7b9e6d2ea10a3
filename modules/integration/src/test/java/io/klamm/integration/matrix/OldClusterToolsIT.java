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

/** The tools of Kafka 2.3, which write to ZooKeeper and leave the rest to the controller. */
@Tag("matrix")
class OldClusterToolsIT {
    @Test
    void aTopicIsCreatedGrownMovedReelectedAndDeleted(@TempDir Path folder) throws Exception {
        TopicPartition first = new TopicPartition("old", 0);
        try (TestCluster cluster = TestCluster.start(3, Map.of())) {
            run(cluster, "TopicCommand", "--create", "--topic", "old", "--replica-assignment", "1:2");
            cluster.awaitState(first, 1, 1, 2);
            try (Producer<String, String> producer = cluster.clients().producer(Map.of())) {
                producer.send(new ProducerRecord<>("old", "v")).get();
            }

            run(cluster, "TopicCommand", "--alter", "--topic", "old", "--partitions", 2);
            cluster.awaitState(
                    new TopicPartition("old", 1),
                    state -> assertThat(state.isrNodes()).hasSize(2));

            Path plan = Files.writeString(folder.resolve("plan.json"), """
                    {"version":1,"partitions":[{"topic":"old","partition":0,"replicas":[3,1]}]}""");
            run(cluster, "ReassignPartitionsCommand", "--reassignment-json-file", plan, "--execute");
            cluster.awaitReplicas(first, 3, 1);
            cluster.awaitIdentical(first);
            assertThat(run(cluster, "ReassignPartitionsCommand", "--reassignment-json-file", plan, "--verify"))
                    .contains("old-0 completed successfully");
            cluster.awaitState(first, 1, 1, 3);

            run(cluster, "PreferredReplicaLeaderElectionCommand");
            cluster.awaitState(first, 3, 1, 3);

            run(cluster, "TopicCommand", "--delete", "--topic", "old");
            Await.untilAsserted(() -> assertThat(cluster.folder(3, first)).doesNotExist());
        }
    }

    private static String run(TestCluster cluster, String tool, Object... arguments) throws Exception {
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
