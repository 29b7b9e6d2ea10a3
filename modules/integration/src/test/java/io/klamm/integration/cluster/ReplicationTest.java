package io.klamm.integration.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Load;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData.EpochEndOffset;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.ListOffsetsRequest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What followers copy, and when a record counts as committed. */
class ReplicationTest {
    private static final Map<String, String> MIN_ISR_2 = Map.of("min.insync.replicas", "2");

    private static TestCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.start(3, Map.of("log.retention.check.interval.ms", "50"));
    }

    @AfterEach
    void heal() {
        cluster.heal();
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    void followersEndByteIdenticalWithEveryCodecAndAcrossLeaders() throws Exception {
        TopicPartition partition = cluster.createTopic("codecs", Map.of("segment.bytes", "20000"), 2, 3, 1);
        for (String codec : List.of("none", "gzip", "snappy", "lz4", "zstd")) {
            try (Producer<String, String> producer =
                    cluster.clients().producer(Map.of("compression.type", codec, "batch.size", 2_000))) {
                for (int i = 0; i < 1_000; i++) {
                    Future<?> unused = producer.send(new ProducerRecord<>("codecs", "key" + i, codec + i));
                }
            }
            if (codec.equals("gzip")) {
                cluster.stop(2);
            }
        }
        cluster.heal();

        cluster.awaitState(partition, 3, 1, 2, 3);
        cluster.awaitIdentical(partition);
        assertThat(new Records(cluster, partition).onDisk(2)).hasSize(5_000);
    }

    @Test
    void aRecordIsNeitherAcknowledgedNorShownBeforeTheFollowersHaveIt() throws Exception {
        Records records = new Records(cluster, cluster.createTopic("held", Map.of(), 1, 2, 3));
        records.commit(1, "first");
        cluster.stallFollowersOf(1);

        PartitionProduceResponse answer = records.send(
                1, Requests.produce("held", Requests.batchOf("second")).setTimeoutMs(100));

        assertThat(Errors.forCode(answer.errorCode())).isEqualTo(Errors.REQUEST_TIMED_OUT);
        assertThat(Requests.valuesIn(records.fetch(1, 0))).containsExactly("first");
        cluster.heal();
        records.awaitValues("first", "second");
    }

    @Test
    void belowMinIsrAcksAllIsRefusedAndTheWatermarkStands() throws Exception {
        TopicPartition partition = cluster.createTopic("guarded", MIN_ISR_2, 1, 2, 3);
        Records records = new Records(cluster, partition);
        cluster.stop(3);
        records.commit(1, "on two");
        cluster.stop(2);
        cluster.awaitState(partition, 1, 1);

        assertThat(Errors.forCode(records.offer(1, Requests.batchOf("refused")).errorCode()))
                .isEqualTo(Errors.NOT_ENOUGH_REPLICAS);
        records.append(1, "on one");
        assertThat(records.fetch(1, 0).highWatermark()).isEqualTo(1);

        cluster.startAgain(3);
        cluster.awaitState(partition, 1, 1, 3);
        records.awaitValues("on two", "on one");
    }

    @Test
    void aNewLeaderShowsNoEndThatMayBeLowerThanTheOldOnes() throws Exception {
        TopicPartition partition = cluster.createTopic("unsure", Map.of("min.insync.replicas", "3"), 1, 2, 3);
        Records records = new Records(cluster, partition);
        cluster.stop(3);
        records.append(1, "a");
        Await.untilAsserted(() -> assertThat(cluster.stored(2, partition)).isNotEmpty());
        cluster.stop(1);

        Await.untilAsserted(() -> assertThat(latest(2, 5).errorCode()).isEqualTo(Errors.OFFSET_NOT_AVAILABLE.code()));
        assertThat(latest(2, 4).errorCode()).isEqualTo(Errors.LEADER_NOT_AVAILABLE.code());
        cluster.heal();
        Await.untilAsserted(() -> assertThat(latest(2, 5).offset()).isEqualTo(1));
    }

    private static ListOffsetsResponseData.ListOffsetsPartitionResponse latest(int id, int version) throws IOException {
        ListOffsetsRequestData request = new ListOffsetsRequestData()
                .setReplicaId(-1)
                .setTopics(List.of(new ListOffsetsRequestData.ListOffsetsTopic()
                        .setName("unsure")
                        .setPartitions(List.of(new ListOffsetsRequestData.ListOffsetsPartition()
                                .setTimestamp(ListOffsetsRequest.LATEST_TIMESTAMP)))));
        return cluster.ask(id, request, version, ListOffsetsResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0);
    }

    @Test
    void retentionNeverPassesTheWatermark() throws Exception {
        TopicPartition partition = cluster.createTopic("brief", Map.of("segment.bytes", "1000"), 1, 2, 3);
        Records records = new Records(cluster, partition);
        String segmentful = "v".repeat(800);
        records.commit(1, segmentful);
        cluster.stallFollowersOf(1);
        for (int i = 0; i < 5; i++) {
            records.append(1, segmentful);
        }

        set(new ConfigResource(ConfigResource.Type.TOPIC, "brief"), "retention.bytes", "1");

        Await.untilAsserted(
                () -> assertThat(records.fetch(1, 1).logStartOffset()).isEqualTo(1));
        assertThat(records.fetch(1, 1).highWatermark()).isEqualTo(1);
        assertThat(cluster.stored(1, partition)).hasSizeGreaterThan(5 * segmentful.length());
        cluster.heal();
        Await.untilAsserted(
                () -> assertThat(records.fetch(1, 6).logStartOffset()).isGreaterThanOrEqualTo(5));
    }

    @Test
    void aNewLeaderKnowsTheProducersOfTheOldOne() throws Exception {
        Records records = new Records(cluster, cluster.createTopic("once", MIN_ISR_2, 3, 2, 1));
        for (int sequence = 0; sequence < 3; sequence++) {
            records.commit(3, numbered(sequence));
        }

        cluster.stop(3);

        assertThat(records.commit(2, numbered(1))).isEqualTo(1);
        assertThat(Errors.forCode(records.offer(2, numbered(4)).errorCode()))
                .isEqualTo(Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(records.commit(2, numbered(3))).isEqualTo(3);
        records.awaitValues("0", "1", "2", "3");
    }

    @Test
    void aFirstBatchThatFoundTooFewReplicasIsNotOvertaken() throws Exception {
        TopicPartition partition = cluster.createTopic("first", MIN_ISR_2, 1, 3);
        cluster.stop(3);
        cluster.awaitState(partition, 1, 1);
        try (RawClient client = RawClient.connect(cluster.port(1))) {
            assertThat(offer(client, "first", 0)).isEqualTo(Errors.NOT_ENOUGH_REPLICAS);
            cluster.startAgain(3);
            Await.untilAsserted(() -> new Records(cluster, partition).commit(1, "other"));

            assertThat(offer(client, "first", 1)).isEqualTo(Errors.NOT_ENOUGH_REPLICAS);
            assertThat(offer(client, "first", 0)).isEqualTo(Errors.NONE);
            assertThat(offer(client, "first", 1)).isEqualTo(Errors.NONE);
        }
    }

    private static Errors offer(RawClient client, String topic, int sequence) throws IOException {
        return Errors.forCode(
                Requests.produce(client, topic, numbered(sequence)).errorCode());
    }

    private static MemoryRecords numbered(int sequence) {
        return MemoryRecords.withIdempotentRecords(
                Compression.NONE,
                7,
                (short) 0,
                sequence,
                new SimpleRecord(Integer.toString(sequence).getBytes(UTF_8)));
    }

    @Test
    void theLeaderTellsWhereEachEpochEnds() throws Exception {
        TopicPartition partition = cluster.createTopic("epochs", Map.of(), 3, 2, 1);
        Records records = new Records(cluster, partition);
        records.commit(3, "a", "b");
        cluster.stop(3);
        records.commit(2, "c");
        cluster.awaitState(partition, 2, 1, 2);
        int epoch = cluster.state(partition).leaderEpoch();

        assertThat(endOfEpoch(2, epoch, 0))
                .isEqualTo(new EpochEndOffset().setLeaderEpoch(0).setEndOffset(2));
        assertThat(endOfEpoch(2, -1, epoch))
                .isEqualTo(new EpochEndOffset().setLeaderEpoch(epoch).setEndOffset(3));
        assertThat(endOfEpoch(2, epoch, epoch + 1)).isEqualTo(new EpochEndOffset());
        assertThat(endOfEpoch(2, epoch - 1, 0).errorCode()).isEqualTo(Errors.FENCED_LEADER_EPOCH.code());
        assertThat(endOfEpoch(2, epoch + 1, 0).errorCode()).isEqualTo(Errors.UNKNOWN_LEADER_EPOCH.code());
        assertThat(endOfEpoch(1, epoch, 0).errorCode()).isEqualTo(Errors.NOT_LEADER_OR_FOLLOWER.code());
    }

    private static EpochEndOffset endOfEpoch(int id, int currentEpoch, int askedEpoch) throws IOException {
        OffsetForLeaderEpochRequestData request = new OffsetForLeaderEpochRequestData().setReplicaId(-1);
        request.topics()
                .add(new OffsetForLeaderEpochRequestData.OffsetForLeaderTopic()
                        .setTopic("epochs")
                        .setPartitions(List.of(new OffsetForLeaderEpochRequestData.OffsetForLeaderPartition()
                                .setCurrentLeaderEpoch(currentEpoch)
                                .setLeaderEpoch(askedEpoch))));
        return cluster.ask(id, request, 4, OffsetForLeaderEpochResponseData.class)
                .topics()
                .find("epochs")
                .partitions()
                .get(0);
    }

    @Test
    void theNumberOfFetchersChangesWhileTheyCopy() throws Exception {
        int partitions = 12;
        cluster.admin(admin -> admin.createTopics(List.of(new NewTopic("dealt", partitions, (short) 3)))
                .all());
        cluster.awaitInSync("dealt");
        ConfigResource everyBroker = new ConfigResource(ConfigResource.Type.BROKER, "");
        Load load = new Load(cluster.clients(), "dealt", partitions, Duration.ZERO);
        load.start();

        for (String fetchers : List.of("2", "4", "2", "1")) {
            load.awaitFurtherAnswers(1_000);
            set(everyBroker, "num.replica.fetchers", fetchers);
            if (fetchers.equals("4")) {
                Await.untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .anyMatch(thread -> thread.getName().matches("klamm-fetcher-\\d-[23].*")));
            }
        }
        load.awaitFurtherAnswers(1_000);

        assertThat(load.finish()).isEqualTo(load.acknowledged().size());
        for (int index = 0; index < partitions; index++) {
            cluster.awaitIdentical(new TopicPartition("dealt", index));
        }
    }

    private static void set(ConfigResource resource, String key, String value) throws Exception {
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
        cluster.admin(admin ->
                admin.incrementalAlterConfigs(Map.of(resource, List.of(change))).all());
    }
}
