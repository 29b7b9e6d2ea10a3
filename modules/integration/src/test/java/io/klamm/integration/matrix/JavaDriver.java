package io.klamm.integration.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The actions of {@link ClientProgram}, with whichever Java client from 1.1 to 4.4 is on the class path. */
public final class JavaDriver implements ConsumerRebalanceListener {
    private static final long POLL_MS = 100;

    private final Map<String, Object> common;
    private final String topic;
    private final List<String> settings;
    private volatile boolean stopping;

    private JavaDriver(String servers, String topic, List<String> settings) {
        common = Map.of("bootstrap.servers", servers);
        this.topic = topic;
        this.settings = settings;
    }

    public static void main(String[] arguments) throws Exception {
        JavaDriver driver =
                new JavaDriver(arguments[0], arguments[2], List.of(arguments).subList(3, arguments.length));
        switch (arguments[1]) {
            case "produce" -> driver.produce();
            case "consume" -> driver.consume();
            case "transact" -> driver.transact();
            case "carry" -> driver.carry();
            default -> throw new IllegalArgumentException("No action is called " + arguments[1]);
        }
    }

    private void produce() throws Exception {
        try (Producer<String, String> producer = producer(Map.of())) {
            for (int partition = 0; partition < 4; partition++) {
                producer.send(new ProducerRecord<>(topic, partition, null, "first-" + partition))
                        .get();
            }
        }
    }

    private void consume() throws Exception {
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stopping = true;
            closed.join();
        }));
        try (Consumer<String, String> consumer = subscribed()) {
            while (!stopping) {
                ConsumerRecords<?, ?> records = poll(consumer);
                if (!records.isEmpty()) {
                    consumer.commitSync();
                }
                records.forEach(record -> System.out.println(record.value()));
            }
        } finally {
            closed.complete(true);
        }
    }

    private void transact() throws Exception {
        try (Consumer<String, String> consumer = subscribed();
                Producer<String, String> producer = producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            List<ConsumerRecord<?, ?>> records = new ArrayList<>();
            while (records.size() < 3) {
                poll(consumer).forEach(records::add);
            }
            for (int i = 0; i < 3; i++) {
                ConsumerRecord<?, ?> record = records.get(i);
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic + "-out", (String) record.value()))
                        .get();
                sendOffsets(
                        producer,
                        consumer,
                        Map.of(
                                new TopicPartition(topic, record.partition()),
                                new OffsetAndMetadata(record.offset() + 1)));
                if (i == 1) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
        }
    }

    private void carry() throws Exception {
        Map<String, Producer<String, String>> producers = new HashMap<>();
        for (String setting : settings) {
            String[] pair = setting.split("=", 2);
            // Before Kafka 2.1, the request's time-out is also how long a batch waits for a leader.
            producers.put(
                    pair[0],
                    producer(Map.of(
                            "enable.idempotence",
                            true,
                            "compression.type",
                            pair[1],
                            "linger.ms",
                            50,
                            "request.timeout.ms",
                            90_000)));
        }
        Thread writer = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(line -> line.split(" ", 3))
                .forEach(words -> send(producers.get(words[0]), words)));
        writer.setUncaughtExceptionHandler((thread, failure) -> fail(failure));
        writer.setDaemon(true);
        writer.start();
        try (Consumer<String, String> consumer = consumer(
                Map.of("enable.auto.commit", true, "auto.commit.interval.ms", 300, "session.timeout.ms", 60_000))) {
            consumer.subscribe(producers.keySet());
            while (writer.isAlive()) {
                poll(consumer).forEach(record -> System.out.println(record.value()));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private static void send(Producer<String, String> producer, String[] words) {
        producer.send(new ProducerRecord<>(words[0], words[1], words[2]), (place, failure) -> {
            if (failure != null) {
                fail(failure);
            }
        });
    }

    private static void fail(Throwable failure) {
        System.err.println("A write has failed: " + failure);
        Runtime.getRuntime().halt(1);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        System.out.println("revoked "
                + partitions.stream().map(each -> "[" + each.partition() + "]").collect(joining(" ")));
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        // The tests ask the broker who has what.
    }

    private Producer<String, String> producer(Map<String, Object> own) {
        Map<String, Object> all = new HashMap<>(common);
        all.putAll(own);
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    private Consumer<String, String> subscribed() {
        Map<String, Object> given = new HashMap<>();
        settings.stream().map(setting -> setting.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
        Consumer<String, String> consumer = consumer(given);
        consumer.subscribe(List.of(topic), this);
        return consumer;
    }

    private Consumer<String, String> consumer(Map<String, Object> own) {
        Map<String, Object> all = new HashMap<>(common);
        all.putAll(Map.of("group.id", topic, "auto.offset.reset", "earliest", "enable.auto.commit", false));
        all.putAll(Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", 100));
        all.putAll(own);
        return new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer());
    }

    /** What the oldest clients have for this is gone from the one that this is compiled against. */
    private ConsumerRecords<?, ?> poll(Consumer<String, String> consumer) throws ReflectiveOperationException {
        return consumerHas("poll", Duration.class)
                ? consumer.poll(Duration.ofMillis(POLL_MS))
                : (ConsumerRecords<?, ?>)
                        Consumer.class.getMethod("poll", long.class).invoke(consumer, POLL_MS);
    }

    private void sendOffsets(
            Producer<String, String> producer,
            Consumer<String, String> consumer,
            Map<TopicPartition, OffsetAndMetadata> offsets)
            throws ReflectiveOperationException {
        if (consumerHas("groupMetadata")) {
            producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
        } else {
            Producer.class
                    .getMethod("sendOffsetsToTransaction", Map.class, String.class)
                    .invoke(producer, offsets, topic);
        }
    }

    private static boolean consumerHas(String name, Class<?>... parameters) {
        return Arrays.stream(Consumer.class.getMethods())
                .anyMatch(method ->
                        method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters));
    }
}
