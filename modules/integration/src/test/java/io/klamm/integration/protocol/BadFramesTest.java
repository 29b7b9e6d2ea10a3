package io.klamm.integration.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Bytes;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.seeds.Seeds;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsTopic;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.DeleteRecordsRequestData;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsPartition;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsTopic;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadFramesTest {
    private static final short METADATA = ApiKeys.METADATA.id;
    private static final short NO_CLIENT_ID = -1;

    private static TestBroker broker;

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.start(Map.of("auto.create.topics.enable", "false"));
        new Clients(broker.bootstrapServers()).createTopic("t", 1, Map.of());
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    static Stream<Arguments> frames() {
        byte[] hugeVarint = {-1, -1, -1, -1, 7};
        return Stream.of(
                Arguments.of("negative", Bytes.of(-5)),
                Arguments.of("empty", Bytes.of(0)),
                Arguments.of("oversized", Bytes.of(Integer.MAX_VALUE)),
                Arguments.of("HTTP", "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8)),
                Arguments.of("TLS", Bytes.of(0x16030102, new byte[40])),
                Arguments.of("unknown API", Bytes.of(10, (short) 999, (short) 0, 1, NO_CLIENT_ID)),
                Arguments.of("unknown version", Bytes.of(14, METADATA, (short) 99, 1, NO_CLIENT_ID, 0)),
                Arguments.of("unadvertised version", RawClient.frame(ApiKeys.FETCH, 3, 1, Bytes.of(-1, 0, 0, 0, 0))),
                Arguments.of("cut short", RawClient.frame(ApiKeys.METADATA, 1, 1, new byte[2])),
                Arguments.of("array", RawClient.frame(ApiKeys.METADATA, 1, 1, Bytes.of(Integer.MAX_VALUE))),
                Arguments.of("compact array", RawClient.frame(ApiKeys.METADATA, 9, 1, hugeVarint)),
                Arguments.of("string", RawClient.frame(ApiKeys.METADATA, 1, 1, Bytes.of(1, Short.MAX_VALUE))),
                Arguments.of(
                        "records",
                        RawClient.frame(
                                ApiKeys.PRODUCE,
                                3,
                                1,
                                Bytes.of((short) -1, (short) 1, 0, 1, "t", 1, 0, Integer.MAX_VALUE))),
                Arguments.of(
                        "tagged field",
                        RawClient.frame(ApiKeys.METADATA, 9, 1, Bytes.of(new byte[] {0, 0, 0, 0, 1, 9}, hugeVarint))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("frames")
    void aBadFrameIsClosedWithNoReply(String fault, byte[] frame) throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            client.sendBytes(frame);

            assertThat(client.isClosedByBroker()).as(fault).isTrue();
        }
    }

    @Test
    void mutatedRequestsAreAnsweredOrClosedAndLeaveNoErrorInTheLog() throws IOException {
        List<Map.Entry<ApiKeys, Integer>> old = List.of(
                Map.entry(ApiKeys.PRODUCE, 2),
                Map.entry(ApiKeys.LIST_OFFSETS, 0),
                Map.entry(ApiKeys.CREATE_TOPICS, 1),
                Map.entry(ApiKeys.DELETE_TOPICS, 0),
                Map.entry(ApiKeys.DESCRIBE_CONFIGS, 0),
                Map.entry(ApiKeys.OFFSET_COMMIT, 1));
        List<byte[]> oldBodies = List.of(
                Bytes.of(
                        (short) 1,
                        0,
                        1,
                        "t",
                        1,
                        0,
                        MemoryRecords.withRecords((byte) 1, Compression.NONE, new SimpleRecord(new byte[9]))),
                Bytes.of(-1, 1, "t", 1, 0, 5L, 1),
                Bytes.of(1, "new", -1, (short) -1, 1, 0, 1, 0, 1, "retention.ms", "1", 0, (byte) 1),
                Bytes.of(1, "none", 0),
                Bytes.of(1, (byte) 2, "t", 1, "retention.ms"),
                Bytes.of("group", -1, "", 1, "t", 1, 0, 5L, -1L, "note"));
        List<ApiMessage> current = currentRequests();
        try (LogCapture log = LogCapture.of("io.klamm.network")) {
            Seeds.forEach(2_500, random -> {
                int kind = random.nextInt(old.size() + 2 * current.size());
                ApiMessage request = current.get(kind % current.size());
                ApiKeys api = kind < old.size() ? old.get(kind).getKey() : ApiKeys.forId(request.apiKey());
                int version = kind < old.size()
                        ? old.get(kind).getValue()
                        : random.nextInt(api.oldestVersion(), api.latestVersion(false) + 1);
                byte[] body = kind < old.size() ? oldBodies.get(kind) : RawClient.serialize(request, version);
                try (RawClient client = RawClient.connect(broker.port())) {
                    client.sendBytes(RawClient.frame(api, version, 1, Seeds.mutate(random, body)));
                    // The end of the input cuts short any wait, and is what an acks=0 request needs.
                    client.socket().shutdownOutput();
                    client.socket().getInputStream().readAllBytes();
                }
            });

            assertThat(log.warnings()).isEmpty();
        }
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(Requests.produce(client, "t", Requests.batchOf("fine")).errorCode())
                    .isZero();
        }
    }

    private static List<ApiMessage> currentRequests() {
        DeleteRecordsRequestData delete = new DeleteRecordsRequestData()
                .setTopics(List.of(
                        new DeleteRecordsTopic().setName("t").setPartitions(List.of(new DeleteRecordsPartition()))));
        CreateTopicsRequestData create = new CreateTopicsRequestData().setValidateOnly(true);
        create.topics()
                .add(new CreatableTopic().setName("t").setNumPartitions(1).setReplicationFactor((short) 1));
        CreatePartitionsRequestData grow = new CreatePartitionsRequestData();
        grow.topics().add(new CreatePartitionsTopic().setName("none").setCount(2));
        IncrementalAlterConfigsRequestData alter = new IncrementalAlterConfigsRequestData().setValidateOnly(true);
        IncrementalAlterConfigsRequestData.AlterConfigsResource resource =
                new IncrementalAlterConfigsRequestData.AlterConfigsResource()
                        .setResourceType((byte) 4)
                        .setResourceName("");
        resource.configs()
                .add(new IncrementalAlterConfigsRequestData.AlterableConfig()
                        .setName("num.io.threads")
                        .setValue("8"));
        alter.resources().add(resource);
        return List.of(
                Requests.produce("t", Requests.batchOf("a", "b")),
                Requests.fetch("t", 0),
                new MetadataRequestData().setTopics(List.of(new MetadataRequestTopic().setName("t"))),
                new ListOffsetsRequestData()
                        .setTopics(List.of(new ListOffsetsTopic()
                                .setName("t")
                                .setPartitions(List.of(new ListOffsetsPartition())))),
                new DescribeConfigsRequestData()
                        .setResources(List.of(new DescribeConfigsResource()
                                .setResourceType((byte) 2)
                                .setResourceName("t"))),
                new DeleteTopicsRequestData(),
                delete,
                create,
                grow,
                alter);
    }
}
