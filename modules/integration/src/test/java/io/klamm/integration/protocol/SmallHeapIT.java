package io.klamm.integration.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Bytes;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DeleteTopicsResponseData;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Hostile clients against a broker of 256 MB, which must go on serving a well-behaved one. */
@Tag("matrix")
class SmallHeapIT {
    private static BrokerProcess broker;
    private final List<RawClient> crowd = new ArrayList<>();
    private long linesBefore;

    @BeforeAll
    static void start() throws Exception {
        broker = BrokerProcess.start(
                Map.of("socket.listen.backlog.size", "4096"), Map.of("KAFKA_HEAP_OPTS", "-Xmx256m"));
        broker.clients().createTopic("good", 1, Map.of());
        broker.clients().createTopic("plain", 1, Map.of());
        broker.clients().createTopic("recompressed", 1, Map.of("compression.type", "lz4"));
    }

    @AfterAll
    static void stop() throws IOException {
        broker.close();
    }

    @BeforeEach
    void countLogLines() {
        linesBefore = broker.running().out().lines().count();
    }

    @AfterEach
    void aWellBehavedClientIsServedAndLittleIsLogged() throws IOException {
        String value = "v".repeat(900_000);
        RawClient client = join();
        long offset = Requests.produce(client, "good", Requests.batchOf(value)).baseOffset();
        FetchResponseData reply =
                client.exchange(Requests.fetch("good", offset), Requests.FETCH_VERSION, FetchResponseData.class);
        assertThat(Requests.valuesIn(Requests.answerIn(reply))).containsExactly(value);
        for (RawClient each : crowd) {
            each.close();
        }
        assertThat(broker.running().out().lines().skip(linesBefore)).hasSizeLessThan(3);
        assertThat(broker.running().err()).isEmpty();
    }

    private RawClient join() throws IOException {
        crowd.add(RawClient.connect(broker.port()));
        return Iterables.getLast(crowd);
    }

    @Test
    void twoThousandIdleConnections() throws IOException {
        for (int i = 0; i < 2_000; i++) {
            assertThat(join().exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                            .errorCode())
                    .isZero();
        }
    }

    @Test
    void aDozenThatAnnounceNinetyMegabytesAndGoQuiet() throws IOException {
        for (int i = 0; i < 12; i++) {
            join().sendBytes(Bytes.of(90_000_000, new byte[50_000]));
        }
        assertThat(broker.running().process().isAlive()).isTrue();
    }

    @Test
    void fiftyThatAskForGigabytesAndNeverRead() throws Exception {
        broker.clients().createTopic("large", 1, Map.of());
        RawClient producer = join();
        for (int i = 0; i < 60; i++) {
            assertThat(Requests.produce(producer, "large", Requests.batchOf("v".repeat(1_000_000)))
                            .errorCode())
                    .isZero();
        }
        linesBefore = broker.running().out().lines().count();
        for (int i = 0; i < 50; i++) {
            RawClient greedy = join();
            for (int request = 0; request < 50; request++) {
                greedy.send(Requests.fetch("large", 0), Requests.FETCH_VERSION);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"plain,GZIP", "plain,ZSTD", "recompressed,ZSTD"})
    void aBatchThatExpandsToHalfAGigabyte(String topic, CompressionType codec) throws IOException {
        SimpleRecord[] zeros =
                Collections.nCopies(500, new SimpleRecord(new byte[1 << 20])).toArray(SimpleRecord[]::new);
        MemoryRecordsBuilder bomb = MemoryRecords.builder(
                ByteBuffer.allocate(1 << 20), Compression.of(codec).build(), TimestampType.CREATE_TIME, 0);
        Arrays.stream(zeros).forEach(bomb::append);

        assertThat(Requests.produce(join(), topic, bomb.build()).errorCode())
                .isEqualTo(Errors.MESSAGE_TOO_LARGE.code());

        assertThat(broker.logDir().resolve(topic + "-0/00000000000000000000.log"))
                .isEmptyFile();
    }

    @ParameterizedTest
    @EnumSource(names = {"METADATA", "CREATE_TOPICS", "DESCRIBE_GROUPS"})
    void anArrayOfAsManyItemsAsAHugeFrameHasBytes(ApiKeys api) throws IOException {
        int sizeBytes = 90_000_000;
        RawClient client = join();

        client.sendBytes(Bytes.of(sizeBytes + 14, api.id, (short) 2, 1, (short) -1, sizeBytes));
        client.sendBytes(new byte[sizeBytes]);

        assertThat(client.isClosedByBroker()).isTrue();
    }

    @Test
    void sixThatReallySendNinetyMegabytesAtOnce() throws Exception {
        byte[] frame = RawClient.frame(
                ApiKeys.PRODUCE,
                3,
                1,
                Bytes.of((short) -1, (short) 1, 0, 1, "plain", 1, 0, 90_000_000, new byte[90_000_000]));
        List<Callable<Integer>> senders = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            RawClient client = join();
            senders.add(() -> {
                client.sendBytes(frame);
                return client.receiveFrame().getInt();
            });
        }

        assertThat(together(senders)).containsOnly(1);
    }

    @Test
    void aRequestForMillionsOfPartitions() {
        try (Admin admin = broker.clients().admin()) {
            assertThat(Requests.failureOf(admin.createTopics(List.of(new NewTopic("huge", 5_000_000, (short) 1)))
                            .all()))
                    .isInstanceOf(PolicyViolationException.class);
            assertThat(Requests.failureOf(
                            admin.createPartitions(Map.of("good", NewPartitions.increaseTo(Integer.MAX_VALUE)))
                                    .all()))
                    .isInstanceOf(PolicyViolationException.class);
        }
    }

    @Test
    void fortyThatEachSendAsManyItemsAsARequestMayHold() throws Exception {
        List<String> names = IntStream.range(0, 18_000).mapToObj(i -> "n/" + i).toList();
        CreateTopicsRequestData create = new CreateTopicsRequestData();
        names.forEach(name -> create.topics().add(new CreatableTopic().setName(name)));
        DescribeConfigsRequestData describe = new DescribeConfigsRequestData()
                .setResources(Lists.transform(
                        names,
                        name -> new DescribeConfigsResource()
                                .setResourceType((byte) 2)
                                .setResourceName(name)));
        List<Callable<Integer>> senders = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            RawClient creator = join();
            RawClient describer = join();
            senders.add(() -> creator.exchange(create, 4, CreateTopicsResponseData.class)
                    .topics()
                    .size());
            senders.add(() -> describer
                    .exchange(describe, 3, DescribeConfigsResponseData.class)
                    .results()
                    .size());
        }

        assertThat(together(senders)).containsOnly(names.size());
    }

    @Test
    void aRequestThatNamesFarMoreTopicsThanExist() throws IOException {
        RawClient client = join();
        DeleteTopicsRequestData delete =
                new DeleteTopicsRequestData().setTopicNames(Collections.nCopies(50_000, "good"));

        assertThat(client.exchange(delete, 1, DeleteTopicsResponseData.class).responses())
                .isEmpty();

        assertThat(client.isClosedByBroker()).isTrue();
    }

    private static List<Integer> together(List<Callable<Integer>> clients) throws InterruptedException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            return threads.invokeAll(clients).stream()
                    .map(Futures::getUnchecked)
                    .toList();
        } finally {
            threads.shutdown();
        }
    }
}
