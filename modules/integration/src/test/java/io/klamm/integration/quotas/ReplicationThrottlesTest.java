package io.klamm.integration.quotas;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.TestCluster;
import io.klamm.testkit.TestBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rate of 0 shows what a throttle covers whatever the time, and a manual clock shows that it keeps its rate. */
class ReplicationThrottlesTest {
    @Test
    void aThrottleHoldsBackANewReplicaAndNeverOneInSync() throws Exception {
        try (TestCluster cluster = TestCluster.start(2, Map.of());
                Admin admin = cluster.clients().admin();
                RawClient client = RawClient.connect(cluster.port(1))) {
            for (String side : List.of("leader", "follower")) {
                String rate = side + ".replication.throttled.rate";
                Map<String, String> throttled =
                        Map.of(side + ".replication.throttled.replicas", side.equals("leader") ? "0:1" : "0:2");
                cluster.createTopic(side + "-in-sync", throttled, 1, 2);
                TopicPartition held = cluster.createTopic(side + "-held", throttled, 1);
                TopicPartition free = cluster.createTopic(
                        side + "-free", Map.of(side + ".replication.throttled.replicas", "0:9,1:1,1:2"), 1);
                Quota.setRate(admin, rate, 0L).get();
                for (int id : cluster.ids()) {
                    ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(id));
                    Await.untilAsserted(() -> assertThat(admin.describeConfigs(List.of(broker))
                                    .all()
                                    .get()
                                    .get(broker)
                                    .get(rate)
                                    .value())
                            .isEqualTo("0"));
                }
                for (TopicPartition partition : List.of(held, free)) {
                    assertThat(Requests.produce(client, partition.topic(), Requests.batchOf("old"))
                                    .errorCode())
                            .isZero();
                    cluster.reassign(partition, 1, 2);
                }
                cluster.awaitReplicas(free, 1, 2);
                for (int i = 0; i < 20; i++) {
                    assertThat(Requests.produce(client, side + "-in-sync", Requests.batchOf("new"))
                                    .errorCode())
                            .isZero();
                }
                cluster.awaitState(new TopicPartition(side + "-in-sync", 0), 1, 1, 2);
                assertThat(cluster.stored(2, held)).isEmpty();

                Quota.setRate(admin, rate, 1_000_000L).get();
                cluster.awaitReplicas(held, 1, 2);
                Quota.setRate(admin, rate, null).get();
            }
        }
    }

    @Test
    void aMoveBetweenLogDirsGoesOnAsTimePasses(@TempDir Path root) throws Exception {
        List<String> dirs =
                List.of(root.resolve("a").toString(), root.resolve("b").toString());
        try (TestBroker broker = TestBroker.startWithManualClock(Map.of("log.dirs", String.join(",", dirs)));
                Admin admin = new Clients(broker.bootstrapServers()).admin();
                RawClient client = RawClient.connect(broker.port())) {
            admin.createTopics(List.of(new NewTopic("events", 1, (short) 1)))
                    .all()
                    .get();
            Requests.produce(client, "events", Requests.batchOf("v".repeat(900_000)));
            Quota.setRate(admin, "replica.alter.log.dirs.io.max.bytes.per.second", 256L << 10)
                    .get();
            String target = dirs.get(Files.exists(Path.of(dirs.get(0), "events-0")) ? 1 : 0);
            admin.alterReplicaLogDirs(Map.of(new TopicPartitionReplica("events", 0, broker.id()), target))
                    .all()
                    .get();

            for (long seconds = 1; seconds <= 3; seconds++) {
                long copied = seconds * (256 << 10);
                Await.untilAsserted(() -> assertThat(admin.describeLogDirs(List.of(broker.id()))
                                .allDescriptions()
                                .get()
                                .get(broker.id())
                                .get(target)
                                .replicaInfos()
                                .get(new TopicPartition("events", 0))
                                .size())
                        .isEqualTo(copied));
                assertThat(Requests.produce(client, "events", Requests.batchOf("meanwhile"))
                                .errorCode())
                        .isZero();
                broker.advanceClock(Duration.ofSeconds(1));
            }
            Quota.setRate(admin, "replica.alter.log.dirs.io.max.bytes.per.second", null)
                    .get();
            Await.until("the move has ended", () -> {
                broker.advanceClock(Duration.ofMillis(100));
                return Files.exists(Path.of(target, "events-0"));
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"leader", "follower"})
    void aNewReplicaIsCopiedAtItsRate(String side) throws Exception {
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                TestBroker leader = onManualClock(1, zooKeeper);
                TestBroker follower = onManualClock(2, zooKeeper);
                Admin admin = new Clients(leader.bootstrapServers()).admin();
                RawClient client = RawClient.connect(leader.port())) {
            admin.createTopics(List.of(new NewTopic("events", Map.of(0, List.of(1)))
                            .configs(Map.of(side + ".replication.throttled.replicas", "*"))))
                    .all()
                    .get();
            MemoryRecords batch = Requests.batchOf("v".repeat(10_000));
            for (int i = 0; i < 20; i++) {
                assertThat(Requests.produce(client, "events", batch).errorCode())
                        .isZero();
            }
            long rate = 3L * batch.sizeInBytes();
            TestBroker throttled = side.equals("leader") ? leader : follower;
            try (Admin own = new Clients(throttled.bootstrapServers()).admin()) {
                own.incrementalAlterConfigs(Map.of(
                                new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(throttled.id())),
                                List.of(new AlterConfigOp(
                                        new ConfigEntry(side + ".replication.throttled.rate", Long.toString(rate)),
                                        AlterConfigOp.OpType.SET))))
                        .all()
                        .get();
            }
            admin.alterPartitionReassignments(Map.of(
                            new TopicPartition("events", 0), Optional.of(new NewPartitionReassignment(List.of(1, 2)))))
                    .all()
                    .get();

            Path copy = follower.logDir().resolve("events-0/00000000000000000000.log");
            for (int seconds = 1; seconds <= 4; seconds++) {
                long copied = seconds * rate;
                Await.untilAsserted(() -> assertThat(copy).hasSize(copied));
                throttled.advanceClock(Duration.ofSeconds(1));
            }
        }
    }

    /** Each fetch brings one batch. */
    private static TestBroker onManualClock(int id, ExternalZooKeeper zooKeeper) {
        return TestBroker.startWithManualClock(Map.of(
                "broker.id",
                Integer.toString(id),
                "zookeeper.connect",
                zooKeeper.connectString(),
                "replica.fetch.max.bytes",
                "1",
                "replica.fetch.wait.max.ms",
                "0"));
    }
}
