package io.klamm.integration.configs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.TestCluster;
import io.klamm.integration.fixture.Tree;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys that matter only among several brokers, and that no other test sets. */
class ClusterKeysTest {
    private static TestCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.start(
                2,
                id -> Map.of(
                        "default.replication.factor", "2",
                        "offsets.topic.num.partitions", "2",
                        "offsets.topic.replication.factor", "2",
                        "controlled.shutdown.enable", Boolean.toString(id == 1),
                        "offsets.commit.timeout.ms", "200",
                        "offsets.commit.required.acks", id == 1 ? "-1" : "1",
                        "transaction.state.log.num.partitions", "1",
                        "transaction.state.log.replication.factor", "2",
                        "transaction.state.log.min.isr", "2"));
        cluster.createTopic("events", Map.of(), 1, 2);
    }

    @AfterEach
    void heal() {
        cluster.heal();
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    void aTopicThatNamesNoFactorGetsTheDefault() throws Exception {
        cluster.admin(admin -> admin.createTopics(List.of(new NewTopic("plain", Optional.empty(), Optional.empty())))
                .all());

        cluster.awaitState(
                new TopicPartition("plain", 0),
                state -> assertThat(state.replicaNodes()).hasSize(2));
    }

    @ParameterizedTest
    @CsvSource({"1,COORDINATOR_NOT_AVAILABLE", "2,NONE"})
    void aCommitWaitsForReplicasUntilItsTimeOutUnlessOneAckIsEnough(int coordinator, Errors expected) throws Exception {
        String group = groupAt(coordinator);
        Await.until("a commit", () -> commit(coordinator, group) == Errors.NONE);
        cluster.stallFollowersOf(coordinator);

        assertThat(commit(coordinator, group)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"1,true", "2,false"})
    void onlyAControlledShutdownHandsOverBeforeTheRegistrationGoes(int id, boolean before) throws Exception {
        TopicPartition led = cluster.createTopic("led-by-" + id, Map.of(), id, 3 - id);

        cluster.stop(id);

        cluster.awaitState(led, 3 - id, 3 - id);
        try (Tree tree = new Tree(cluster.zooKeeperConnect())) {
            long handedOverZxid = tree.stat("/brokers/topics/" + led.topic() + "/partitions/0/state")
                    .getMzxid();
            assertThat(handedOverZxid < tree.stat("/brokers/ids").getPzxid()).isEqualTo(before);
        }
    }

    /** With the default of its smaller key, either broker would wait for longer than this test may take. */
    @Test
    @Timeout(90)
    void aHandOverThatNeverComesIsAwaitedForTheRetriesTimesTheBackOff() throws Exception {
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                TestBroker first = leaving(zooKeeper, 1, 0, 3_600_000);
                TestBroker second = leaving(zooKeeper, 2, 200, 1);
                Admin admin = new Clients(first.bootstrapServers()).admin();
                LogCapture log = LogCapture.of("io.klamm.controller.role.ControlledShutdown")) {
            admin.createTopics(List.of(new NewTopic("held", Map.of(0, List.of(1, 2), 1, List.of(2, 1)))))
                    .all()
                    .get();
            for (TestBroker broker : List.of(first, second)) {
                Await.untilAsserted(
                        () -> assertThat(broker.logDir().resolve("held-1")).exists());
            }
            giveTheControllersRoleToNobody(zooKeeper);

            first.stop();
            second.stop();

            assertThat(log.warnings()).hasSize(2).allMatch(line -> line.startsWith("Stopping before other brokers"));
        }
    }

    @Test
    void theTransactionLogTakesNoWriteBelowItsMinimum() throws Exception {
        int coordinator = coordinatorOf("writer", 1);
        Await.until("a producer id", () -> initProducer(coordinator) == Errors.NONE);

        cluster.stop(3 - coordinator);
        cluster.awaitState(new TopicPartition("__transaction_state", 0), coordinator, coordinator);

        assertThat(initProducer(coordinator)).isEqualTo(Errors.COORDINATOR_NOT_AVAILABLE);
    }

    @Test
    void leadershipsGoBackOnlyToABrokerThatLacksMoreThanThePercentage() throws Exception {
        Map<String, String> settings = Map.of(
                "auto.leader.rebalance.enable", "true",
                "leader.imbalance.check.interval.seconds", "1",
                "leader.imbalance.per.broker.percentage", "50");
        try (TestCluster own = TestCluster.start(2, settings)) {
            own.createTopic("in-place", Map.of(), 2, 1);
            TopicPartition halfOfSecond = own.createTopic("half", Map.of(), 1, 2);
            own.reassign(halfOfSecond, 2, 1);
            own.awaitReplicas(halfOfSecond, 2, 1);
            TopicPartition allOfFirst = own.createTopic("all", Map.of(), 2, 1);
            own.reassign(allOfFirst, 1, 2);

            own.awaitState(allOfFirst, 1, 1, 2);

            assertThat(own.state(halfOfSecond).leaderId()).isEqualTo(1);
        }
    }

    private static TestBroker leaving(ExternalZooKeeper zooKeeper, int id, int retries, int backoffMs) {
        return TestBroker.start(Map.of(
                "broker.id", Integer.toString(id),
                "zookeeper.connect", zooKeeper.connectString(),
                "controlled.shutdown.max.retries", Integer.toString(retries),
                "controlled.shutdown.retry.backoff.ms", Integer.toString(backoffMs)));
    }

    /** The new epoch fences the controller that there was. */
    private static void giveTheControllersRoleToNobody(ExternalZooKeeper zooKeeper) throws Exception {
        byte[] nobody = "{\"version\":1,\"brokerid\":9,\"timestamp\":\"0\"}".getBytes(UTF_8);
        ZooKeeper client = ExternalZooKeeper.connect(zooKeeper.connectString());
        try {
            client.multi(List.of(
                    Op.delete("/controller", -1),
                    Op.create("/controller", nobody, ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT),
                    Op.setData("/controller_epoch", "9".getBytes(UTF_8), -1)));
        } finally {
            client.close();
        }
    }

    private static Errors initProducer(int id) throws IOException {
        InitProducerIdRequestData request =
                new InitProducerIdRequestData().setTransactionalId("writer").setTransactionTimeoutMs(1000);
        return Errors.forCode(
                cluster.ask(id, request, 4, InitProducerIdResponseData.class).errorCode());
    }

    /** The two names fall into the two partitions, whose preferred leaders differ. */
    private static String groupAt(int id) throws Exception {
        coordinatorOf("a", 0);
        cluster.awaitInSync("__consumer_offsets");
        cluster.admin(admin -> admin.electLeaders(ElectionType.PREFERRED, null).partitions());
        for (int index = 0; index < 2; index++) {
            cluster.awaitState(
                    new TopicPartition("__consumer_offsets", index),
                    state -> assertThat(state.leaderId())
                            .isEqualTo(state.replicaNodes().get(0)));
        }
        return coordinatorOf("a", 0) == id ? "a" : "b";
    }

    private static int coordinatorOf(String key, int kind) throws IOException {
        FindCoordinatorRequestData request =
                new FindCoordinatorRequestData().setKey(key).setKeyType((byte) kind);
        Await.until(
                "a coordinator",
                () -> cluster.ask(1, request, 3, FindCoordinatorResponseData.class)
                                .errorCode()
                        == 0);
        return cluster.ask(1, request, 3, FindCoordinatorResponseData.class).nodeId();
    }

    private static Errors commit(int id, String group) throws IOException {
        OffsetCommitRequestData request = new OffsetCommitRequestData()
                .setGroupId(group)
                .setTopics(List.of(new OffsetCommitRequestTopic()
                        .setName("events")
                        .setPartitions(List.of(new OffsetCommitRequestPartition()))));
        return Errors.forCode(cluster.ask(id, request, 8, OffsetCommitResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .errorCode());
    }
}
