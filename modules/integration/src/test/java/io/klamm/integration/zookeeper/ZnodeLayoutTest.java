package io.klamm.integration.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.Tree;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The znodes below a chroot, as the broker writes them and as the {@code --zookeeper} tools of Kafka 2.3 do. */
class ZnodeLayoutTest {
    private static final String NO_CONFIG = "{'version':1,'config':{}}";

    private static ExternalZooKeeper zooKeeper;
    private static TestBroker broker;
    private static Clients clients;
    private static Tree tree;

    @BeforeAll
    static void start() throws Exception {
        zooKeeper = ExternalZooKeeper.start();
        broker = TestBroker.start(
                Map.of("zookeeper.connect", zooKeeper.connectString() + "/a/b", "broker.id", "1", "broker.rack", "r1"));
        clients = new Clients(broker.bootstrapServers());
        tree = new Tree(broker.zooKeeperConnect());
    }

    @AfterAll
    static void stop() throws IOException {
        tree.close();
        broker.close();
        zooKeeper.close();
    }

    @Test
    void nothingIsWrittenOutsideTheChroot() throws Exception {
        try (Tree root = new Tree(zooKeeper.connectString())) {
            assertThat(root.children("/")).containsExactlyInAnyOrder("zookeeper", "a");
            assertThat(root.children("/a")).containsExactly("b");
        }
    }

    @Test
    void theClusterIsInKafkasShapes() throws Exception {
        try (Admin admin = clients.admin()) {
            assertThat(tree.read("/cluster/id"))
                    .isEqualTo(
                            "{'version':'1','id':'%s'}",
                            admin.describeCluster().clusterId().get());
        }
        assertThat(withoutTime(tree.read("/brokers/ids/1")))
                .isEqualTo(
                        "{'features':{},'listener_security_protocol_map':{'PLAINTEXT':'PLAINTEXT'},'endpoints':['PLAINTEXT://%s'],"
                                + "'rack':'r1','jmx_port':-1,'port':%s,'host':'127.0.0.1','version':5,'timestamp':'T'}",
                        broker.bootstrapServers(), broker.port());
        assertThat(withoutTime(tree.read("/controller")))
                .isEqualTo("{'version':2,'brokerid':1,'timestamp':'T','kraftControllerEpoch':-1}");
        assertThat(tree.stat("/controller").getEphemeralOwner())
                .isNotZero()
                .isEqualTo(tree.stat("/brokers/ids/1").getEphemeralOwner());
        assertThat(tree.read("/controller_epoch")).isEqualTo("1");
        assertThat(Probes.producerId(broker)).isBetween(0L, 999L);
        assertThat(tree.read("/latest_producer_id_block"))
                .isEqualTo("{'version':1,'broker':1,'block_start':'0','block_end':'999'}");
    }

    private static String withoutTime(String json) {
        return json.replaceAll("'[0-9]{13}'", "'T'");
    }

    @Test
    void aTopicIsInKafkasShapes() throws Exception {
        clients.createTopic("shaped", 1, Map.of("retention.ms", "5000"));

        assertThat(tree.read("/brokers/topics/shaped"))
                .isEqualTo(
                        "{'partitions':{'0':[1]},'topic_id':'%s','adding_replicas':{},'removing_replicas':{},'version':3}",
                        Probes.topic(broker, "shaped").topicId());
        assertThat(tree.read("/brokers/topics/shaped/partitions/0/state"))
                .isEqualTo("{'controller_epoch':1,'leader':1,'version':1,'leader_epoch':0,'isr':[1]}");
        assertThat(tree.read("/config/topics/shaped")).isEqualTo("{'version':1,'config':{'retention.ms':'5000'}}");
    }

    @Test
    void anOldToolCreatesGrowsAndDeletesATopic() throws Exception {
        tree.create("/config/topics/old", NO_CONFIG);
        tree.create("/brokers/topics/old", "{'version':1,'partitions':{'0':[1]}}");
        Uuid id = Probes.awaitLeaders(broker, "old", 1);
        assertThat(produce("old", 0)).isZero();

        tree.set("/brokers/topics/old", "{'version':1,'partitions':{'0':[1],'1':[1]}}");
        assertThat(Probes.awaitLeaders(broker, "old", 2)).isEqualTo(id);
        assertThat(tree.read("/brokers/topics/old")).contains("'topic_id':'" + id + "'");
        assertThat(produce("old", 0)).isOne();
        assertThat(produce("old", 1)).isZero();

        tree.create("/admin/delete_topics/old", null);
        Await.until(
                "the deletion",
                () -> tree.stat("/admin/delete_topics/old") == null && Probes.topic(broker, "old") == null);
        assertThat(tree.stat("/brokers/topics/old")).isNull();
        assertThat(tree.stat("/config/topics/old")).isNull();
        assertThat(broker.logDir().resolve("old-0")).doesNotExist();
    }

    @Test
    void anUnparsableZnodeKeepsItsLastValue() throws Exception {
        clients.createTopic("spoilt", 1, Map.of("retention.ms", "999999"));
        try (LogCapture log = LogCapture.of("io.klamm.metadata");
                Admin admin = clients.admin()) {
            for (String path : List.of(
                    "/config/topics/spoilt", "/brokers/topics/spoilt/partitions/0/state", "/brokers/topics/spoilt")) {
                tree.set(path, "{broken");
                Await.until("a report of " + path, () -> log.warnings().stream().anyMatch(line -> line.contains(path)));
                log.clear();
            }
            // A later change, so that the image which met the broken znodes has been published.
            assertThat(Probes.createTopic(broker, "later")).isEqualTo(Errors.NONE);

            ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, "spoilt");
            assertThat(admin.describeConfigs(List.of(topic))
                            .all()
                            .get()
                            .get(topic)
                            .get("retention.ms")
                            .value())
                    .isEqualTo("999999");
            assertThat(produce("spoilt", 0)).isZero();
        }
    }

    @Test
    void aTopicWaitsForReadableSettings() throws Exception {
        tree.create("/config/topics/unset", "{broken");
        tree.create("/brokers/topics/unset", "{'version':1,'partitions':{'0':[1]}}");
        assertThat(Probes.createTopic(broker, "meanwhile")).isEqualTo(Errors.NONE);
        assertThat(Probes.topic(broker, "unset")).isNull();

        tree.set("/config/topics/unset", NO_CONFIG);

        assertThat(Probes.awaitLeaders(broker, "unset", 1)).isNotEqualTo(Uuid.ZERO_UUID);
    }

    private static long produce(String topic, int partition) throws Exception {
        try (Producer<String, String> producer = clients.producer(Map.of())) {
            return producer.send(new ProducerRecord<>(topic, partition, null, "value"))
                    .get()
                    .offset();
        }
    }
}
