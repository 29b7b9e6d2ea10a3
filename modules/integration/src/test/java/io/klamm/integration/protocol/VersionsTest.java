package io.klamm.integration.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Bytes;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersionCollection;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VersionsTest {
    private static final short NO_ERROR = 0;
    private static final short NULL_TEXT = -1;
    private static final Map<ApiKeys, Integer> FIRST_VERSIONS =
            Map.of(ApiKeys.FETCH, 4, ApiKeys.OFFSET_FOR_LEADER_EPOCH, 2, ApiKeys.WRITE_TXN_MARKERS, 1);

    private static TestBroker broker;
    private static Clients clients;
    private RawClient client;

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
    void connect() throws IOException {
        client = RawClient.connect(broker.port());
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    private ApiVersionCollection advertised() throws IOException {
        return client.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                .apiKeys();
    }

    private byte[] exchange(ApiKeys api, int version, Object... fields) throws IOException {
        client.send(api, version, Bytes.of(fields));
        return Utils.toArray(client.receiveBody());
    }

    @Test
    void aClientNewerThanTheBrokerLearnsItsRangeAndGoesOn() throws IOException {
        client.sendBytes(Bytes.of(11, ApiKeys.API_VERSIONS.id, (short) 99, 7, NULL_TEXT, (byte) 0));
        ByteBuffer frame = client.receiveFrame();
        assertThat(frame.getInt()).isEqualTo(7);
        ApiVersionsResponseData refusal = new ApiVersionsResponseData(new ByteBufferAccessor(frame), (short) 0);

        assertThat(refusal.errorCode()).isEqualTo(Errors.UNSUPPORTED_VERSION.code());
        assertThat(refusal.apiKeys().find(ApiKeys.API_VERSIONS.id).maxVersion())
                .isEqualTo(ApiKeys.API_VERSIONS.latestVersion(false));
        ApiVersionsRequestData again =
                new ApiVersionsRequestData().setClientSoftwareName("test").setClientSoftwareVersion("1");
        assertThat(client.exchange(again, 3, ApiVersionsResponseData.class).errorCode())
                .isZero();
    }

    @Test
    void everyApiIsServedFromItsFirstVersionToTheClientsLatest() throws IOException {
        for (ApiVersion range : advertised()) {
            ApiKeys api = ApiKeys.forId(range.apiKey());
            assertThat(range.minVersion())
                    .as(api.name)
                    .isEqualTo(FIRST_VERSIONS.getOrDefault(api, 0).shortValue());
            assertThat(range.maxVersion()).as(api.name).isEqualTo(api.latestVersion(false));
            for (short version = api.oldestVersion(); version <= range.maxVersion(); version++) {
                ApiMessage request = api.messageType.newRequest();
                if (request instanceof ProduceRequestData produce) {
                    produce.setAcks((short) 1);
                }
                assertThat(client.exchange(
                                        request,
                                        version,
                                        api.messageType.newResponse().getClass())
                                .apiKey())
                        .isEqualTo(api.id);
            }
        }
    }

    @Test
    void recordsRoundTripInEveryVersionOfProduceFetchAndListOffsets() throws Exception {
        clients.createTopic("all", 1, Map.of());
        MetadataResponseData metadata =
                client.exchange(new MetadataRequestData().setTopics(null), 13, MetadataResponseData.class);
        Uuid id = metadata.topics().find("all").topicId();
        List<String> sent = new ArrayList<>();
        for (int version = 3; version <= ApiKeys.PRODUCE.latestVersion(); version++) {
            ProduceRequestData request = Requests.produce("all", Requests.batchOf("v" + version));
            request.topicData().iterator().next().setTopicId(id);
            assertThat(Requests.answerIn(client.exchange(request, version, ProduceResponseData.class))
                            .baseOffset())
                    .isEqualTo(sent.size());
            sent.add("v" + version);
        }
        for (int version = 4; version <= ApiKeys.FETCH.latestVersion(false); version++) {
            FetchRequestData request = Requests.fetch("all", 0);
            request.topics().get(0).setTopicId(id);
            assertThat(Requests.valuesIn(Requests.answerIn(client.exchange(request, version, FetchResponseData.class))))
                    .isEqualTo(sent);
        }
        for (int version = 1; version <= ApiKeys.LIST_OFFSETS.latestVersion(false); version++) {
            ListOffsetsRequestData request = new ListOffsetsRequestData()
                    .setReplicaId(-1)
                    .setTopics(List.of(new ListOffsetsTopic()
                            .setName("all")
                            .setPartitions(List.of(new ListOffsetsPartition().setTimestamp(-1)))));
            assertThat(client.exchange(request, version, ListOffsetsResponseData.class)
                            .topics()
                            .get(0)
                            .partitions()
                            .get(0)
                            .offset())
                    .isEqualTo(sent.size());
        }
    }

    @Test
    void theVersionsThatKafka4DroppedAreServed() throws IOException {
        Object[] topic = {1, "old", 1, (short) 1, 0, 1, "retention.ms", "-1", 30_000};
        assertThat(exchange(ApiKeys.CREATE_TOPICS, 0, topic)).isEqualTo(Bytes.of(1, "old", NO_ERROR));
        assertThat(exchange(ApiKeys.CREATE_TOPICS, 1, Bytes.of(topic), (byte) 1))
                .isEqualTo(Bytes.of(1, "old", Errors.TOPIC_ALREADY_EXISTS.code(), "Topic 'old' already exists."));
        assertThat(exchange(ApiKeys.DESCRIBE_CONFIGS, 0, 1, (byte) 2, "old", 1, "retention.ms"))
                .isEqualTo(Bytes.of(0, 1, NO_ERROR, NULL_TEXT, (byte) 2, "old", 1, "retention.ms", "-1", new byte[3]));

        assertThat(exchange(ApiKeys.PRODUCE, 0, messages(0))).isEqualTo(Bytes.of(1, "old", 1, 0, NO_ERROR, 0L));
        assertThat(exchange(ApiKeys.PRODUCE, 1, messages(0))).isEqualTo(Bytes.of(1, "old", 1, 0, NO_ERROR, 1L, 0));
        assertThat(exchange(ApiKeys.PRODUCE, 2, messages(1))).isEqualTo(Bytes.of(1, "old", 1, 0, NO_ERROR, 2L, -1L, 0));
        assertThat(Requests.valuesIn(
                        Requests.answerIn(client.exchange(Requests.fetch("old", 0), 4, FetchResponseData.class))))
                .containsExactly("m0", "m0", "m1");
        assertThat(exchange(ApiKeys.LIST_OFFSETS, 0, -1, 1, "old", 1, 0, -1L, 1))
                .isEqualTo(Bytes.of(1, "old", 1, 0, NO_ERROR, 1, 3L));
        assertThat(exchange(ApiKeys.DESCRIBE_LOG_DIRS, 0, 0))
                .isEqualTo(Bytes.of(0, 1, NO_ERROR, broker.logDir().toString(), 0));
        assertThat(exchange(ApiKeys.ALTER_REPLICA_LOG_DIRS, 0, 1, "/none", 1, "old", 1, 0))
                .isEqualTo(Bytes.of(0, 1, "old", 1, 0, Errors.LOG_DIR_NOT_FOUND.code()));

        assertThat(exchange(ApiKeys.DELETE_TOPICS, 0, 1, "old", 30_000)).isEqualTo(Bytes.of(1, "old", NO_ERROR));
    }

    private static byte[] messages(int magic) {
        SimpleRecord message = new SimpleRecord(5, null, ("m" + magic).getBytes(UTF_8));
        return Bytes.of(
                (short) 1,
                30_000,
                1,
                "old",
                1,
                0,
                MemoryRecords.withRecords((byte) magic, Compression.gzip().build(), message));
    }

    @Test
    void aClientThatGuessesTheReleaseGetsBothOfItsPipelinedAnswers() throws Exception {
        clients.createTopic("guessed", 1, Map.of());

        client.send(new ApiVersionsRequestData(), 0);
        client.send(new MetadataRequestData(), 0);

        assertThat(client.receive(ApiVersionsResponseData.class).apiKeys()).isNotEmpty();
        assertThat(client.receive(MetadataResponseData.class).topics().find("guessed"))
                .isNotNull();
    }
}
