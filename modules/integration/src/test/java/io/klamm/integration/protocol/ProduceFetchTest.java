package io.klamm.integration.protocol;

import static io.klamm.integration.fixture.Requests.FETCH_VERSION;
import static io.klamm.integration.fixture.Requests.PRODUCE_VERSION;
import static io.klamm.integration.fixture.Requests.answerIn;
import static io.klamm.integration.fixture.Requests.batchOf;
import static io.klamm.integration.fixture.Requests.fetch;
import static io.klamm.integration.fixture.Requests.produce;
import static io.klamm.integration.fixture.Requests.valuesIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProduceFetchTest {
    private static final int FOR_EVER_MS = 600_000;

    private static TestBroker broker;
    private static Clients clients;
    private RawClient client;
    private String topic;

    @BeforeAll
    static void start() {
        broker = TestBroker.start();
        clients = new Clients(broker.bootstrapServers());
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @BeforeEach
    void connect() throws Exception {
        topic = Uuid.randomUuid().toString().replace('_', '-');
        clients.createTopic(topic, 1, Map.of());
        client = RawClient.connect(broker.port());
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    private FetchResponseData exchange(FetchRequestData request) throws IOException {
        return client.exchange(request, FETCH_VERSION, FetchResponseData.class);
    }

    @ParameterizedTest
    @CsvSource({"none,0", "gzip,1", "snappy,all", "lz4,all", "zstd,all"})
    void keysHeadersAndTombstonesComeBack(String codec, String acks) {
        List<Header> headers = List.of(new RecordHeader("trace", new byte[] {1}), new RecordHeader("none", null));
        try (Producer<String, String> producer = clients.producer(Map.of("compression.type", codec, "acks", acks));
                Consumer<String, String> consumer = clients.consumer(Map.of())) {
            for (int i = 0; i < 500; i++) {
                Future<?> unused = producer.send(new ProducerRecord<>(
                        topic, 0, 1_000L + i, "key" + i, i % 2 == 0 ? null : "v".repeat(i), headers));
            }
            consumer.assign(List.of(new TopicPartition(topic, 0)));

            assertThat(Clients.poll(consumer, 500)).hasSize(500).allSatisfy(record -> {
                int i = (int) record.offset();
                assertThat(record.key()).isEqualTo("key" + i);
                assertThat(record.value()).isEqualTo(i % 2 == 0 ? null : "v".repeat(i));
                assertThat(record.timestamp()).isEqualTo(1_000L + i);
                assertThat(record.headers()).containsExactlyElementsOf(headers);
            });
        }
    }

    @Test
    void aSlowLargeProduceIsAppendedAndAnsweredBeforeTheQuickOneBehindIt() throws IOException {
        client.send(
                produce(
                        topic,
                        MemoryRecords.withRecords(Compression.gzip().build(), new SimpleRecord(new byte[30 << 20]))),
                PRODUCE_VERSION);
        client.send(produce(topic, batchOf("quick")), PRODUCE_VERSION);

        assertThat(answerIn(client.receive(ProduceResponseData.class)).baseOffset())
                .isEqualTo(0);
        assertThat(answerIn(client.receive(ProduceResponseData.class)).baseOffset())
                .isEqualTo(1);
    }

    @Test
    void requestsThatComeTogetherAreEachAnsweredAsIfAlone() throws IOException {
        produce(client, topic, batchOf("first"));
        MemoryRecords damaged = batchOf("damaged");
        damaged.buffer().put(damaged.sizeInBytes() - 2, (byte) '?');
        // An event loop leaves this one to another thread, with all that follow it.
        MemoryRecords heavy = MemoryRecords.withRecords(
                Compression.gzip().build(), new SimpleRecord("h".repeat(600_000).getBytes(UTF_8)));
        List<ProduceRequestData> requests = new ArrayList<>();
        for (MemoryRecords records :
                List.of(batchOf("a"), batchOf("b", "c"), damaged, batchOf("d"), heavy, batchOf("e"))) {
            requests.add(produce(topic, records));
        }
        requests.add(1, produce("absent", batchOf("lost")));
        IntStream.range(0, 12).forEach(i -> requests.add(produce(topic, batchOf("n" + i))));

        client.sendTogether(requests, PRODUCE_VERSION);

        List<Long> offsets = new ArrayList<>();
        while (offsets.size() < requests.size()) {
            offsets.add(answerIn(client.receive(ProduceResponseData.class)).baseOffset());
        }
        assertThat(offsets.subList(0, 7)).containsExactly(1L, -1L, 2L, -1L, 4L, 5L, 6L);
        assertThat(offsets.subList(7, 19))
                .isEqualTo(LongStream.range(7, 19).boxed().toList());
        assertThat(Requests.valuesIn(answerIn(exchange(Requests.fetch(topic, 0)))))
                .hasSize(19)
                .startsWith("first", "a", "b", "c", "d")
                .endsWith("n10", "n11");
    }

    @Test
    void aRequestWithoutATopicIdEndsTheConnectionAfterThoseThatCameAheadOfIt() throws Exception {
        Uuid id;
        try (Admin admin = clients.admin()) {
            id = admin.describeTopics(List.of(topic))
                    .allTopicNames()
                    .get()
                    .get(topic)
                    .topicId();
        }
        List<ProduceRequestData> requests = Stream.of(id, Uuid.ZERO_UUID, id)
                .map(named -> {
                    ProduceRequestData request = produce("", batchOf("v"));
                    request.topicData().iterator().next().setTopicId(named);
                    return request;
                })
                .toList();

        client.sendTogether(requests, 13);

        assertThat(answerIn(client.receive(ProduceResponseData.class)).baseOffset())
                .isZero();
        assertThat(client.isClosedByBroker()).isTrue();
    }

    @Test
    void aRefusalHasNoOffsetAndWithoutAcksClosesTheConnection() throws IOException {
        assertThat(produce(client, "absent", batchOf("v")))
                .returns(Errors.UNKNOWN_TOPIC_OR_PARTITION.code(), PartitionProduceResponse::errorCode)
                .returns(-1L, PartitionProduceResponse::baseOffset);

        client.sendOneWay(produce("absent", batchOf("v")).setAcks((short) 0), PRODUCE_VERSION);

        assertThat(client.isClosedByBroker()).isTrue();
    }

    @Test
    void noRecordsAreEmptyAndNeverNull() throws IOException {
        FetchRequestData newerEpoch = fetch(topic, 0);
        newerEpoch.topics().get(0).partitions().get(0).setCurrentLeaderEpoch(5);
        Map<Errors, FetchRequestData> requests = Map.of(
                Errors.NONE, fetch(topic, 0),
                Errors.OFFSET_OUT_OF_RANGE, fetch(topic, 1),
                Errors.UNKNOWN_TOPIC_OR_PARTITION, fetch("absent", 0),
                Errors.UNKNOWN_LEADER_EPOCH, newerEpoch);

        for (Map.Entry<Errors, FetchRequestData> each : requests.entrySet()) {
            FetchResponseData.PartitionData answer = answerIn(exchange(each.getValue()));
            assertThat(answer.errorCode()).isEqualTo(each.getKey().code());
            assertThat(answer.records()).isEqualTo(MemoryRecords.EMPTY);
        }
    }

    @Test
    void aFetchWaitsUntilEnoughHasCome() throws IOException {
        try (RawClient producer = RawClient.connect(broker.port())) {
            client.send(fetch(topic, 0).setMinBytes(1_000).setMaxWaitMs(FOR_EVER_MS), FETCH_VERSION);

            produce(producer, topic, batchOf("small"));
            produce(producer, topic, batchOf("l".repeat(1_000)));

            assertThat(valuesIn(answerIn(client.receive(FetchResponseData.class))))
                    .hasSize(2);
        }
    }

    @Test
    void theFirstBatchComesWholeWhateverTheLimit() throws IOException {
        produce(client, topic, batchOf("l".repeat(50_000)));
        produce(client, topic, batchOf("next"));

        assertThat(valuesIn(answerIn(exchange(fetch(topic, 0).setMaxBytes(1))))).hasSize(1);
    }

    @Test
    void anIncrementalFetchOverIdlePartitionsWaitsAndNamesOnlyTheOneThatChanged() throws Exception {
        clients.createTopic("wide", 300, Map.of());
        List<FetchPartition> all = IntStream.range(0, 300)
                .mapToObj(index -> new FetchPartition().setPartition(index).setPartitionMaxBytes(1_000))
                .toList();
        FetchResponseData full = exchange(new FetchRequestData()
                .setSessionEpoch(0)
                .setTopics(List.of(new FetchTopic().setTopic("wide").setPartitions(all))));
        assertThat(full.responses().get(0).partitions()).hasSize(300);
        FetchRequestData next = new FetchRequestData()
                .setSessionId(full.sessionId())
                .setSessionEpoch(1)
                .setMinBytes(1);
        assertThat(exchange(next.setMaxWaitMs(1)).responses()).isEmpty();

        client.send(next.setSessionEpoch(2).setMaxWaitMs(FOR_EVER_MS), FETCH_VERSION);
        try (RawClient producer = RawClient.connect(broker.port())) {
            produce(producer, "wide", batchOf("news"));
        }

        assertThat(client.receive(FetchResponseData.class).responses().get(0).partitions())
                .singleElement()
                .satisfies(answer -> assertThat(valuesIn(answer)).containsExactly("news"));
        assertThat(exchange(next.setSessionEpoch(9)).errorCode()).isEqualTo(Errors.INVALID_FETCH_SESSION_EPOCH.code());
        assertThat(exchange(next.setSessionId(-5)).errorCode()).isEqualTo(Errors.FETCH_SESSION_ID_NOT_FOUND.code());
    }

    @Test
    void offsetsAreFoundByTimeInsideABatchAndFollowDeleteRecords() throws Exception {
        produce(
                client,
                topic,
                MemoryRecords.withRecords(
                        Compression.lz4().build(),
                        LongStream.of(10, 20, 30, 25)
                                .mapToObj(time -> new SimpleRecord(time, new byte[1]))
                                .toArray(SimpleRecord[]::new)));
        TopicPartition partition = new TopicPartition(topic, 0);
        try (Admin admin = clients.admin()) {
            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(1)))
                    .all()
                    .get();
            List<Long> found = new ArrayList<>();
            for (OffsetSpec spec : List.of(
                    OffsetSpec.earliest(),
                    OffsetSpec.latest(),
                    OffsetSpec.forTimestamp(0),
                    OffsetSpec.forTimestamp(21),
                    OffsetSpec.forTimestamp(31),
                    OffsetSpec.maxTimestamp())) {
                found.add(admin.listOffsets(Map.of(partition, spec))
                        .partitionResult(partition)
                        .get()
                        .offset());
            }

            assertThat(found).containsExactly(1L, 4L, 1L, 2L, -1L, 2L);
            assertThat(Requests.failureOf(admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(5)))
                            .all()))
                    .hasMessageContaining("not within the range");
        }
    }
}
