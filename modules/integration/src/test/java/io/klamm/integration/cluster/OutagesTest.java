package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.TestCluster;
import io.klamm.integration.fixture.Tree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Brokers that stay up while they lose their peers, ZooKeeper or a disk. */
class OutagesTest {
    private static final Map<String, String> MIN_ISR_2 = Map.of("min.insync.replicas", "2");

    @Test
    void followersThatFallSilentLeaveTheIsrAndComeBack() throws Exception {
        try (TestCluster cluster = TestCluster.start(3, Map.of("replica.lag.time.max.ms", "3000"))) {
            Records lenient = new Records(cluster, cluster.createTopic("lenient", Map.of(), 1, 2, 3));
            Records strict = new Records(cluster, cluster.createTopic("strict", MIN_ISR_2, 1, 2, 3));
            strict.commit(1, "a");
            cluster.stallFollowersOf(1);
            lenient.append(1, "unanswered");

            assertThat(Errors.forCode(strict.offer(1, Requests.batchOf("b")).errorCode()))
                    .isEqualTo(Errors.NOT_ENOUGH_REPLICAS_AFTER_APPEND);
            lenient.commit(1, "alone");

            cluster.awaitState(lenient.partition(), 1, 1);
            cluster.awaitState(strict.partition(), 1, 1);
            assertThat(Requests.valuesIn(strict.fetch(1, 0))).containsExactly("a");
            cluster.heal();
            for (Records records : List.of(lenient, strict)) {
                cluster.awaitState(records.partition(), 1, 1, 2, 3);
                cluster.awaitIdentical(records.partition());
            }
        }
    }

    @Test
    void partitionsAreServedWhileZooKeeperIsAwayAndBrokersReturnFromAnExpiry() throws Exception {
        try (TestCluster cluster = TestCluster.start(3, Map.of("zookeeper.connection.timeout.ms", "4000"))) {
            TopicPartition partition = cluster.createTopic("steady", MIN_ISR_2, 1, 2, 3);
            Records records = new Records(cluster, partition);
            records.commit(1, "before");
            cluster.zooKeeper().stop();

            CreateTopicsRequestData create = new CreateTopicsRequestData().setTimeoutMs(200);
            create.topics()
                    .add(new CreateTopicsRequestData.CreatableTopic()
                            .setName("late")
                            .setNumPartitions(1)
                            .setReplicationFactor((short) 1));
            short refusal = cluster.ask(2, create, 7, CreateTopicsResponseData.class)
                    .topics()
                    .find("late")
                    .errorCode();
            assertThat(Errors.forCode(refusal).exception()).isInstanceOf(RetriableException.class);
            records.commit(1, "meanwhile");
            records.awaitValues("before", "meanwhile");

            cluster.zooKeeper().restart();
            try (Tree tree = new Tree(cluster.zooKeeperConnect())) {
                for (int id : cluster.ids()) {
                    String registration = "/brokers/ids/" + id;
                    long session = tree.stat(registration).getEphemeralOwner();
                    cluster.zooKeeper().expire(session);
                    Await.untilAsserted(() -> assertThat(tree.stat(registration).getEphemeralOwner())
                            .isNotEqualTo(session));
                    cluster.awaitInSync("steady");
                }
            }
            try (Producer<String, String> producer = cluster.clients().producer(Map.of())) {
                producer.send(new ProducerRecord<>("steady", "after")).get();
            }
            assertThat(cluster.state(partition).leaderEpoch()).isPositive();
            records.awaitValues("before", "meanwhile", "after");
            cluster.awaitIdentical(partition);
        }
    }

    @Test
    void aFailedDirGivesUpItsLeadersAndGetsThemBackByItselfOnceRepaired(@TempDir Path root) throws Exception {
        Path failing = root.resolve("2b");
        IntFunction<Map<String, String>> settings = id -> Map.of(
                "log.dirs", root.resolve(id + "a") + "," + root.resolve(id + "b"),
                "auto.leader.rebalance.enable", "true",
                "leader.imbalance.check.interval.seconds", "1");
        try (TestCluster cluster = TestCluster.start(2, settings)) {
            Records safe = new Records(cluster, cluster.createTopic("safe", Map.of(), 2, 1));
            safe.commit(2, "a");
            Records stricken = new Records(cluster, cluster.createTopic("stricken", Map.of(), 2, 1));
            stricken.commit(2, "a");

            Files.move(failing, root.resolve("away"));
            Files.createFile(failing);

            cluster.awaitState(stricken.partition(), 1, 1);
            assertThat(cluster.state(stricken.partition()).offlineReplicas()).containsExactly(2);
            stricken.commit(1, "b");
            cluster.awaitState(safe.partition(), 2, 1, 2);

            cluster.stop(2);
            Files.delete(failing);
            Files.move(root.resolve("away"), failing);
            cluster.startAgain(2);
            cluster.awaitState(stricken.partition(), 2, 1, 2);
            stricken.awaitValues("a", "b");
        }
    }
}
