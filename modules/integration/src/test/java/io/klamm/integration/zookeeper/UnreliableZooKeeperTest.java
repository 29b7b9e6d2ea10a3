package io.klamm.integration.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.Tree;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.protocol.Errors;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Replies that are lost, and sessions that expire. */
class UnreliableZooKeeperTest {
    private static final String REGISTRATION = "/brokers/ids/1";

    private ExternalZooKeeper zooKeeper;
    private ZooKeeperProxy proxy;
    private Tree tree;

    @BeforeEach
    void start() throws Exception {
        zooKeeper = ExternalZooKeeper.start();
        proxy = new ZooKeeperProxy(zooKeeper);
        tree = new Tree(zooKeeper.connectString());
    }

    @AfterEach
    void stop() throws IOException {
        tree.close();
        proxy.close();
        zooKeeper.close();
    }

    private TestBroker startBroker() {
        return TestBroker.start(Map.of("zookeeper.connect", proxy.connectString(), "broker.id", "1"));
    }

    @Test
    void aWriteWhoseReplyIsLostHappensOnce() throws Exception {
        CompletableFuture<Void> registration = proxy.dropReply(ZooDefs.OpCode.multi, REGISTRATION);
        CompletableFuture<Void> election = proxy.dropReply(ZooDefs.OpCode.multi, "kraftControllerEpoch");
        CompletableFuture<Void> creation = proxy.dropReply(ZooDefs.OpCode.multi, "/brokers/topics/t");
        CompletableFuture<Void> block = proxy.dropReply(ZooDefs.OpCode.multi, "block_start");

        try (TestBroker broker = startBroker()) {
            assertThat(Probes.createTopic(broker, "t")).isEqualTo(Errors.NONE);
            assertThat(Probes.producerId(broker)).isZero();

            assertThat(List.of(registration, election, creation, block)).allMatch(CompletableFuture::isDone);
            assertThat(tree.children("/klamm/live")).hasSize(1);
            assertThat(tree.read("/controller_epoch")).isEqualTo("1");
            assertThat(tree.read("/brokers/topics/t/partitions/0/state")).contains("'leader_epoch':0");
            assertThat(tree.stat("/latest_producer_id_block").getVersion()).isOne();
        }
    }

    @Test
    void aConnectionLostDuringTheFirstReadDoesNotStopTheBoot() throws Exception {
        CompletableFuture<Void> read = proxy.dropReply(ZooDefs.OpCode.multiRead, "/config/topics");

        try (TestBroker broker = startBroker()) {
            assertThat(read).isDone();
            assertThat(Probes.createTopic(broker, "t")).isEqualTo(Errors.NONE);
        }
    }

    @Test
    void itsOwnOldRegistrationExpiringWhileItLooksIsNoRival() throws Exception {
        try (TestBroker broker = startBroker();
                Tree deadProcess = new Tree(zooKeeper.connectString())) {
            String incarnation = "/klamm/live/" + tree.children("/klamm/live").get(0);
            String registration = tree.read(REGISTRATION);
            broker.stop();
            deadProcess.createEphemeral(Map.of(REGISTRATION, registration, incarnation, ""));
            CompletableFuture<Void> look = proxy.beforeReply(
                    ZooDefs.OpCode.multiRead,
                    request -> request.contains(REGISTRATION) && !request.contains(incarnation),
                    deadProcess::close);

            broker.restart();

            assertThat(look).isDone();
            assertThat(Probes.createTopic(broker, "t")).isEqualTo(Errors.NONE);
        }
    }

    @Test
    void aBrokerComesBackFromEachExpiryAndSeesWhatChangedMeanwhile() throws Exception {
        try (TestBroker broker = startBroker()) {
            Probes.createTopic(broker, "kept");
            Probes.createTopic(broker, "t0");
            for (int round = 1; round <= 3; round++) {
                String doomed = "t" + (round - 1);
                int epoch = Probes.topic(broker, "kept").partitions().get(0).leaderEpoch();
                Stat before = tree.stat(REGISTRATION);

                zooKeeper.expire(before.getEphemeralOwner());
                tree.create("/admin/delete_topics/" + doomed, null);
                tree.create("/brokers/topics/t" + round, "{'version':1,'partitions':{'0':[1]}}");

                Await.untilAsserted(() -> {
                    assertThat(Probes.topic(broker, doomed)).isNull();
                    assertThat(Probes.topic(broker, "kept").partitions().get(0).leaderEpoch())
                            .isGreaterThan(epoch);
                });
                Probes.awaitLeaders(broker, "t" + round, 1);
                Probes.awaitLeaders(broker, "kept", 1);
                assertThat(tree.stat(REGISTRATION).getCzxid()).isGreaterThan(before.getCzxid());
                assertThat(tree.read("/controller_epoch")).isEqualTo(Integer.toString(round + 1));
            }
            try (Producer<String, String> producer = new Clients(broker.bootstrapServers()).producer(Map.of())) {
                assertThat(producer.send(new ProducerRecord<>("kept", "value"))
                                .get()
                                .offset())
                        .isZero();
            }
        }
    }
}
