package io.klamm.integration.configs;

import static io.klamm.integration.fixture.Requests.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.APPEND;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.DELETE;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.SET;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.SUBTRACT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigsOptions;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.AlterConfigsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.protocol.Errors;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DynamicConfigTest {
    private static final ConfigResource TOPIC = new ConfigResource(ConfigResource.Type.TOPIC, "t");
    private static final ConfigResource BROKER = new ConfigResource(ConfigResource.Type.BROKER, "1");
    private static final ConfigResource CLUSTER = new ConfigResource(ConfigResource.Type.BROKER, "");
    private static final ConfigResource LOGGERS = new ConfigResource(ConfigResource.Type.BROKER_LOGGER, "1");

    private TestBroker broker;
    private Admin admin;

    @BeforeEach
    void start() throws Exception {
        broker = TestBroker.start(Map.of("broker.id", "1", "message.max.bytes", "1000", "ssl.key.password", "hunter2"));
        admin = new Clients(broker.bootstrapServers()).admin();
        admin.createTopics(List.of(new NewTopic("t", 1, (short) 1))).all().get();
    }

    @AfterEach
    void stop() {
        admin.close();
        broker.close();
    }

    private Future<Void> alter(ConfigResource resource, AlterConfigOp.OpType operation, String... namesAndValues) {
        List<AlterConfigOp> changes = Lists.partition(Arrays.asList(namesAndValues), 2).stream()
                .map(pair -> new AlterConfigOp(new ConfigEntry(pair.get(0), pair.get(1)), operation))
                .toList();
        return admin.incrementalAlterConfigs(Map.of(resource, changes)).all();
    }

    private Config describe(ConfigResource resource) throws Exception {
        return admin.describeConfigs(
                        List.of(resource),
                        new DescribeConfigsOptions().includeSynonyms(true).includeDocumentation(true))
                .all()
                .get()
                .get(resource);
    }

    /** Shows that a batch just below {@code bytes} is accepted, and one above is not. */
    private void assertLimit(int bytes) throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(Requests.produce(client, "t", Requests.batchOf("v".repeat(bytes - 100)))
                            .errorCode())
                    .isZero();
            assertThat(Requests.produce(client, "t", Requests.batchOf("v".repeat(bytes)))
                            .errorCode())
                    .isEqualTo(Errors.MESSAGE_TOO_LARGE.code());
        }
    }

    @Test
    void eachLayerOverrulesTheOneBelowAtOnceAndAcrossARestart() throws Exception {
        alter(CLUSTER, SET, "message.max.bytes", "2000").get();
        assertLimit(2_000);
        alter(BROKER, SET, "message.max.bytes", "3000").get();
        assertLimit(3_000);
        alter(TOPIC, SET, "max.message.bytes", "4000").get();
        broker.restart();
        assertLimit(4_000);
        assertThat(describe(TOPIC).get("max.message.bytes").synonyms())
                .extracting(synonym -> synonym.source() + "=" + synonym.value())
                .containsExactly(
                        "DYNAMIC_TOPIC_CONFIG=4000",
                        "DYNAMIC_BROKER_CONFIG=3000",
                        "DYNAMIC_DEFAULT_BROKER_CONFIG=2000",
                        "STATIC_BROKER_CONFIG=1000",
                        "DEFAULT_CONFIG=1048588");
        assertThat(describe(CLUSTER).entries()).extracting(ConfigEntry::value).containsExactly("2000");

        alter(TOPIC, DELETE, "max.message.bytes", null).get();
        assertLimit(3_000);
        alter(BROKER, DELETE, "message.max.bytes", null).get();
        assertLimit(2_000);
        alter(CLUSTER, DELETE, "message.max.bytes", null).get();
        assertLimit(1_000);
    }

    @Test
    void aBrokersKeysAreDescribedWithTheirTypesAndWithoutSecrets() throws Exception {
        Config config = describe(BROKER);

        assertThat(config.get("ssl.key.password"))
                .returns(null, ConfigEntry::value)
                .returns(true, ConfigEntry::isSensitive)
                .returns(ConfigSource.STATIC_BROKER_CONFIG, ConfigEntry::source);
        assertThat(config.get("ssl.key.password").synonyms()).allMatch(synonym -> synonym.value() == null);
        assertThat(config.get("num.partitions"))
                .returns(true, ConfigEntry::isReadOnly)
                .returns(true, ConfigEntry::isDefault)
                .returns(ConfigEntry.ConfigType.INT, ConfigEntry::type);
        assertThat(config.entries()).allMatch(entry -> !entry.documentation().isEmpty());
    }

    @Test
    void aRefusedChangeNamesItsCauseAndAltersNothing() throws Exception {
        assertThat(failureOf(alter(BROKER, SET, "message.max.bytes", "9000", "num.partitions", "2")))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("num.partitions is read-only");
        assertThat(failureOf(alter(CLUSTER, SET, "listeners", "PLAINTEXT://127.0.0.1:1")))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("per-broker");
        assertThat(failureOf(alter(BROKER, SET, "num.io.threads", "100")))
                .hasMessageContaining("double the current value");
        assertThat(failureOf(alter(BROKER, SET, "listener.security.protocol.map", "PLAINTEXT:SSL")))
                .hasMessageContaining("klamm.zookeeper.secret");
        assertThat(failureOf(alter(TOPIC, SET, "max.message.bytes", "9000", "retention.ms", "7d")))
                .isInstanceOf(InvalidConfigurationException.class)
                .hasMessageContaining("retention.ms");
        assertThat(failureOf(alter(TOPIC, APPEND, "retention.ms", "1")))
                .isInstanceOf(InvalidConfigurationException.class)
                .hasMessageContaining("not a list");
        admin.incrementalAlterConfigs(
                        Map.of(TOPIC, List.of(new AlterConfigOp(new ConfigEntry("max.message.bytes", "9000"), SET))),
                        new AlterConfigsOptions().validateOnly(true))
                .all()
                .get();

        assertLimit(1_000);
    }

    @Test
    void listsGrowAndShrinkAndTheOldRequestReplacesAll() throws Exception {
        alter(TOPIC, APPEND, "cleanup.policy", "compact").get();
        assertThat(describe(TOPIC).get("cleanup.policy").value()).isEqualTo("delete,compact");
        alter(TOPIC, SUBTRACT, "cleanup.policy", "delete").get();
        assertThat(describe(TOPIC).get("cleanup.policy").value()).isEqualTo("compact");

        AlterConfigsRequestData.AlterConfigsResource resource = new AlterConfigsRequestData.AlterConfigsResource()
                .setResourceType(TOPIC.type().id())
                .setResourceName("t");
        resource.configs()
                .add(new AlterConfigsRequestData.AlterableConfig()
                        .setName("retention.ms")
                        .setValue("5"));
        AlterConfigsRequestData request = new AlterConfigsRequestData();
        request.resources().add(resource);
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(client.exchange(request, 0, AlterConfigsResponseData.class)
                            .responses()
                            .get(0)
                            .errorCode())
                    .isZero();
        }

        assertThat(describe(TOPIC).entries())
                .filteredOn(entry -> entry.source() == ConfigSource.DYNAMIC_TOPIC_CONFIG)
                .extracting(ConfigEntry::name)
                .containsExactly("retention.ms");
    }

    @Test
    void changesAreAnnouncedInZooKeeperAndABadValueWrittenThereLeavesTheLastGoodOne() throws Exception {
        alter(TOPIC, SET, "max.message.bytes", "4000").get();
        alter(CLUSTER, SET, "message.max.bytes", "2000").get();
        ZooKeeper zooKeeper = ExternalZooKeeper.connect(broker.zooKeeperConnect());
        try (LogCapture log = LogCapture.of("io.klamm")) {
            assertThat(new String(zooKeeper.getData("/config/topics/t", false, null), UTF_8))
                    .contains("{\"max.message.bytes\":\"4000\"}");
            assertThat(new String(zooKeeper.getData("/config/changes/config_change_0000000001", false, null), UTF_8))
                    .contains("\"entity_path\":\"brokers/<default>\"");

            zooKeeper.setData(
                    "/config/topics/t",
                    "{\"version\":1,\"config\":{\"max.message.bytes\":\"big\"}}".getBytes(UTF_8),
                    -1);
            zooKeeper.setData(
                    "/config/brokers/<default>",
                    "{\"version\":1,\"config\":{\"message.max.bytes\":\"huge\"}}".getBytes(UTF_8),
                    -1);

            Await.untilAsserted(
                    () -> assertThat(String.join("\n", log.warnings())).contains("\"big\"", "\"huge\""));
            assertLimit(4_000);
            assertThat(describe(TOPIC).get("max.message.bytes").value()).isEqualTo("4000");
            alter(TOPIC, DELETE, "max.message.bytes", null).get();
            assertLimit(2_000);
        } finally {
            zooKeeper.close();
        }
    }

    @Test
    void aRequestInFlightSurvivesResizesAndAListenerThatComesMovesAndGoes() throws Exception {
        String first = "PLAINTEXT://127.0.0.1:0";
        try (RawClient waiting = RawClient.connect(broker.port())) {
            waiting.send(Requests.fetch("t", 0).setMaxWaitMs(600_000), Requests.FETCH_VERSION);
            alter(BROKER, SET, "num.network.threads", "1", "num.io.threads", "4", "background.threads", "20")
                    .get();

            int port = 0;
            for (int move = 0; move < 2; move++) {
                port = FreePort.take();
                alter(
                                BROKER,
                                SET,
                                "listeners",
                                first + ",MORE://127.0.0.1:" + port,
                                "listener.security.protocol.map",
                                "PLAINTEXT:PLAINTEXT,MORE:PLAINTEXT")
                        .get();
                int expected = port;
                try (RawClient client = RawClient.connect(port)) {
                    Await.untilAsserted(
                            () -> assertThat(client.exchange(new MetadataRequestData(), 12, MetadataResponseData.class)
                                            .brokers())
                                    .extracting(MetadataResponseBroker::port)
                                    .containsExactly(expected));
                    Requests.produce(client, "t", Requests.batchOf("v"));
                }
            }
            alter(BROKER, SET, "listeners", first).get();

            assertThat(FreePort.isFree(port)).isTrue();
            assertThat(Requests.valuesIn(Requests.answerIn(waiting.receive(FetchResponseData.class))))
                    .contains("v");
        }
    }

    @Test
    void aStoredListenerWhosePortIsTakenStopsNoBoot() throws Exception {
        int port = FreePort.take();
        alter(
                        BROKER,
                        SET,
                        "listeners",
                        "PLAINTEXT://127.0.0.1:0,MORE://127.0.0.1:" + port,
                        "listener.security.protocol.map",
                        "PLAINTEXT:PLAINTEXT,MORE:PLAINTEXT")
                .get();
        broker.stop();

        try (ServerSocket squatter = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
                LogCapture log = LogCapture.of("io.klamm")) {
            broker.restart();

            assertThat(log.warnings())
                    .anyMatch(line ->
                            line.contains("/config/brokers") && line.contains("Port " + squatter.getLocalPort()));
            assertLimit(1_000);
        }
    }

    @Test
    void aLoggersLevelIsSetAndFallsBackToTheRoots() throws Exception {
        String logger = "io.klamm.controller.role.Controller";

        alter(LOGGERS, SET, logger, "TRACE").get();
        assertThat(describe(LOGGERS).get(logger).value()).isEqualTo("TRACE");
        alter(LOGGERS, DELETE, logger, null).get();

        assertThat(describe(LOGGERS).get(logger).value()).isNotEqualTo("TRACE");
        assertThat(failureOf(alter(LOGGERS, SET, logger, "LOUD"))).isInstanceOf(InvalidConfigurationException.class);
        assertThat(failureOf(alter(LOGGERS, SET, "no.such.logger", "INFO")))
                .isInstanceOf(InvalidConfigurationException.class);
        assertThat(failureOf(alter(LOGGERS, DELETE, "root", null))).isInstanceOf(InvalidRequestException.class);
    }
}
