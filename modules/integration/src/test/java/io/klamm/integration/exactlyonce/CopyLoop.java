package io.klamm.integration.exactlyonce;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * A consume-transform-produce loop, until its process is killed. It aborts some transactions on purpose, starts over
 * after any failure, and prints each step of each transaction. Arguments: the bootstrap servers, the transactional id
 * and the group protocol.
 */
public final class CopyLoop {
    static final String GROUP = "copiers";
    static final String INPUT = "input";
    static final List<String> OUTPUTS = List.of("left", "right");
    static final int PARTITIONS = 4;
    static final String BEGUN = "begun";
    static final String COMMITTING = "committing";
    static final String COMMITTED = "committed";
    private static final int ABORT_EVERY = 5;

    private final String prefix = UUID.randomUUID().toString().substring(0, 8);
    private int begun;

    private CopyLoop() {}

    public static void main(String[] arguments) {
        Map<String, Object> reading = new HashMap<>(Map.of(
                "bootstrap.servers",
                arguments[0],
                "group.id",
                GROUP,
                "group.protocol",
                arguments[2],
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "enable.auto.commit",
                false,
                "max.poll.records",
                3));
        if (arguments[2].equals("classic")) {
            reading.putAll(Map.of("session.timeout.ms", 6_000, "heartbeat.interval.ms", 500));
        }
        Map<String, Object> writing = Map.of("bootstrap.servers", arguments[0], "transactional.id", arguments[1]);
        CopyLoop loop = new CopyLoop();
        while (true) {
            try (Consumer<String, String> consumer =
                            new KafkaConsumer<>(reading, new StringDeserializer(), new StringDeserializer());
                    Producer<String, String> producer =
                            new KafkaProducer<>(writing, new StringSerializer(), new StringSerializer())) {
                producer.initTransactions();
                consumer.subscribe(List.of(INPUT));
                while (true) {
                    ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
                    if (!records.isEmpty()) {
                        loop.copy(records, consumer, producer);
                    }
                }
            } catch (KafkaException failure) {
                System.err.println("Starting over after " + failure + ", caused by " + failure.getCause());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A send that fails makes the commit fail.
    private void copy(
            ConsumerRecords<String, String> records,
            Consumer<String, String> consumer,
            Producer<String, String> producer) {
        // The consumer protocol rejoins in the background, and a later epoch would vouch for records of this one.
        ConsumerGroupMetadata membership = consumer.groupMetadata();
        String name = prefix + "-" + ++begun;
        List<String> inputs = new ArrayList<>();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (ConsumerRecord<String, String> record : records) {
            inputs.add(record.value());
            offsets.put(new TopicPartition(INPUT, record.partition()), new OffsetAndMetadata(record.offset() + 1));
        }
        String entry = " " + name + " " + String.join(" ", inputs) + "\n";

        System.out.print(BEGUN + entry);
        producer.beginTransaction();
        for (int i = 0; i < inputs.size(); i++) {
            for (String topic : OUTPUTS) {
                producer.send(new ProducerRecord<>(topic, (begun + i) % PARTITIONS, null, name + " " + inputs.get(i)));
            }
        }
        producer.sendOffsetsToTransaction(offsets, membership);
        if (begun % ABORT_EVERY == 0) {
            producer.flush();
            producer.abortTransaction();
            rewind(records, consumer);
        } else {
            System.out.print(COMMITTING + entry);
            producer.commitTransaction();
            System.out.print(COMMITTED + entry);
        }
    }

    private static void rewind(ConsumerRecords<String, String> records, Consumer<String, String> consumer) {
        try {
            records.partitions()
                    .forEach(partition -> consumer.seek(
                            partition, records.records(partition).get(0).offset()));
        } catch (IllegalStateException unassigned) {
            throw new KafkaException("The member has lost its partitions", unassigned);
        }
    }
}
