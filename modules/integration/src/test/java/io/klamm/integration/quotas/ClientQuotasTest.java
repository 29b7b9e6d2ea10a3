package io.klamm.integration.quotas;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.AlterClientQuotasRequestData;
import org.apache.kafka.common.message.AlterClientQuotasResponseData;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreatePartitionsResponseData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DeleteTopicsResponseData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The broker's clock stands still, so a reply's throttle time tells when its request was served. */
class ClientQuotasTest {
    private static final String TOPIC = "events";

    private TestBroker broker;
    private Admin admin;
    private RawClient client;

    private void start(Map<String, String> settings) throws Exception {
        broker = TestBroker.startWithManualClock(settings);
        admin = new Clients(broker.bootstrapServers()).admin();
        client = RawClient.connect(broker.port());
        admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1))).all().get();
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        admin.close();
        broker.close();
    }

    @Test
    void aProducerThatIgnoresTheThrottleTimeIsMutedAndItsNeighbourIsNot() throws Exception {
        start(Map.of("quota.producer.default", "1000"));
        client.send(produce(3_000), 3);
        client.send(produce(3_000), Requests.PRODUCE_VERSION);
        int firstMs = client.receive(ProduceResponseData.class).throttleTimeMs();
        assertThat(firstMs).isBetween(2_000, 2_200);

        try (Producer<String, String> neighbour =
                new Clients(broker.bootstrapServers()).producer(Map.of("client.id", "neighbour"))) {
            assertThat(neighbour.send(new ProducerRecord<>(TOPIC, "next")).get().offset())
                    .isEqualTo(1);
        }
        broker.advanceClock(Duration.ofMillis(firstMs));

        assertThat(client.receive(ProduceResponseData.class).throttleTimeMs()).isBetween(3_000, 3_200);
    }

    @Test
    void theSizeOfAWindowIsWhatANewClientMayUseAtOnce() throws Exception {
        start(Map.of(
                "quota.producer.default",
                "1000",
                "quota.consumer.default",
                "2000",
                "quota.window.size.seconds",
                "5",
                "controller.quota.window.size.seconds",
                "3",
                "controller.quota.window.num",
                "2"));
        Quota.set(admin, Quota.RAW, "controller_mutation_rate", 1.0).get();
        CreateTopicsRequestData wide = new CreateTopicsRequestData().setTimeoutMs(60_000);
        wide.topics()
                .add(new CreateTopicsRequestData.CreatableTopic()
                        .setName("wide")
                        .setNumPartitions(10)
                        .setReplicationFactor((short) 1));
        try (RawClient reader = RawClient.connect(broker.port());
                RawClient creator = RawClient.connect(broker.port())) {
            assertThat(client.exchange(produce(12_000), Requests.PRODUCE_VERSION, ProduceResponseData.class)
                            .throttleTimeMs())
                    .isBetween(7_000, 7_200);
            assertThat(fetch(reader, Requests.fetch(TOPIC, 0)).throttleTimeMs()).isBetween(1_000, 1_200);
            assertThat(creator.exchange(wide, 5, CreateTopicsResponseData.class).throttleTimeMs())
                    .isEqualTo(4_000);
        }
    }

    @Test
    void aProducerWithoutRepliesIsMutedUntilItsQuotaIsRemoved() throws Exception {
        start(Map.of());
        Quota.set(admin, Quota.entity("user", null), "producer_byte_rate", 1.0).get();
        client.sendOneWay(produce(3_000).setAcks((short) 0), Requests.PRODUCE_VERSION);
        client.send(produce(10), Requests.PRODUCE_VERSION);
        TopicPartition partition = new TopicPartition(TOPIC, 0);
        Await.until(
                "the first record",
                () -> admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                .partitionResult(partition)
                                .get()
                                .offset()
                        == 1);

        Quota.set(admin, Quota.entity("user", null), "producer_byte_rate", null).get();
        broker.advanceClock(Duration.ofSeconds(1));

        assertThat(client.receive(ProduceResponseData.class).throttleTimeMs()).isZero();
    }

    @Test
    void aFetchIsCutAndOneOverQuotaIsEmptyAndKeepsItsSession() throws Exception {
        start(Map.of());
        for (int i = 0; i < 10; i++) {
            Requests.produce(client, TOPIC, Requests.batchOf("v".repeat(6_000)));
        }
        Quota.set(admin, Quota.RAW, "consumer_byte_rate", 10_000.0).get();
        FetchResponseData opened = fetch(client, Requests.fetch(TOPIC, 10).setSessionEpoch(0));
        assertThat(opened.throttleTimeMs()).isZero();
        FetchRequestData next =
                Requests.fetch(TOPIC, 4).setSessionId(opened.sessionId()).setSessionEpoch(1);

        try (RawClient second = RawClient.connect(broker.port());
                RawClient third = RawClient.connect(broker.port())) {
            FetchResponseData cut = fetch(second, Requests.fetch(TOPIC, 0));
            assertThat(Requests.answerIn(cut).records().sizeInBytes()).isBetween(6_000, 10_000);
            assertThat(cut.throttleTimeMs()).isPositive();

            FetchResponseData full = fetch(third, Requests.fetch(TOPIC, 0).setSessionEpoch(0));
            assertThat(full).isEqualTo(new FetchResponseData().setThrottleTimeMs(cut.throttleTimeMs()));
            assertThat(fetch(client, next)).isEqualTo(full.setSessionId(opened.sessionId()));
        }
        broker.advanceClock(Duration.ofSeconds(1));

        FetchResponseData resumed = fetch(client, next.setTopics(List.of()).setSessionEpoch(2));
        assertThat(((MemoryRecords) Requests.answerIn(resumed).records())
                        .firstBatch()
                        .baseOffset())
                .isEqualTo(4);
    }

    @Test
    void threadTimeCountsExceptForBrokersRequests() throws Exception {
        start(Map.of());
        Quota.set(admin, Quota.RAW, "request_percentage", 1e-9).get();

        assertThat(fetch(client, Requests.fetch(TOPIC, 0).setReplicaId(7)).throttleTimeMs())
                .isZero();
        assertThat(client.exchange(new MetadataRequestData(), 12, MetadataResponseData.class)
                        .throttleTimeMs())
                .isEqualTo(1_000);
        try (RawClient old = RawClient.connect(broker.port())) {
            assertThat(old.exchange(new MetadataRequestData(), 1, MetadataResponseData.class)
                            .brokers())
                    .hasSize(1);
        }
    }

    @Test
    void mutationsOverQuotaAreRefusedExceptInOldVersions() throws Exception {
        start(Map.of("controller.quota.window.num", "2"));
        Quota.set(admin, Quota.RAW, "controller_mutation_rate", 1.0).get();
        assertThat(ask(create("dry", 50).setValidateOnly(true), 7, CreateTopicsResponseData.class)
                        .topics()
                        .find("dry")
                        .errorCode())
                .isZero();
        assertThat(ask(create("a", 3), 7, CreateTopicsResponseData.class)
                        .topics()
                        .find("a")
                        .errorCode())
                .isZero();

        short exceeded = Errors.THROTTLING_QUOTA_EXCEEDED.code();
        CreateTopicsResponseData refused = ask(create("b", 1), 6, CreateTopicsResponseData.class);
        assertThat(refused.topics().find("b").errorCode()).isEqualTo(exceeded);
        assertThat(refused.throttleTimeMs()).isEqualTo(1_000);
        CreatePartitionsRequestData grow = new CreatePartitionsRequestData().setTimeoutMs(30_000);
        grow.topics()
                .add(new CreatePartitionsRequestData.CreatePartitionsTopic()
                        .setName("a")
                        .setCount(4)
                        .setAssignments(null));
        assertThat(ask(grow, 3, CreatePartitionsResponseData.class)
                        .results()
                        .get(0)
                        .errorCode())
                .isEqualTo(exceeded);
        DeleteTopicsRequestData delete =
                new DeleteTopicsRequestData().setTopicNames(List.of("a")).setTimeoutMs(30_000);
        assertThat(ask(delete, 5, DeleteTopicsResponseData.class)
                        .responses()
                        .find("a")
                        .errorCode())
                .isEqualTo(exceeded);

        assertThat(ask(create("b", 1), 5, CreateTopicsResponseData.class).throttleTimeMs())
                .isEqualTo(2_000);
        assertThat(ask(grow, 2, CreatePartitionsResponseData.class).throttleTimeMs())
                .isEqualTo(3_000);
        assertThat(ask(delete, 4, DeleteTopicsResponseData.class).throttleTimeMs())
                .isEqualTo(7_000);
        assertThat(admin.listTopics().names().get()).containsExactlyInAnyOrder(TOPIC, "b");
    }

    @Test
    void connectionsOverTheirRateAreHeldBackAndThenClosed() throws Exception {
        start(Map.of("quota.window.num", "1"));
        AlterClientQuotasRequestData request = new AlterClientQuotasRequestData()
                .setEntries(List.of(new AlterClientQuotasRequestData.EntryData()
                        .setEntity(List.of(new AlterClientQuotasRequestData.EntityData()
                                .setEntityType("ip")
                                .setEntityName("127.0.0.1")))
                        .setOps(List.of(new AlterClientQuotasRequestData.OpData()
                                .setKey("connection_creation_rate")
                                .setValue(1)))));
        admin.close();
        assertThat(client.exchange(request, 1, AlterClientQuotasResponseData.class)
                        .entries()
                        .get(0)
                        .errorCode())
                .isZero();

        try (LogCapture log = LogCapture.of("io.klamm.network");
                RawClient first = RawClient.connect(broker.port());
                RawClient held = RawClient.connect(broker.port())) {
            assertThat(first.exchange(new MetadataRequestData(), 12, MetadataResponseData.class)
                            .brokers())
                    .hasSize(1);
            held.send(new MetadataRequestData(), 12);
            Await.until(
                    "a warning",
                    () -> log.warnings().stream().anyMatch(line -> line.contains("connection_creation_rate")));
            assertThat(held.socket().getInputStream().available()).isZero();
            Await.until("the reply", () -> {
                broker.advanceClock(Duration.ofMillis(500));
                return held.socket().getInputStream().available() > 0;
            });
        }
        request.entries().get(0).ops().get(0).setValue(0);
        client.exchange(request, 1, AlterClientQuotasResponseData.class);
        try (RawClient refused = RawClient.connect(broker.port())) {
            refused.socket().setSoTimeout(10);
            Await.untilAsserted(() -> {
                broker.advanceClock(Duration.ofMillis(500));
                assertThat(refused.isClosedByBroker()).isTrue();
            });
        }
    }

    private <R extends ApiMessage> R ask(ApiMessage request, int version, Class<R> type) throws IOException {
        try (RawClient other = RawClient.connect(broker.port())) {
            return other.exchange(request, version, type);
        }
    }

    private static CreateTopicsRequestData create(String name, int partitions) {
        CreateTopicsRequestData request = new CreateTopicsRequestData();
        request.topics()
                .add(new CreateTopicsRequestData.CreatableTopic()
                        .setName(name)
                        .setNumPartitions(partitions)
                        .setReplicationFactor((short) 1));
        return request;
    }

    private static ProduceRequestData produce(int bytes) {
        return Requests.produce(TOPIC, Requests.batchOf("v".repeat(bytes)));
    }

    private static FetchResponseData fetch(RawClient from, FetchRequestData request) throws IOException {
        return from.exchange(request, Requests.FETCH_VERSION, FetchResponseData.class);
    }
}
