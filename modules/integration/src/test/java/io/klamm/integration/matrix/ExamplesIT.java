package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs of {@code examples/}, run as a user would, against a broker that has changed nothing but its ports. */
@Tag("matrix")
class ExamplesIT {
    private static final Path RUN = Path.of("../../examples/run");
    private static final String SERVERS = "127.0.0.1:" + FreePort.take();
    private static final Clients CLIENTS = new Clients(SERVERS);

    private static RunningCommand broker;

    private final Map<String, List<Integer>> countsRead = new TreeMap<>();
    private final Map<String, List<Integer>> countsExpected = new TreeMap<>();

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        broker = Distribution.shared()
                .script("klamm", "start")
                .and("--override", "listeners=PLAINTEXT://" + SERVERS)
                .and("--override", "klamm.zookeeper.port=" + FreePort.take())
                .env("HOME", home)
                .env("KAFKA_OPTS", Distribution.QUICK_JVM + " -Duser.home=" + home)
                .start();
        broker.awaitOutput(BrokerProcess.READY);
    }

    @AfterAll
    static void stop() throws Exception {
        broker.close();
    }

    @Test
    void theConsumerPrintsWhatTheProducerWroteAndResumes() throws Exception {
        assertThat(example("producer", "greetings").input("hello\nworld\n").output())
                .isEqualTo("partition 0, offset 0\npartition 0, offset 1\n");
        assertThat(consumeUntil("world")).isEqualTo("hello\nworld\n");

        example("producer", "greetings").input("again\n").output();
        assertThat(consumeUntil("again")).isEqualTo("again\n");
    }

    @Test
    void theWordCountStaysExactAfterAKillAndTheLossOfItsState(@TempDir Path folder) throws Exception {
        CLIENTS.createTopic("lines", 2, Map.of());
        CLIENTS.createTopic("counts", 1, Map.of());
        Path state = folder.resolve("state");
        Command wordCount = example("word-count", "lines", "counts", state);
        try (Producer<String, String> producer = CLIENTS.producer(Map.of());
                Consumer<String, String> reader = CLIENTS.consumer(Map.of("isolation.level", "read_committed"));
                Admin admin = CLIENTS.admin()) {
            reader.assign(List.of(new TopicPartition("counts", 0)));
            try (RunningCommand doomed = wordCount.start()) {
                writeLines(producer);
                awaitCounts(reader);
                killInsideATransaction(doomed, producer, reader, admin);
            }
            MoreFiles.deleteRecursively(state, RecursiveDeleteOption.ALLOW_INSECURE);
            writeLines(producer);

            try (RunningCommand successor = wordCount.start()) {
                awaitCounts(reader);
                // Whatever would be counted twice comes before these.
                writeLines(producer);
                awaitCounts(reader);
                assertThat(successor.terminate().err()).doesNotContain("ERROR");
            }
        }
    }

    @Test
    void theFilePipelineResumesWhereItStopped(@TempDir Path folder) throws Exception {
        Path from = Files.createFile(folder.resolve("from.txt"));
        Path to = folder.resolve("to.txt");
        Command pipeline = example("file-pipeline", from, to).env("CONNECT_PORT", FreePort.take());
        for (String round : List.of("before", "after")) {
            Files.write(
                    from,
                    IntStream.range(0, 500).mapToObj(line -> round + " " + line).toList(),
                    StandardOpenOption.APPEND);
            try (RunningCommand worker = pipeline.start()) {
                Await.until(
                        "the last line",
                        () -> Files.exists(to) && Files.readString(to).contains(round + " 499\n"));
                worker.terminate();
            }
            assertThat(to).hasSameTextualContentAs(from);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void eitherGroupProtocolCommitsItsOffsetsInATransaction(String protocol) throws Exception {
        TopicPartition partition = new TopicPartition(protocol, 0);
        try (Producer<String, String> producer = CLIENTS.producer(Map.of("transactional.id", protocol));
                Consumer<String, String> consumer = CLIENTS.consumer(Map.of(
                        "group.id", protocol, "group.protocol", protocol, "isolation.level", "read_committed"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(protocol, "value")).get();
            producer.commitTransaction();
            consumer.subscribe(List.of(protocol));
            assertThat(Clients.poll(consumer, 1))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("value");

            producer.beginTransaction();
            producer.sendOffsetsToTransaction(Map.of(partition, new OffsetAndMetadata(1)), consumer.groupMetadata());
            producer.commitTransaction();

            assertThat(consumer.committed(Set.of(partition)).get(partition).offset())
                    .isEqualTo(1);
        }
    }

    /** Stops the process again and again until it has left counts that are written and not committed. */
    private void killInsideATransaction(
            RunningCommand wordCount, Producer<String, String> producer, Consumer<String, String> reader, Admin admin) {
        TopicPartition counts = reader.assignment().iterator().next();
        Callable<Boolean> open =
                () -> admin.describeProducers(List.of(counts)).partitionResult(counts).get().activeProducers().stream()
                        .anyMatch(state -> state.currentTransactionStartOffset().isPresent());
        Await.until("an open transaction", () -> {
            writeLines(producer);
            signal(wordCount, "STOP");
            if (open.call()) {
                wordCount.kill();
                return true;
            }
            signal(wordCount, "CONT");
            return false;
        });
    }

    private static void signal(RunningCommand process, String name) throws IOException {
        Command.of("bash", "-c", "kill -" + name + " " + process.process().pid())
                .output();
    }

    private void writeLines(Producer<String, String> producer) throws Exception {
        for (int partition = 0; partition < 2; partition++) {
            producer.send(new ProducerRecord<>("lines", partition, null, "To be, or not to be: that is the question."))
                    .get();
            for (String word : List.of("to", "be", "or", "not", "to", "be", "that", "is", "the", "question")) {
                List<Integer> counts = countsExpected.computeIfAbsent(word, first -> new ArrayList<>());
                counts.add(counts.size() + 1);
            }
        }
    }

    /** Each word must be counted 1, 2, 3 and so on, up to how often it was written. */
    private void awaitCounts(Consumer<String, String> reader) {
        Await.until("a count for every word", () -> {
            reader.poll(Duration.ofMillis(100))
                    .forEach(record -> countsRead
                            .computeIfAbsent(record.key(), first -> new ArrayList<>())
                            .add(Integer.valueOf(record.value())));
            return countsExpected.entrySet().stream()
                    .allMatch(word ->
                            countsRead.getOrDefault(word.getKey(), List.of()).size()
                                    >= word.getValue().size());
        });
        assertThat(countsRead).isEqualTo(countsExpected);
    }

    private static String consumeUntil(String value) throws IOException {
        try (RunningCommand consumer =
                example("consumer", "greetings", "readers").start()) {
            consumer.awaitOutput(value);
            return consumer.terminate().out();
        }
    }

    private static Command example(Object... arguments) {
        return Command.of(RUN)
                .and(arguments)
                .env("BOOTSTRAP_SERVERS", SERVERS)
                .env("JAVA_OPTS", Distribution.QUICK_JVM + " -XX:+UseSerialGC -Xmx512m");
    }
}
