package io.klamm.integration.configs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.klamm.broker.Broker;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.JoinGroupRequestData;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys of a single broker that no other test sets, seen from a client. */
class BrokerKeysTest {
    private static final String TOPIC = "events";

    private static TestBroker broker;

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.start(
                Splitter.on('\n').omitEmptyStrings().withKeyValueSeparator('=').split("""
                broker.id=-1
                reserved.broker.max.id=5000
                group.min.session.timeout.ms=20000
                group.max.session.timeout.ms=30000
                offset.metadata.max.bytes=10
                transaction.max.timeout.ms=5000
                transaction.state.log.num.partitions=1
                transaction.state.log.segment.bytes=2000
                transaction.state.log.load.buffer.size=10
                max.incremental.fetch.session.cache.slots=1
                socket.request.max.bytes=100000
                queued.max.request.bytes=100000
                queued.max.requests=1
                socket.send.buffer.bytes=30000
                socket.receive.buffer.bytes=40000
                zookeeper.max.in.flight.requests=1
                """));
        new Clients(broker.bootstrapServers()).createTopic(TOPIC, 1, Map.of());
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void aGeneratedIdIsAboveTheReservedOnes() {
        assertThat(broker.id()).isEqualTo(5001);
    }

    @Test
    void withoutGenerationAnIdMustBeSet() {
        assertThatThrownBy(() -> TestBroker.start(Map.of("broker.id", "-1", "broker.id.generation.enable", "false")))
                .hasMessageContaining("broker.id.generation.enable is false");
    }

    @ParameterizedTest
    @CsvSource({"19999,INVALID_SESSION_TIMEOUT", "20000,NONE", "30000,NONE", "30001,INVALID_SESSION_TIMEOUT"})
    void aSessionIsWithinItsBounds(int timeoutMs, Errors expected) {
        JoinGroupRequestData join = new JoinGroupRequestData()
                .setGroupId("of-" + timeoutMs)
                .setSessionTimeoutMs(timeoutMs)
                .setProtocolType("any");
        join.protocols().add(new JoinGroupRequestData.JoinGroupRequestProtocol().setName("any"));

        assertThat(askCoordinator(0, join, 3, JoinGroupResponseData.class, JoinGroupResponseData::errorCode))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"10,NONE", "11,OFFSET_METADATA_TOO_LARGE"})
    void anOffsetsMetadataIsLimited(int length, Errors expected) {
        OffsetCommitRequestData commit = new OffsetCommitRequestData()
                .setGroupId("notes")
                .setTopics(List.of(new OffsetCommitRequestTopic()
                        .setName(TOPIC)
                        .setPartitions(
                                List.of(new OffsetCommitRequestPartition().setCommittedMetadata("x".repeat(length))))));

        assertThat(askCoordinator(
                        0,
                        commit,
                        8,
                        OffsetCommitResponseData.class,
                        reply -> reply.topics().get(0).partitions().get(0).errorCode()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"5000,NONE", "5001,INVALID_TRANSACTION_TIMEOUT"})
    void aTransactionsTimeOutIsLimited(int timeoutMs, Errors expected) {
        assertThat(initProducer("limited", timeoutMs)).isEqualTo(expected);
    }

    @Test
    void theTransactionLogRollsAtItsSizeAndLoadsThroughASmallBuffer() throws Exception {
        for (int i = 0; i < 30; i++) {
            assertThat(initProducer("rolling-" + i, 1000)).isEqualTo(Errors.NONE);
        }
        try (Stream<Path> files = Files.list(broker.logDir().resolve("__transaction_state-0"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".log"))).hasSizeGreaterThan(1);
        }

        broker.restart();

        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            Await.untilAsserted(() -> assertThat(admin.listTransactions().all().get())
                    .filteredOn(listed -> listed.transactionalId().startsWith("rolling-"))
                    .hasSize(30));
        }
    }

    @Test
    void thereAreNoMoreFetchSessionsThanSlots() throws IOException {
        FetchRequestData opening = Requests.fetch(TOPIC, 0).setSessionEpoch(0);
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(client.exchange(opening, Requests.FETCH_VERSION, FetchResponseData.class)
                            .sessionId())
                    .isNotZero();
            assertThat(client.exchange(opening, Requests.FETCH_VERSION, FetchResponseData.class)
                            .sessionId())
                    .isZero();
        }
    }

    @Test
    void aFrameAboveTheLimitEndsItsConnection() throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(Requests.produce(client, TOPIC, Requests.batchOf("x".repeat(99_000)))
                            .errorCode())
                    .isZero();

            client.send(Requests.produce(TOPIC, Requests.batchOf("x".repeat(100_000))), Requests.PRODUCE_VERSION);

            assertThat(client.isClosedByBroker()).isTrue();
        }
    }

    @Test
    void requestsBeyondTheQueuesLimitsWaitAndAreAnswered() throws Exception {
        new Clients(broker.bootstrapServers()).createTopic("flushed", 1, Map.of("flush.messages", "1"));
        ProduceRequestData large = Requests.produce("flushed", Requests.batchOf("x".repeat(60_000)));
        try (RawClient first = RawClient.connect(broker.port());
                RawClient second = RawClient.connect(broker.port())) {
            List<RawClient> senders = List.of(first, second, first, second, first, second);
            for (RawClient sender : senders) {
                sender.send(large, Requests.PRODUCE_VERSION);
            }
            List<Long> offsets = new ArrayList<>();
            for (RawClient sender : senders) {
                offsets.add(Requests.answerIn(sender.receive(ProduceResponseData.class))
                        .baseOffset());
            }
            assertThat(offsets).containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L, 5L);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aConnectionHasTheBuffersThatAreSet() throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            client.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class);

            assertThat(SocketBuffers.atTheOtherEndOf(client.socket())).isEqualTo(new SocketBuffers(30_000, 40_000));
        }
    }

    @Test
    void theOldKeysNameTheListenerAndItsOneFolder(@TempDir Path folder) throws Exception {
        int port = FreePort.take();
        try (Broker old = Broker.start(Map.of(
                        "log.dir", folder.toString(),
                        "host.name", "127.0.0.1",
                        "port", String.valueOf(port),
                        "advertised.host.name", "localhost",
                        "advertised.port", "7"));
                RawClient client = RawClient.connect(port)) {
            assertThat(client.exchange(new MetadataRequestData(), 12, MetadataResponseData.class)
                            .brokers())
                    .map(listed -> listed.host() + ":" + listed.port())
                    .containsExactly("localhost:7");
            assertThat(old.bootstrapServers()).isEqualTo("localhost:7");
            assertThat(folder.resolve("meta.properties")).exists();
        }
    }

    private static Errors initProducer(String id, int timeoutMs) {
        return askCoordinator(
                1,
                new InitProducerIdRequestData().setTransactionalId(id).setTransactionTimeoutMs(timeoutMs),
                4,
                InitProducerIdResponseData.class,
                InitProducerIdResponseData::errorCode);
    }

    /** Asks until the coordinator of that kind has loaded. */
    private static <R extends ApiMessage> Errors askCoordinator(
            int kind, ApiMessage request, int version, Class<R> replyType, Function<R, Short> errorCode) {
        AtomicReference<Errors> error = new AtomicReference<>();
        Await.until("the coordinator", () -> {
            try (RawClient client = RawClient.connect(broker.port())) {
                client.exchange(
                        new FindCoordinatorRequestData().setKey("any").setKeyType((byte) kind),
                        3,
                        FindCoordinatorResponseData.class);
                error.set(Errors.forCode(errorCode.apply(client.exchange(request, version, replyType))));
            }
            return !error.get().name().contains("COORDINATOR");
        });
        return error.get();
    }
}
