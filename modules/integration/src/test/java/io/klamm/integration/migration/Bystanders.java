package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Load;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** An idempotent producer and a group's member that stay up while the cluster changes hands. */
final class Bystanders implements AutoCloseable {
    static final String TOPIC = "stream";
    static final int PARTITIONS = 3;

    private static final int PATIENCE_MS = 600_000;

    private final Queue<Load.Placed> consumed = new ConcurrentLinkedQueue<>();
    private final Set<String> memberships = ConcurrentHashMap.newKeySet();
    private final Load load;
    private final FutureTask<Map<TopicPartition, OffsetAndMetadata>> consuming;
    private volatile boolean stopping;

    Bystanders(Clients clients) {
        load = new Load(clients, TOPIC, PARTITIONS, Duration.ofMillis(20));
        consuming = new FutureTask<>(() -> consume(clients));
        load.start();
        Thread thread = new Thread(consuming, "bystander");
        thread.setDaemon(true);
        thread.start();
    }

    void awaitProgress() {
        int target = consumed.size() + 30;
        load.awaitFurtherAnswers(30);
        Await.until("further records", () -> {
            if (consuming.isDone()) {
                throw new AssertionError("The consumer has ended at " + consuming.get());
            }
            return consumed.size() >= target;
        });
    }

    /** Every record was consumed once, in order and where it was acknowledged, and the member kept its place. */
    void finish() throws Exception {
        int sent = load.finish();
        assertThat(load.failures()).isEmpty();
        Await.until("all records", () -> consumed.size() >= sent || consuming.isDone());
        stopping = true;
        assertThat(consuming.get().values().stream()
                        .mapToLong(OffsetAndMetadata::offset)
                        .sum())
                .isEqualTo(sent);
        assertThat(Set.copyOf(consumed)).isEqualTo(Set.copyOf(load.acknowledged()));
        assertThat(consumed)
                .hasSize(sent)
                .allMatch(record -> record.number() == record.offset() * PARTITIONS + record.partition());
        assertThat(memberships).hasSize(1);
    }

    private Map<TopicPartition, OffsetAndMetadata> consume(Clients clients) {
        Map<String, ?> settings = Map.of(
                "group.id",
                "bystander",
                "session.timeout.ms",
                PATIENCE_MS,
                "max.poll.interval.ms",
                PATIENCE_MS,
                "default.api.timeout.ms",
                PATIENCE_MS,
                "reconnect.backoff.max.ms",
                200,
                "fetch.min.bytes",
                4096,
                "fetch.max.wait.ms",
                200);
        Consumer<String, String> consumer = clients.consumer(settings);
        try {
            consumer.subscribe(List.of(TOPIC));
            while (!stopping) {
                ConsumerRecords<String, String> records = consumer.poll(Duration.ofMillis(100));
                if (!records.isEmpty()) {
                    records.forEach(record -> consumed.add(
                            new Load.Placed(record.partition(), record.offset(), Integer.parseInt(record.key()))));
                    consumer.commitSync();
                    memberships.add(consumer.groupMetadata().memberId());
                }
            }
            return consumer.committed(consumer.assignment());
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public void close() {
        load.stop();
        stopping = true;
    }
}
