package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import io.klamm.integration.fixture.Await;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Transactions that end under another owner than they began. Each writes its name to a topic of that name, and commits
 * an offset for a group of that name. The test's thread owns it.
 */
final class Transactions implements AutoCloseable {
    private static final TopicPartition CONSUMED = new TopicPartition("ledger", 0);

    private final Site site;
    private final Topics records;
    private final Map<String, Producer<String, String>> producers = new HashMap<>();
    private final ListMultimap<String, String> open = ArrayListMultimap.create();
    private final ListMultimap<String, String> committed = ArrayListMultimap.create();
    private int written;

    Transactions(Site site, Topics records) {
        this.site = site;
        this.records = records;
    }

    /** A new producer, which commits one transaction, aborts one, and leaves one open. */
    void begin(String id) throws Exception {
        records.create(id, 1, Map.of("segment.ms", "1"));
        restart(id);
        write(id);
        commit(id);
        write(id);
        producers.get(id).abortTransaction();
        open.removeAll(id);
        write(id);
    }

    /** A new instance, which aborts what the last one left open. */
    void restart(String id) {
        Producer<String, String> next = site.clients()
                .producer(Map.of(
                        "transactional.id", id, "transaction.timeout.ms", 900_000, "reconnect.backoff.max.ms", 200));
        Optional.ofNullable(producers.put(id, next)).ifPresent(last -> last.close(Duration.ZERO));
        next.initTransactions();
        open.removeAll(id);
    }

    /** Adds to the open transaction, or begins one. */
    @SuppressWarnings("removal") // Only a group's id can be sent to Kafka 2.3.1.
    void write(String id) throws Exception {
        Producer<String, String> producer = producers.get(id);
        if (!open.containsKey(id)) {
            producer.beginTransaction();
        }
        String value = Integer.toString(++written);
        producer.send(new ProducerRecord<>(id, value)).get();
        producer.sendOffsetsToTransaction(
                Map.of(CONSUMED, new OffsetAndMetadata(written)), new ConsumerGroupMetadata(id));
        open.put(id, value);
    }

    void commit(String id) {
        producers.get(id).commitTransaction();
        committed.putAll(id, open.removeAll(id));
    }

    /** Readers and groups see what is committed, and nothing that is open or aborted. */
    void verify() {
        for (String id : producers.keySet()) {
            Await.untilAsserted(() -> {
                assertThat(Topics.read(site, id, "read_committed"))
                        .map(ConsumerRecord::value)
                        .containsExactlyElementsOf(committed.get(id));
                assertThat(site.<Map<TopicPartition, OffsetAndMetadata>>admin(
                                admin -> admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata()))
                        .extractingByKey(CONSUMED)
                        .returns(Long.valueOf(Iterables.getLast(committed.get(id))), OffsetAndMetadata::offset);
            });
        }
    }

    @Override
    public void close() {
        producers.values().forEach(producer -> producer.close(Duration.ZERO));
    }
}
