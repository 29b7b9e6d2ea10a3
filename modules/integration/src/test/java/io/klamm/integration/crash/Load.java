package io.klamm.integration.crash;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** An idempotent producer that writes 0, 1, 2... without pause on a thread of its own, with many batches in flight. */
final class Load {
    /** A record, and where it is or was said to be. */
    record Placed(int partition, long offset, int number) {}

    private static final int MAX_UNACKNOWLEDGED = 500;
    private static final String PADDING = "x".repeat(100);

    private final Queue<Placed> acknowledged = new ConcurrentLinkedQueue<>();
    private final Queue<Exception> failures = new ConcurrentLinkedQueue<>();
    private final AtomicInteger answers = new AtomicInteger();
    private final Semaphore window = new Semaphore(MAX_UNACKNOWLEDGED);
    private final FutureTask<Integer> sending;
    private volatile boolean stopping;

    Load(Clients clients, String topic, int partitions) {
        Callable<Integer> send = () -> send(clients, topic, partitions);
        sending = new FutureTask<>(send);
    }

    void start() {
        new Thread(sending, "load").start();
    }

    void awaitFurtherAnswers(int count) {
        int target = answers.get() + count;
        Await.until(count + " further answers", () -> answers.get() >= target);
    }

    /** Waits for the answer to every record, and returns how many were sent. */
    int finish() throws Exception {
        stopping = true;
        return sending.get();
    }

    List<Placed> acknowledged() {
        return List.copyOf(acknowledged);
    }

    List<Exception> failures() {
        return List.copyOf(failures);
    }

    private int send(Clients clients, String topic, int partitions) throws InterruptedException {
        Map<String, ?> settings = Map.of(
                "enable.idempotence", true,
                "batch.size", 1024,
                "linger.ms", 0,
                "reconnect.backoff.max.ms", 100,
                "retry.backoff.max.ms", 100);
        int sent = 0;
        try (Producer<String, String> producer = clients.producer(settings)) {
            while (!stopping) {
                if (window.tryAcquire(10, TimeUnit.MILLISECONDS)) {
                    sendOne(producer, topic, sent % partitions, sent);
                    sent++;
                }
            }
        }
        return sent;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void sendOne(Producer<String, String> producer, String topic, int partition, int number) {
        producer.send(new ProducerRecord<>(topic, partition, String.valueOf(number), PADDING), (placed, failure) -> {
            if (failure == null) {
                acknowledged.add(new Placed(partition, placed.offset(), number));
            } else {
                failures.add(failure);
            }
            answers.incrementAndGet();
            window.release();
        });
    }
}
