package io.klamm.integration.quotas;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.TestCluster;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Measures the figures of docs/quotas.md in real time, so it runs only when it is named. */
class QuotaRates {
    private static final Logger LOG = LoggerFactory.getLogger(QuotaRates.class);
    private static final long RATE = 1_000_000;
    private static final int RUN_SECONDS = 30;
    private static final String KILOBYTE = "v".repeat(1_000);

    @Test
    void limitedClientsAndAReassignmentKeepTheirRates() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (TestCluster cluster = TestCluster.start(2, Map.of("replica.fetch.wait.max.ms", "500"));
                Admin admin = cluster.clients().admin()) {
            Clients clients = cluster.clients();
            TopicPartition moved = cluster.createTopic(
                    "moved",
                    Map.of(
                            "leader.replication.throttled.replicas",
                            "0:1",
                            "follower.replication.throttled.replicas",
                            "0:2"),
                    1);
            TopicPartition backlog = cluster.createTopic("backlog", Map.of(), 1);
            cluster.createTopic("limited", Map.of(), 1);
            cluster.createTopic("neighbour", Map.of(), 1);
            fill(clients, moved, 30_000);
            fill(clients, backlog, 50_000);
            neighbour(clients, 3);
            LOG.warn("Neighbour alone: {}", neighbour(clients, 6));

            for (String key : List.of("producer_byte_rate", "consumer_byte_rate")) {
                Quota.set(admin, Quota.entity("client-id", "limited"), key, (double) RATE)
                        .get();
            }
            Quota.setRate(admin, "leader.replication.throttled.rate", RATE).get();
            Quota.setRate(admin, "follower.replication.throttled.rate", RATE).get();
            Future<Double> produced = threads.submit(() -> produce(clients));
            Future<Double> consumed = threads.submit(() -> consume(clients, backlog));
            Future<Double> copied = threads.submit(() -> move(cluster, moved));
            LOG.warn("Neighbour beside them: {}", neighbour(clients, RUN_SECONDS));
            LOG.warn(
                    "Bytes a second: produced {}, consumed {}, reassigned {}",
                    produced.get(),
                    consumed.get(),
                    copied.get());

            assertThat(List.of(produced.get(), consumed.get(), copied.get()))
                    .allSatisfy(rate -> assertThat(rate).isBetween(0.9 * RATE, 1.1 * RATE));
        } finally {
            threads.shutdownNow();
        }
    }

    private static void fill(Clients clients, TopicPartition partition, int records) {
        try (Producer<String, String> producer = clients.producer(Map.of())) {
            for (int i = 0; i < records; i++) {
                Future<?> unused = producer.send(new ProducerRecord<>(partition.topic(), KILOBYTE));
            }
        }
    }

    private static double produce(Clients clients) {
        AtomicLong acknowledged = new AtomicLong();
        try (Producer<String, String> producer =
                clients.producer(Map.of("client.id", "limited", "buffer.memory", 1 << 20))) {
            long endNanos = System.nanoTime() + SECONDS.toNanos(RUN_SECONDS);
            while (System.nanoTime() < endNanos) {
                Future<?> unused = producer.send(
                        new ProducerRecord<>("limited", KILOBYTE),
                        (stored, failure) -> acknowledged.addAndGet(failure == null ? KILOBYTE.length() : 0));
            }
            return (double) acknowledged.get() / RUN_SECONDS;
        }
    }

    private static double consume(Clients clients, TopicPartition partition) {
        long bytes = 0;
        try (Consumer<String, String> consumer = clients.consumer(Map.of("client.id", "limited"))) {
            consumer.assign(List.of(partition));
            long endNanos = System.nanoTime() + SECONDS.toNanos(RUN_SECONDS);
            while (System.nanoTime() < endNanos) {
                bytes += (long) consumer.poll(Duration.ofMillis(20)).count() * KILOBYTE.length();
            }
        }
        return (double) bytes / RUN_SECONDS;
    }

    private static double move(TestCluster cluster, TopicPartition partition) throws Exception {
        cluster.reassign(partition, 1, 2);
        long startNanos = System.nanoTime();
        cluster.awaitState(partition, 1, 1, 2);
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        return cluster.stored(2, partition).length / seconds;
    }

    /** Sends 50 KB every 10 ms, and waits for each answer. */
    private static String neighbour(Clients clients, int seconds) throws Exception {
        String value = KILOBYTE.repeat(50);
        long[] nanos = new long[seconds * 100];
        try (Producer<String, String> producer = clients.producer(Map.of("client.id", "neighbour", "linger.ms", 0))) {
            producer.send(new ProducerRecord<>("neighbour", value)).get();
            long startNanos = System.nanoTime();
            for (int i = 0; i < nanos.length; i++) {
                LockSupport.parkNanos(startNanos + MILLISECONDS.toNanos(10L * i) - System.nanoTime());
                long sentNanos = System.nanoTime();
                producer.send(new ProducerRecord<>("neighbour", value)).get();
                nanos[i] = System.nanoTime() - sentNanos;
            }
            double megabytesPerSecond = 1e3 * value.length() * nanos.length / (System.nanoTime() - startNanos);
            Arrays.sort(nanos);
            return String.format(
                    Locale.ROOT,
                    "%.2f MB/s, median %.2f ms, p99 %.2f ms",
                    megabytesPerSecond,
                    nanos[nanos.length / 2] / 1e6,
                    nanos[nanos.length * 99 / 100] / 1e6);
        }
    }
}
