package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.DeleteRecordsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** The records that each owner adds, with the checks that they are still there. The test's thread owns it. */
final class Topics {
    private static final List<String> CODECS = List.of("none", "gzip", "snappy", "lz4", "zstd");
    private static final int PER_CODEC = 200;
    private static final int KEYS = 10;
    private static final long FIRST_TIMESTAMP = System.currentTimeMillis();

    private final Site site;
    private final List<String> topics = new ArrayList<>();
    private final Map<String, Uuid> ids = new HashMap<>();
    private final Map<String, String> table = new HashMap<>();
    private final List<String> ledger = new ArrayList<>();
    private final List<Await.Assertions> checks = new ArrayList<>();
    private long lastProducerId = -1;

    Topics(Site site) {
        this.site = site;
    }

    List<String> topics() {
        return List.copyOf(topics);
    }

    void create(String topic, int partitions, Map<String, String> configs) throws Exception {
        site.admin(admin -> admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 3).configs(configs)))
                .all());
        topics.add(topic);
        site.awaitInSync(List.of(topic));
    }

    /** {@code owner} names what is new. The topics {@code ledger} and {@code table} grow under every owner. */
    void add(String owner) throws Exception {
        if (ledger.isEmpty()) {
            create("ledger", 1, Map.of("segment.ms", "200"));
            create(
                    "table",
                    1,
                    Map.of("cleanup.policy", "compact", "segment.ms", "200", "min.cleanable.dirty.ratio", "0"));
        }
        addToLedger(owner);
        addToTable(owner);
        addTopic(owner);
    }

    void verify() throws Exception {
        site.awaitInSync(topics);
        assertThat(read(site, "ledger", "read_uncommitted")).map(Topics::text).containsExactlyElementsOf(ledger);
        Map<String, String> latest = new HashMap<>();
        read(site, "table", "read_uncommitted").forEach(record -> latest.put(record.key(), record.value()));
        assertThat(latest).isEqualTo(table);
        try (Consumer<String, String> consumer = site.clients().consumer(Map.of())) {
            TopicPartition partition = new TopicPartition("ledger", 0);
            for (int offset = 7; offset < ledger.size(); offset += 333) {
                assertThat(consumer.offsetsForTimes(Map.of(partition, FIRST_TIMESTAMP + 10L * offset - 1))
                                .get(partition)
                                .offset())
                        .isEqualTo(offset);
            }
        }
        for (String topic : topics) {
            // Kafka 2.3.1 has none.
            Uuid id = site.describe(topic).topicId();
            if (!id.equals(Uuid.ZERO_UUID)) {
                assertThat(ids.computeIfAbsent(topic, first -> id)).isEqualTo(id);
            }
        }
        checks.forEach(Await::untilAsserted);
    }

    /** The timestamps end a segment after each few batches. */
    private void addToLedger(String owner) throws Exception {
        for (String codec : CODECS) {
            List<Future<RecordMetadata>> acks = new ArrayList<>();
            try (Producer<String, String> producer =
                    site.clients().producer(Map.of("compression.type", codec, "batch.size", 1024))) {
                for (int sent = 0; sent < PER_CODEC; sent++) {
                    long timestamp = FIRST_TIMESTAMP + 10L * ledger.size();
                    acks.add(producer.send(new ProducerRecord<>("ledger", 0, timestamp, owner, codec + sent)));
                    ledger.add(ledger.size() + " " + timestamp + " " + owner + " " + codec + sent);
                }
            }
            for (Future<RecordMetadata> ack : acks) {
                ack.get();
            }
        }
    }

    /** Writes until this owner has compacted what it wrote first. */
    private void addToTable(String owner) {
        try (Producer<String, String> producer = site.clients().producer(Map.of())) {
            Await.untilAsserted(() -> {
                for (int key = 0; key < KEYS; key++) {
                    String name = key % 2 == 0 ? "shared" + key : owner + key;
                    String value = table.containsKey(name) || key % 2 == 0 ? owner + System.nanoTime() : "first";
                    table.put(name, value);
                    var unused = producer.send(new ProducerRecord<>("table", name, value));
                }
                producer.flush();
                assertThat(read(site, "table", "read_uncommitted"))
                        .noneMatch(record -> record.value().equals("first"));
            });
        }
    }

    /** It has a setting, a start above 0, and a producer whose last batch is sent again under each later owner. */
    private void addTopic(String owner) throws Exception {
        create(owner, 1, Map.of("retention.ms", "123456789"));
        long producerId = takeProducerIds();
        for (int sequence = 0; sequence < 7; sequence++) {
            int next = sequence;
            Await.untilAsserted(() -> assertThat(send(owner, producerId, next)).isEqualTo(next));
        }
        // Kafka 2.3.1 sometimes deletes the records and never answers.
        Await.untilAsserted(() -> site.admin(admin -> admin.deleteRecords(
                        Map.of(new TopicPartition(owner, 0), RecordsToDelete.beforeOffset(3)),
                        new DeleteRecordsOptions().timeoutMs(3_000))
                .all()));
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, owner);
        checks.add(() -> {
            assertThat(send(owner, producerId, 6)).isEqualTo(6);
            assertThat(read(site, owner, "read_uncommitted"))
                    .map(ConsumerRecord::offset)
                    .containsExactly(3L, 4L, 5L, 6L);
            assertThat(site.admin(admin -> admin.describeConfigs(List.of(topic))
                                    .values()
                                    .get(topic))
                            .get("retention.ms")
                            .value())
                    .isEqualTo("123456789");
        });
    }

    /** Takes one from each broker, demands that they are above all earlier ones, and returns the highest. */
    private long takeProducerIds() {
        NavigableSet<Long> taken = new TreeSet<>();
        for (int id : Site.IDS) {
            Await.untilAsserted(() -> {
                try (RawClient client = RawClient.connect(site.port(id, Site.Listener.OPEN))) {
                    InitProducerIdResponseData reply = client.exchange(
                            new InitProducerIdRequestData().setTransactionalId(null),
                            1,
                            InitProducerIdResponseData.class);
                    assertThat(reply.errorCode()).isZero();
                    taken.add(reply.producerId());
                }
            });
        }
        assertThat(taken).hasSameSizeAs(Site.IDS).allMatch(id -> id > lastProducerId);
        lastProducerId = taken.last();
        return lastProducerId;
    }

    private long send(String topic, long producerId, int sequence) throws Exception {
        MemoryRecords batch = MemoryRecords.withIdempotentRecords(
                Compression.NONE, producerId, (short) 0, sequence, new SimpleRecord(FIRST_TIMESTAMP, new byte[10]));
        int leader = site.describe(topic).partitions().get(0).leader().id();
        try (RawClient client = RawClient.connect(site.port(leader, Site.Listener.OPEN))) {
            return Requests.answerIn(client.exchange(
                            Requests.produce(topic, batch).setAcks((short) -1), 7, ProduceResponseData.class))
                    .baseOffset();
        }
    }

    /** Partition 0, from its start to its end. */
    static List<ConsumerRecord<String, String>> read(Site site, String topic, String isolation) {
        TopicPartition partition = new TopicPartition(topic, 0);
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        try (Consumer<String, String> consumer = site.clients().consumer(Map.of("isolation.level", isolation))) {
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            Await.until("the end of " + topic, () -> {
                consumer.poll(Duration.ofMillis(20)).forEach(records::add);
                return consumer.position(partition) >= end;
            });
        }
        return records;
    }

    private static String text(ConsumerRecord<String, String> record) {
        return record.offset() + " " + record.timestamp() + " " + record.key() + " " + record.value();
    }
}
