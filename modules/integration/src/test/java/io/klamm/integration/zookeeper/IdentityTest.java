package io.klamm.integration.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Tree;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The ids of the cluster, its brokers and its producers, across boots. */
class IdentityTest {
    private static ExternalZooKeeper zooKeeper;

    @BeforeAll
    static void start() throws Exception {
        zooKeeper = ExternalZooKeeper.start();
    }

    @AfterAll
    static void stop() throws IOException {
        zooKeeper.close();
    }

    private static Map<String, String> under(String chroot, int brokerId) {
        return Map.of("zookeeper.connect", zooKeeper.connectString() + chroot, "broker.id", "" + brokerId);
    }

    @Test
    void generatedIdsDifferAndStay() {
        try (TestBroker first = TestBroker.start(under("/generated", -1));
                TestBroker second = TestBroker.start(under("/generated", -1))) {
            first.restart();

            assertThat(first.id()).isEqualTo(1001);
            assertThat(second.id()).isEqualTo(1002);
        }
    }

    @Test
    void logDirsOfAnotherClusterOrBrokerStopTheBoot() {
        TestBroker.start(under("/theirs", 1)).close();
        try (TestBroker broker = TestBroker.start(under("/ours", 1))) {
            assertThatThrownBy(() -> broker.restart(under("/theirs", 1)))
                    .hasMessageContainingAll("cluster id", "holds cluster");
            assertThatThrownBy(() -> broker.restart(under("/nobodys", 1))).hasMessageContaining("holds no cluster");
            assertThatThrownBy(() -> broker.restart(under("/ours", 2))).hasMessageContaining("belong to broker 1");
        }
    }

    @Test
    void aSecondBrokerWithTheSameIdIsRefused() throws Exception {
        try (TestBroker first = TestBroker.start(under("/twins", 1));
                Tree tree = new Tree(first.zooKeeperConnect())) {
            Stat registration = tree.stat("/brokers/ids/1");

            assertThatThrownBy(() -> TestBroker.start(under("/twins", 1)).close())
                    .hasMessageContaining("Another broker is registered");

            assertThat(tree.stat("/brokers/ids/1")).isEqualTo(registration);
            assertThat(Probes.createTopic(first, "t")).isEqualTo(Errors.NONE);
        }
    }

    @Test
    void eachRestartRaisesLeaderEpochsAndTakesNewProducerIds() throws Exception {
        try (TestBroker broker = TestBroker.start()) {
            Probes.createTopic(broker, "t");
            for (int restart = 0; restart < 2; restart++) {
                int epoch = Probes.topic(broker, "t").partitions().get(0).leaderEpoch();
                long producerId = Probes.producerId(broker);

                broker.restart();

                assertThat(Probes.topic(broker, "t").partitions().get(0).leaderEpoch())
                        .isGreaterThan(epoch);
                assertThat(Probes.producerId(broker)).isGreaterThan(producerId);
            }
        }
    }

    @Test
    void producerIdsRunOnIntoTheNextBlockButNotPastABrokenOne() throws Exception {
        InitProducerIdRequestData request = new InitProducerIdRequestData().setTransactionalId(null);
        try (TestBroker broker = TestBroker.start(under("/blocks", 1));
                Tree tree = new Tree(broker.zooKeeperConnect());
                RawClient client = RawClient.connect(broker.port())) {
            for (long expected = 0; expected < 2000; expected++) {
                assertThat(client.exchange(request, 4, InitProducerIdResponseData.class)
                                .producerId())
                        .isEqualTo(expected);
            }

            tree.set("/latest_producer_id_block", "{broken");

            assertThat(client.exchange(request, 4, InitProducerIdResponseData.class)
                            .errorCode())
                    .isEqualTo(Errors.COORDINATOR_LOAD_IN_PROGRESS.code());
        }
    }

    @Test
    void aTopicThatAnOldToolGrewWhileNoBrokerRanKeepsItsId() throws Exception {
        try (TestBroker broker = TestBroker.start(under("/grown", 1));
                Tree tree = new Tree(broker.zooKeeperConnect())) {
            Probes.createTopic(broker, "t");
            Uuid id = Probes.topic(broker, "t").topicId();
            broker.stop();
            tree.set("/brokers/topics/t", "{'version':1,'partitions':{'0':[1],'1':[1]}}");

            broker.restart();

            assertThat(Probes.awaitLeaders(broker, "t", 2)).isEqualTo(id);
        }
    }
}
