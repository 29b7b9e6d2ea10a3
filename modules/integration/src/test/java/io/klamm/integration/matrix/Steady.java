package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * One producer and one group that last a whole soak, on a topic whose retention keeps it small. Each partition's records
 * are numbered from 0, and checked as they are read.
 */
final class Steady implements AutoCloseable {
    private static final String TOPIC = "steady";
    private static final Duration PACE = Duration.ofMillis(10);
    private static final String PADDING = "x".repeat(100);

    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong read = new AtomicLong();
    private final Thread writer;
    private final Thread reader;
    private volatile boolean writing = true;
    private volatile boolean reading = true;

    Steady(Site site) throws Exception {
        site.createTopics(List.of(TOPIC), Map.of("retention.bytes", "2000000", "segment.bytes", "200000"));
        Clients clients = site.cluster().clients();
        writer = spawn(() -> write(clients));
        reader = spawn(() -> read(clients));
    }

    private Thread spawn(Runnable work) {
        Thread thread = new Thread(work, TOPIC);
        thread.setUncaughtExceptionHandler((ended, failure) -> failures.add(failure));
        thread.start();
        return thread;
    }

    private void write(Clients clients) {
        try (Producer<String, String> producer = clients.producer(OwnClients.IMPATIENT)) {
            for (long number = 0; writing; number++) {
                for (int partition = 0; partition < Tally.PARTITIONS; partition++) {
                    send(producer, partition, number);
                }
                if (number == 0) {
                    // A partition takes any sequence for a producer's first.
                    producer.flush();
                }
                LockSupport.parkNanos(PACE.toNanos());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void send(Producer<String, String> producer, int partition, long number) {
        sent.incrementAndGet();
        producer.send(new ProducerRecord<>(TOPIC, partition, Long.toString(number), PADDING), (place, failure) -> {
            if (failure != null) {
                failures.add(failure);
            }
        });
    }

    private void read(Clients clients) {
        Map<String, Object> settings = new HashMap<>(OwnClients.IMPATIENT);
        settings.putAll(Map.of(
                "group.id",
                TOPIC,
                "enable.auto.commit",
                true,
                "auto.commit.interval.ms",
                500,
                "fetch.min.bytes",
                2_000,
                "fetch.max.wait.ms",
                200));
        long[] next = new long[Tally.PARTITIONS];
        try (Consumer<String, String> consumer = clients.consumer(settings)) {
            consumer.subscribe(List.of(TOPIC));
            while (reading) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
                    assertThat(Long.parseLong(record.key()))
                            .as("the number at offset %d of partition %d", record.offset(), record.partition())
                            .isEqualTo(next[record.partition()]++);
                    read.incrementAndGet();
                }
            }
        }
    }

    /** Waits until all that has been sent so far is read, and returns how many records that is. */
    long awaitRead() {
        long target = sent.get();
        Await.until(target + " steady records", () -> {
            assertThat(failures).isEmpty();
            return read.get() >= target;
        });
        return target;
    }

    @Override
    public void close() {
        writing = false;
        Uninterruptibles.joinUninterruptibly(writer);
        reading = false;
        Uninterruptibles.joinUninterruptibly(reader);
    }
}
