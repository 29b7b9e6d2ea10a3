package io.klamm.integration.topics;

import static io.klamm.integration.fixture.Requests.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.DescribeClusterResult;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicDeletionDisabledException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TopicsTest {
    private static final short ONE = 1;

    private static TestBroker broker;
    private static Admin admin;

    @BeforeAll
    static void start() throws Exception {
        broker =
                TestBroker.startWithManualClock(Map.of("num.partitions", "2", "broker.id", "7", "broker.rack", "east"));
        admin = new Clients(broker.bootstrapServers()).admin();
        admin.createTopics(List.of(new NewTopic("taken.name", 1, ONE))).all().get();
    }

    @AfterAll
    static void stop() {
        admin.close();
        broker.close();
    }

    private static TopicDescription describe(String name) throws Exception {
        return admin.describeTopics(List.of(name)).allTopicNames().get().get(name);
    }

    @Test
    void aTopicIsCreatedByCountByDefaultOrByAssignmentAndIsUsableAtOnce() throws Exception {
        CreateTopicsResult result = admin.createTopics(List.of(
                new NewTopic("counted", 3, ONE).configs(Map.of("cleanup.policy", "delete")),
                new NewTopic("default", Optional.empty(), Optional.empty()),
                new NewTopic("assigned", Map.of(0, List.of(7)))));

        assertThat(result.config("counted").get().get("cleanup.policy").source())
                .isEqualTo(ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG);
        assertThat(result.numPartitions("default").get()).isEqualTo(2);
        assertThat(describe("counted").topicId())
                .isEqualTo(result.topicId("counted").get());
        assertThat(describe("counted").partitions())
                .hasSize(3)
                .allMatch(partition -> partition.leader().id() == 7);
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(Requests.produce(client, "assigned", Requests.batchOf("v"))
                            .errorCode())
                    .isZero();
        }
    }

    static Stream<Arguments> refusedTopics() {
        return Stream.of(
                Arguments.of(new NewTopic("..", 1, ONE), InvalidTopicException.class),
                Arguments.of(new NewTopic("a/b", 1, ONE), InvalidTopicException.class),
                Arguments.of(new NewTopic("n".repeat(250), 1, ONE), InvalidTopicException.class),
                Arguments.of(new NewTopic("taken_name", 1, ONE), InvalidTopicException.class),
                Arguments.of(new NewTopic("taken.name", 1, ONE), TopicExistsException.class),
                Arguments.of(new NewTopic("t", 0, ONE), InvalidPartitionsException.class),
                Arguments.of(new NewTopic("t", 1, (short) 2), InvalidReplicationFactorException.class),
                Arguments.of(new NewTopic("t", Map.of(1, List.of(7))), InvalidReplicaAssignmentException.class),
                Arguments.of(new NewTopic("t", Map.of(0, List.of(8))), InvalidReplicaAssignmentException.class),
                Arguments.of(
                        new NewTopic("t", 1, ONE).configs(Map.of("no.such.key", "1")),
                        InvalidConfigurationException.class),
                Arguments.of(
                        new NewTopic("t", 1, ONE).configs(Map.of("retention.ms", "soon")),
                        InvalidConfigurationException.class));
    }

    @ParameterizedTest
    @MethodSource("refusedTopics")
    void aDryRunIsRefusedAsTheRealCallIs(NewTopic topic, Class<?> error) {
        assertThat(failureOf(admin.createTopics(List.of(topic), new CreateTopicsOptions().validateOnly(true))
                        .all()))
                .isInstanceOf(error);
        assertThat(failureOf(admin.createTopics(List.of(topic)).all())).isInstanceOf(error);
    }

    @Test
    void aDryRunCreatesNothing() throws Exception {
        admin.createTopics(List.of(new NewTopic("dry", 1, ONE)), new CreateTopicsOptions().validateOnly(true))
                .all()
                .get();

        assertThat(admin.listTopics().names().get()).contains("taken.name").doesNotContain("dry");
    }

    @Test
    void theFirstMetadataRequestThatAllowsItCreatesTheTopic() throws IOException {
        MetadataRequestData request = new MetadataRequestData()
                .setTopics(List.of(
                        new MetadataRequestTopic().setName("first-use"), new MetadataRequestTopic().setName("a/b")));
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(client.exchange(request.setAllowAutoTopicCreation(false), 12, MetadataResponseData.class)
                            .topics())
                    .extracting(topic -> Errors.forCode(topic.errorCode()))
                    .containsExactly(Errors.UNKNOWN_TOPIC_OR_PARTITION, Errors.INVALID_TOPIC_EXCEPTION);

            assertThat(client.exchange(request.setAllowAutoTopicCreation(true), 12, MetadataResponseData.class)
                            .topics()
                            .find("first-use")
                            .partitions())
                    .hasSize(2);
        }
    }

    @Test
    void partitionsAreAddedAndNeverRemoved() throws Exception {
        admin.createTopics(List.of(new NewTopic("growing", 1, ONE))).all().get();

        admin.createPartitions(Map.of("growing", NewPartitions.increaseTo(4)))
                .all()
                .get();

        assertThat(describe("growing").partitions()).hasSize(4).allMatch(partition -> partition.leader() != null);
        assertThat(failureOf(admin.createPartitions(Map.of("growing", NewPartitions.increaseTo(2)))
                        .all()))
                .isInstanceOf(InvalidPartitionsException.class);
    }

    @Test
    void aDeletedTopicsFolderGoesAfterTheDelayAndItsNamesakeInheritsNothing() throws Exception {
        String name = "d".repeat(249);
        Uuid id = admin.createTopics(List.of(new NewTopic(name, 1, ONE).configs(Map.of("retention.ms", "-1"))))
                .topicId(name)
                .get();
        try (RawClient client = RawClient.connect(broker.port())) {
            Requests.produce(client, name, Requests.batchOf("old", "old"));

            admin.deleteTopics(TopicCollection.ofTopicIds(List.of(id))).all().get();
            assertThat(broker.logDir().resolve(name + "-0")).doesNotExist();
            assertThat(broker.logDir()).isDirectoryContaining("glob:**-delete");
            assertThat(failureOf(admin.deleteTopics(List.of(name)).all()))
                    .isInstanceOf(UnknownTopicOrPartitionException.class);

            assertThat(admin.createTopics(List.of(new NewTopic(name, 1, ONE)))
                            .config(name)
                            .get()
                            .get("retention.ms")
                            .isDefault())
                    .isTrue();
            assertThat(Requests.answerIn(client.exchange(Requests.fetch(name, 2), 12, FetchResponseData.class))
                            .errorCode())
                    .isEqualTo(Errors.OFFSET_OUT_OF_RANGE.code());
        }
        broker.advanceClock(Duration.ofMinutes(1));
        assertThat(broker.logDir()).isDirectoryNotContaining("glob:**-delete");
    }

    @Test
    void theClusterIsDescribed() throws Exception {
        DescribeClusterResult cluster = admin.describeCluster();

        assertThat(cluster.nodes().get()).containsExactly(new Node(7, "127.0.0.1", broker.port(), "east"));
        assertThat(cluster.controller().get().id()).isEqualTo(7);
        assertThat(broker.logDir().resolve("meta.properties"))
                .content()
                .contains("cluster.id=" + cluster.clusterId().get());
    }

    @Test
    void aDeclaredTopicIsCreatedOnceAndThenOnlyReportedAndDeletionCanBeDisabled() throws Exception {
        Map<String, String> settings = Map.of(
                "klamm.topics.orders.partitions",
                "3",
                "klamm.topics.orders.config.retention.ms",
                "7d",
                "klamm.topics.wide.replication-factor",
                "3",
                "delete.topic.enable",
                "false");
        try (LogCapture log = LogCapture.of("io.klamm.controller");
                TestBroker declaring = TestBroker.start(settings)) {
            declaring.restart(Map.of("klamm.topics.orders.partitions", "6"));
            try (Admin other = new Clients(declaring.bootstrapServers()).admin()) {
                assertThat(failureOf(other.deleteTopics(List.of("orders")).all()))
                        .isInstanceOf(TopicDeletionDisabledException.class);
                assertThat(other.listTopics().names().get()).containsExactly("orders");
                assertThat(other.describeTopics(List.of("orders"))
                                .allTopicNames()
                                .get()
                                .get("orders")
                                .partitions())
                        .hasSize(3);
            }
            assertThat(log.warnings())
                    .anyMatch(line -> line.endsWith("left as it is: partitions is 3 (declared: 6)"))
                    .anyMatch(line -> line.contains("wide") && line.contains("waits for 3 brokers"));
        }
    }
}
