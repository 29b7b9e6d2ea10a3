package io.klamm.integration.topics;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.clients.admin.ReplicaInfo;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a broker does with its logs by itself, seen by real clients. */
class UpkeepTest {
    private static final TopicPartition EVENTS = new TopicPartition("events", 0);

    private static List<ConsumerRecord<String, String>> readAll(Clients clients) {
        try (Consumer<String, String> consumer = clients.consumer(Map.of())) {
            consumer.assign(List.of(EVENTS));
            long end = consumer.endOffsets(List.of(EVENTS)).get(EVENTS);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            Await.until("the end is reached", () -> {
                consumer.poll(Duration.ofMillis(50)).forEach(records::add);
                return consumer.position(EVENTS) >= end;
            });
            return records;
        }
    }

    @Test
    void aCompactedAndExpiringTopicShrinksToItsLatestValuesAndThenToNothing() throws Exception {
        try (TestBroker broker = TestBroker.startWithManualClock(Map.of())) {
            Clients clients = new Clients(broker.bootstrapServers());
            clients.createTopic(
                    "events",
                    1,
                    Map.of(
                            "cleanup.policy",
                            "compact,delete",
                            "max.compaction.lag.ms",
                            "1000",
                            "retention.ms",
                            "36000000"));
            try (Producer<String, String> producer = clients.producer(Map.of("compression.type", "zstd"))) {
                for (int i = 0; i < 1_000; i++) {
                    Future<?> unused = producer.send(
                            new ProducerRecord<>("events", 0, broker.nowMs(), "key" + i % 3, "value" + i));
                }
            }

            Await.untilAsserted(() -> {
                broker.advanceClock(Duration.ofSeconds(15));
                assertThat(readAll(clients))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("value997", "value998", "value999");
            });
            Await.untilAsserted(() -> {
                broker.advanceClock(Duration.ofHours(5));
                assertThat(readAll(clients)).isEmpty();
            });
        }
    }

    @Test
    void aReplicaMovesBetweenDirsUnderLoadAndLosesNothing(@TempDir Path first, @TempDir Path second) throws Exception {
        try (TestBroker broker = TestBroker.start(Map.of("log.dirs", first + "," + second))) {
            Clients clients = new Clients(broker.bootstrapServers());
            clients.createTopic("events", 1, Map.of("segment.bytes", "100000"));
            AtomicInteger sent = new AtomicInteger();
            try (Admin admin = clients.admin();
                    Producer<String, String> producer = clients.producer(Map.of("linger.ms", 0))) {
                for (Path target : List.of(second, first, second)) {
                    admin.alterReplicaLogDirs(
                                    Map.of(new TopicPartitionReplica("events", 0, broker.id()), target.toString()))
                            .all()
                            .get();
                    Await.until("the move has ended", () -> {
                        for (int i = 0; i < 2_000; i++) {
                            Future<?> unused = producer.send(new ProducerRecord<>(
                                    "events", Integer.toString(sent.getAndIncrement()), "v".repeat(50)));
                        }
                        Map<String, LogDirDescription> dirs = admin.describeLogDirs(List.of(broker.id()))
                                .allDescriptions()
                                .get()
                                .get(broker.id());
                        ReplicaInfo replica =
                                dirs.get(target.toString()).replicaInfos().get(EVENTS);
                        return replica != null && !replica.isFuture();
                    });
                }
            }
            broker.restart();

            assertThat(readAll(clients))
                    .hasSize(sent.get())
                    .allMatch(record -> record.key().equals(Long.toString(record.offset())));
            assertThat(first.resolve("events-0")).doesNotExist();
        }
    }

    @Test
    void openFilesReturnToTheirCountOnceTopicsAndClientsAreGone() throws Exception {
        try (TestBroker broker =
                TestBroker.start(Map.of("num.network.threads", "1", "log.segment.delete.delay.ms", "0"))) {
            Clients clients = new Clients(broker.bootstrapServers());
            useAndDeleteATopic(broker, clients);
            long before = openFiles();

            useAndDeleteATopic(broker, clients);

            Await.untilAsserted(() -> assertThat(openFiles()).isLessThanOrEqualTo(before));
        }
    }

    private static void useAndDeleteATopic(TestBroker broker, Clients clients) throws Exception {
        clients.createTopic("events", 20, Map.of("segment.bytes", "1048576"));
        for (int i = 0; i < 30; i++) {
            try (RawClient client = RawClient.connect(broker.port())) {
                Requests.produce(client, "events", Requests.batchOf("v".repeat(600_000)));
                // It hangs up while the reply is being sent.
                client.send(Requests.fetch("events", i), Requests.FETCH_VERSION);
            }
        }
        try (Admin admin = clients.admin()) {
            admin.deleteTopics(List.of("events")).all().get();
        }
        Await.untilAsserted(() -> assertThat(broker.logDir()).isDirectoryNotContaining("glob:**-delete"));
    }

    private static long openFiles() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }
}
