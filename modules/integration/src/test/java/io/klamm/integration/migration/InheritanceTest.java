package io.klamm.integration.migration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.broker.adopt.AdoptionCheck;
import io.klamm.broker.adopt.Report;
import io.klamm.config.BrokerConfig;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.Tree;
import io.klamm.integration.fixture.VoterPorts;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts on data that is made to look as Kafka leaves it. {@link TakeoverIT} has real Kafka. */
class InheritanceTest {
    private static final String NO_ID = "{'version':1,'partitions':{'0':[1]}}";
    private static final String KAFKA_BROKER = "{'version':1,'host':'127.0.0.1','port':1}";

    private static ExternalZooKeeper zooKeeper;

    @BeforeAll
    static void start() throws Exception {
        zooKeeper = ExternalZooKeeper.start();
    }

    @AfterAll
    static void stop() throws IOException {
        zooKeeper.close();
    }

    private static Map<String, String> under(String chroot) {
        return Map.of(
                "zookeeper.connect", zooKeeper.connectString() + chroot,
                "zookeeper.session.timeout.ms", "6000",
                "broker.id", "1");
    }

    @Test
    void foldersAreTiedToTheirTopicsWhateverIdTheyHave() throws Exception {
        try (TestBroker broker = TestBroker.start(under("/ids"));
                Tree tree = new Tree(broker.zooKeeperConnect())) {
            fill(broker, "old", "erased", "replaced", "doomed", "buried", "orphan", "moving");
            String erasedId = labelOf(broker, "erased");
            leaveAsKafka(broker);
            for (String topic : List.of("old", "doomed", "buried", "orphan", "moving")) {
                Files.delete(broker.logDir().resolve(topic + "-0/partition.metadata"));
                tree.set("/brokers/topics/" + topic, NO_ID);
            }
            tree.set("/brokers/topics/erased", NO_ID);
            tree.set("/brokers/topics/replaced", NO_ID.replace("}}", "},'topic_id':'" + Uuid.randomUuid() + "'}"));
            tree.create("/admin/delete_topics/doomed", null);
            // Another broker was started first, and has finished this deletion.
            remove(broker, "/brokers/topics/buried");
            tree.create("/klamm/deleted/" + Uuid.randomUuid(), "{'version':1,'topic':'buried'}");
            remove(broker, "/brokers/topics/orphan");
            tree.set("/brokers/topics/moving", "{'version':1,'partitions':{'0':[1,2,3]}}");
            tree.create(
                    "/admin/reassign_partitions",
                    "{'version':1,'partitions':[{'topic':'moving','partition':0,'replicas':[1,2]}]}");
            // The controller turns to this one only once it has dealt with the other request.
            tree.create("/admin/preferred_replica_election", "{'version':1,'partitions':[]}");
            broker.restart();

            for (String topic : List.of("old", "erased", "replaced")) {
                Await.untilAsserted(() -> assertThat(read(broker, topic)).containsExactly(topic));
                assertThat(tree.read("/brokers/topics/" + topic)).contains(labelOf(broker, topic));
            }
            assertThat(labelOf(broker, "erased")).isEqualTo(erasedId);
            for (String topic : List.of("doomed", "buried")) {
                Await.untilAsserted(
                        () -> assertThat(broker.logDir().resolve(topic + "-0")).doesNotExist());
            }
            new Clients(broker.bootstrapServers()).createTopic("orphan", 1, Map.of());
            assertThat(read(broker, "orphan")).isEmpty();
            Await.until("the election", () -> tree.stat("/admin/preferred_replica_election") == null);
            assertThat(tree.read("/brokers/topics/moving")).contains("[1,2,3]", "'removing_replicas':{}");
        }
    }

    @Test
    void aRefusedStartWritesNothingToZooKeeper() throws Exception {
        try (TestBroker broker = TestBroker.start(under("/ours"));
                Tree tree = new Tree(zooKeeper.connectString())) {
            fill(broker, "orders");
            broker.stop();
            for (String path : List.of("/theirs", "/theirs/cluster", "/ours/brokers/ids/7")) {
                tree.create(path, null);
            }
            tree.create("/theirs/cluster/id", "{'version':'1','id':'theirs'}");
            tree.set("/ours/brokers/ids/7", KAFKA_BROKER);
            Map<String, String> before = Fingerprint.ofZnodes(zooKeeper.connectString());

            assertThatThrownBy(() -> broker.restart(
                            Map.of("zookeeper.session.timeout.ms", "400", "zookeeper.connection.timeout.ms", "60000")))
                    .hasMessageContainingAll("Kafka brokers [7] are running", "stop every Kafka broker");
            assertThatThrownBy(() -> broker.restart(under("/theirs"))).hasMessageContaining("holds cluster \"theirs\"");
            // As before Kafka 2.4.
            Files.writeString(broker.logDir().resolve("meta.properties"), "version=0\nbroker.id=1\n");
            assertThatThrownBy(() -> broker.restart(under("/theirs")))
                    .hasMessageContainingAll("topics such as \"orders\"", "holds none of them");
            assertThatThrownBy(() -> broker.restart(under("/nobodys"))).hasMessageContaining("holds no cluster");
            assertThat(Fingerprint.ofZnodes(zooKeeper.connectString())).isEqualTo(before);

            tree.create("/ours/controller", "{'version':2,'brokerid':3000,'kraftControllerEpoch':4}");
            assertThatThrownBy(() -> broker.restart(under("/ours"))).hasMessageContaining("A KRaft controller");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withoutItsZooKeeperKafkasDirGetsNoFolderThatKafkaWouldRefuse(boolean voter, @TempDir Path dir)
            throws Exception {
        Files.createDirectory(dir.resolve("orders-0"));
        Map<String, String> settings = new HashMap<>(Map.of("log.dirs", dir.toString(), "broker.id", "1"));
        if (voter) {
            settings.put(
                    "controller.quorum.voters",
                    "1@127.0.0.1:%d,2@127.0.0.1:%d,3@127.0.0.1:%d"
                            .formatted(VoterPorts.take(), VoterPorts.take(), VoterPorts.take()));
        }

        for (String clusterId : List.of("", "cluster.id=RKABZU3yTHizUn8Jq-qZzA\n")) {
            Files.writeString(dir.resolve("meta.properties"), "version=0\nbroker.id=1\n" + clusterId);

            assertThatThrownBy(() -> TestBroker.start(settings).close())
                    .hasMessageContainingAll("holds no cluster", "set zookeeper.connect");
            assertThat(dir.resolve(".zookeeper")).doesNotExist();
        }
    }

    @Test
    void theCheckKnowsThatOnlyAFirstTakeoverChangesAFoldersId() throws Exception {
        try (TestBroker broker = TestBroker.start(under("/again"));
                Tree tree = new Tree(broker.zooKeeperConnect())) {
            fill(broker, "replaced");
            broker.stop();
            tree.set("/brokers/topics/replaced", NO_ID.replace("}}", "},'topic_id':'" + Uuid.randomUuid() + "'}"));
            Map<String, String> settings = new HashMap<>(under("/again"));
            settings.put("log.dirs", broker.logDir().toString());

            assertThat(check(settings))
                    .anyMatch(line -> line.matches("error:.*replaced-0.* would be set aside.*partition.metadata.*"));

            Files.delete(broker.logDir().resolve("replaced-0/partition.metadata"));
            broker.restart();
            Await.untilAsserted(() -> assertThat(read(broker, "replaced")).containsExactly("replaced"));

            leaveAsKafka(broker);
            tree.set("/brokers/topics/replaced", NO_ID.replace("}}", "},'topic_id':'" + Uuid.randomUuid() + "'}"));
            assertThat(check(settings)).anyMatch(line -> line.matches("warning:.*replaced-0.* would take that id."));
        }
    }

    @Test
    void aKeyLiesWhereKafkaPutsItUnlessTheClusterBeganWithMaskedHashes() throws Exception {
        // Of three partitions, Kafka takes the first for this negative hash, and the mask the third.
        String group = "first-stays";
        try (TestBroker broker = TestBroker.start(under("/hashes"));
                Tree tree = new Tree(broker.zooKeeperConnect())) {
            fill(broker, "t");
            assertThat(commitAndFindPartitions(broker, group)).containsExactly(0);
            tree.set("/klamm", null);
            broker.restart();
            assertThat(commitAndFindPartitions(broker, group)).containsExactly(0, 2);
        }
    }

    @Test
    void aProducerThatKnowsNoTopicIdsYetIsMadeToReconnect() throws Exception {
        try (TestBroker broker = TestBroker.start(under("/idless"));
                RawClient client = RawClient.connect(broker.port())) {
            client.send(Requests.produce("", Requests.batchOf("value")), 13);
            assertThat(client.isClosedByBroker()).isTrue();
        }
    }

    @Test
    void theDataOfKRaftIsRefusedUntouched(@TempDir Path dir) throws Exception {
        Files.writeString(dir.resolve("meta.properties"), "version=1\nnode.id=1\ncluster.id=RKABZU3yTHizUn8Jq-qZzA\n");
        Map<String, String> before = Fingerprint.ofFiles(dir);

        assertThatThrownBy(() ->
                        TestBroker.start(Map.of("log.dirs", dir.toString())).close())
                .hasMessageContainingAll(dir.toString(), "KRaft mode");
        assertThat(check(Map.of("log.dirs", dir.toString())))
                .anyMatch(line -> line.matches("error: .*KRaft mode.*"))
                .anyMatch(line -> line.startsWith("error: zookeeper.connect is not set"));
        assertThat(Fingerprint.ofFiles(dir)).isEqualTo(before);
    }

    @Test
    void theCheckReportsWhatWouldNotCarryOverAndChangesNothing() throws Exception {
        try (TestBroker broker = TestBroker.start(under("/checked"));
                Tree tree = new Tree(broker.zooKeeperConnect())) {
            fill(broker, "damaged", "torn", "lost", "unknown");
            leaveAsKafka(broker);
            Map<String, String> settings = new HashMap<>(under("/checked"));
            settings.put("log.dirs", broker.logDir().toString());
            assertThat(check(settings)).hasSize(3).noneMatch(line -> line.matches("(error|warning): .*"));

            Path damaged = broker.logDir().resolve("damaged-0/00000000000000000000.log");
            Files.writeString(damaged, Files.readString(damaged, ISO_8859_1).replace("dam", "DAM"), ISO_8859_1);
            Files.write(
                    broker.logDir().resolve("torn-0/00000000000000000000.log"), new byte[9], StandardOpenOption.APPEND);
            // Its record has no key.
            Files.move(broker.logDir().resolve("lost-0"), broker.logDir().resolve("__transaction_state-0"));
            tree.set("/brokers/topics/unknown", "{broken");
            tree.set("/latest_producer_id_block", "{broken");
            tree.set("/config/topics/torn", "{'version':1,'config':{'retention.ms':'soon'}}");
            tree.create("/config/users/u", "{'version':1,'config':{'SCRAM-SHA-256':'x','producer_byte_rate':'y'}}");
            tree.create(
                    "/config/brokers/1",
                    "{'version':1,'config':{'listener.name.a.ssl.key.password':'sealed','metric.reporters':'a.Gone'}}");
            for (String path : List.of("/kafka-acl", "/kafka-acl/Topic", "/delegation_token/tokens", "/consumers/g")) {
                tree.create(path, null);
            }
            tree.create("/kafka-acl/Topic/t", "[]");
            tree.create("/delegation_token/tokens/t", "{}");
            tree.create("/brokers/ids/7", KAFKA_BROKER);
            settings.put("inter.broker.protocol.version", "2.3");
            settings.put("create.topic.policy.class.name", "java.lang.String");
            Map<String, String> files = Fingerprint.ofFiles(broker.logDir());
            Map<String, String> znodes = Fingerprint.ofZnodes(zooKeeper.connectString());

            List<String> lines = check(settings);

            for (String expected : List.of(
                    "warning: .*inter.broker.protocol.version has no effect.*",
                    "warning: Kafka brokers \\[7] are running.*",
                    "warning: 1 group.* under /consumers.*",
                    "warning: .*torn-0.* a start would cut it.",
                    "warning: .*__transaction_state-0 would not be served.*",
                    "error: .*java.lang.String.* does not implement .*CreateTopicPolicy.",
                    "error: metric.reporters names .a.Gone., which is neither in plugins/.*",
                    "error: .*ssl.key.password is a secret that password.encoder.secret does not open.",
                    "error: The znode ./brokers/topics/unknown. cannot be used.*",
                    "error: The znode ./latest_producer_id_block. cannot be used.*",
                    "error: The znode ./kafka-acl/Topic/t. cannot be used.*",
                    "error: The znode ./delegation_token/tokens/t. cannot be used.*",
                    "error: A setting in ./config/topics/torn. .*retention.ms.*",
                    "error: .SCRAM-SHA-256. in the znode ./config/users/u. cannot be read.",
                    "error: .producer_byte_rate. in the znode.*",
                    "error: .*damaged-0.* checksum does not match.*",
                    "error: .*__transaction_state-0 has 1 record.* skip, the first at offset 0.",
                    "error: lost-0 has no folder in log.dirs, and no other broker is in sync.")) {
                assertThat(lines).as(expected).anyMatch(line -> line.matches(expected));
            }
            assertThat(Fingerprint.ofFiles(broker.logDir())).isEqualTo(files);
            assertThat(Fingerprint.ofZnodes(zooKeeper.connectString())).isEqualTo(znodes);
        }
    }

    private static List<Integer> commitAndFindPartitions(TestBroker broker, String group) throws Exception {
        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            admin.alterConsumerGroupOffsets(group, Map.of(new TopicPartition("t", 0), new OffsetAndMetadata(1)))
                    .all()
                    .get();
        }
        return Stream.of(0, 1, 2)
                .filter(index -> broker.logDir()
                                .resolve("__consumer_offsets-" + index + "/00000000000000000000.log")
                                .toFile()
                                .length()
                        > 0)
                .toList();
    }

    private static List<String> check(Map<String, String> settings) {
        List<String> lines = new ArrayList<>();
        Report report = new Report() {
            @Override
            public void error(String sentence) {
                lines.add("error: " + sentence);
            }

            @Override
            public void warn(String sentence) {
                lines.add("warning: " + sentence);
            }

            @Override
            public void found(String sentence) {
                lines.add(sentence);
            }
        };
        new AdoptionCheck(BrokerConfig.of(settings), report).run();
        return lines;
    }

    /** Each topic gets one record, with its name. */
    private static void fill(TestBroker broker, String... topics) throws Exception {
        try (Admin admin = new Clients(broker.bootstrapServers()).admin();
                RawClient client = RawClient.connect(broker.port())) {
            admin.createTopics(Stream.of(topics)
                            .map(name -> new NewTopic(name, 1, (short) 1))
                            .toList())
                    .all()
                    .get();
            for (String topic : topics) {
                assertThat(Requests.produce(client, topic, Requests.batchOf(topic))
                                .errorCode())
                        .isZero();
            }
        }
    }

    private static List<String> read(TestBroker broker, String topic) throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            FetchResponseData.PartitionData answer = Requests.answerIn(
                    client.exchange(Requests.fetch(topic, 0), Requests.FETCH_VERSION, FetchResponseData.class));
            assertThat(answer.errorCode()).isZero();
            return Requests.valuesIn(answer);
        }
    }

    private static String labelOf(TestBroker broker, String topic) throws IOException {
        return Files.readString(broker.logDir().resolve(topic + "-0/partition.metadata"))
                .replaceFirst("(?s).*: ", "");
    }

    private static void leaveAsKafka(TestBroker broker) throws Exception {
        broker.stop();
        remove(broker, "/klamm/admitted");
        remove(broker, "/klamm/topics");
        Files.delete(broker.logDir().resolve(".klamm-lineage"));
    }

    private static void remove(TestBroker broker, String path) throws Exception {
        ZooKeeper client = ExternalZooKeeper.connect(broker.zooKeeperConnect());
        try {
            ZKUtil.deleteRecursive(client, path);
        } finally {
            client.close();
        }
    }
}
