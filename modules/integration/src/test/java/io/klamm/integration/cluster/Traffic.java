package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ClusterView;
import io.klamm.integration.fixture.Load;
import io.klamm.integration.fixture.Load.Placed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Two idempotent producers, each on a topic of its own, and a group of two consumers that reads both. */
final class Traffic implements AutoCloseable {
    static final List<String> TOPICS = List.of("left", "right");
    static final int PARTITIONS = 3;

    private static final int MEMBERS = 2;
    private static final String GROUP = "readers";

    private final ClusterView cluster;
    private final Map<String, Load> loads = new TreeMap<>();
    private final Map<String, Set<Placed>> consumed = new TreeMap<>();
    private final List<FutureTask<Void>> members = new ArrayList<>();
    private volatile boolean closed;

    Traffic(ClusterView cluster) throws Exception {
        this.cluster = cluster;
        Clients clients = cluster.clients();
        for (String topic : TOPICS) {
            cluster.admin(admin -> admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 3)))
                    .all());
            consumed.put(topic, ConcurrentHashMap.newKeySet());
            loads.put(topic, new Load(clients, topic, PARTITIONS, Duration.ofMillis(2)));
        }
        loads.values().forEach(Load::start);
        for (int i = 0; i < MEMBERS; i++) {
            members.add(new FutureTask<>(() -> consume(clients), null));
            new Thread(members.get(i), "member").start();
        }
    }

    private void consume(Clients clients) {
        Map<String, ?> settings = Map.of(
                "group.id", GROUP,
                "enable.auto.commit", true,
                "auto.commit.interval.ms", 200,
                "heartbeat.interval.ms", 500,
                "request.timeout.ms", 5_000);
        try (Consumer<String, String> consumer = clients.consumer(settings)) {
            consumer.subscribe(TOPICS);
            while (!closed) {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record -> consumed.get(record.topic()).add(placed(record)));
            }
        }
    }

    private static Placed placed(ConsumerRecord<String, String> record) {
        return new Placed(record.partition(), record.offset(), Integer.parseInt(record.key()));
    }

    /** Waits until every partition has taken further records. */
    void awaitWrites() {
        Map<String, Integer> before = Map.copyOf(
                Maps.transformValues(loads, load -> load.acknowledged().size()));
        loads.forEach((topic, load) -> Await.until("writes to every partition of " + topic, () -> {
            assertThat(load.failures()).isEmpty();
            return load.acknowledged().stream()
                            .skip(before.get(topic) + 100L)
                            .map(Placed::partition)
                            .distinct()
                            .count()
                    == PARTITIONS;
        }));
    }

    /** Ends the writes. Each record must then be stored once, in order, where it was acknowledged and consumed. */
    void finishAndCheck() throws Exception {
        for (String topic : TOPICS) {
            int sent = loads.get(topic).finish();
            assertThat(loads.get(topic).failures()).isEmpty();
            Set<Placed> acknowledged = Set.copyOf(loads.get(topic).acknowledged());
            assertThat(acknowledged).hasSize(sent);

            List<Placed> stored = read(topic, sent);
            assertThat(stored).hasSize(sent);
            assertThat(Sets.symmetricDifference(Set.copyOf(stored), acknowledged))
                    .as("stored or acknowledged, but not both")
                    .isEmpty();
            assertThat(stored)
                    .as("in the order of sending")
                    .allMatch(record -> record.number() == record.offset() * PARTITIONS + record.partition());
            Await.untilAsserted(() -> assertThat(Sets.symmetricDifference(consumed.get(topic), acknowledged))
                    .as("consumed or acknowledged, but not both")
                    .isEmpty());
            for (TopicPartition partition : partitionsOf(topic)) {
                cluster.awaitIdentical(partition);
            }
        }
        long total = consumed.values().stream().mapToLong(Set::size).sum();
        Await.untilAsserted(() -> assertThat(
                        cluster
                                .admin(admin ->
                                        admin.listConsumerGroupOffsets(GROUP).partitionsToOffsetAndMetadata())
                                .values()
                                .stream()
                                .mapToLong(OffsetAndMetadata::offset)
                                .sum())
                .as("the group's offsets")
                .isEqualTo(total));
    }

    private List<Placed> read(String topic, int count) {
        try (Consumer<String, String> consumer = cluster.clients().consumer(Map.of())) {
            consumer.assign(partitionsOf(topic));
            assertThat(consumer.endOffsets(partitionsOf(topic)).values().stream()
                            .mapToLong(Long::longValue)
                            .sum())
                    .isEqualTo(count);
            return Clients.poll(consumer, count).stream().map(Traffic::placed).toList();
        }
    }

    private static List<TopicPartition> partitionsOf(String topic) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(index -> new TopicPartition(topic, index))
                .toList();
    }

    /** Throws what has ended a consumer early. */
    @Override
    public void close() throws ExecutionException {
        closed = true;
        loads.values().forEach(Load::stop);
        for (FutureTask<Void> member : members) {
            Uninterruptibles.getUninterruptibly(member);
        }
    }
}
