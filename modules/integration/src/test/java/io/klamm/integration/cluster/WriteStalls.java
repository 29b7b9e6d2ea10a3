package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ProcessCluster;
import io.klamm.integration.fixture.ProcessCluster.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.ElectionType;

/**
 * Measures how long writes stall when a broker goes, with default settings in the brokers and the producer. A stall is
 * the longest time between two acknowledgements on any one partition. It is no test; docs/cluster.md has its command.
 */
public final class WriteStalls {
    private static final String TOPIC = "stalls";
    private static final int PARTITIONS = 6;
    private static final Duration SEND_PAUSE = Duration.ofMillis(5);
    private static final int SETTLING_ROUNDS = 200;

    private interface Fault {
        void inflict() throws Exception;
    }

    private final ProcessCluster cluster;
    private final AtomicLongArray lastAckNanos = new AtomicLongArray(PARTITIONS);
    private final AtomicIntegerArray ackedRound = new AtomicIntegerArray(PARTITIONS);
    private final AtomicLong longestNanos = new AtomicLong();
    private final AtomicInteger round = new AtomicInteger();
    private final Queue<Exception> failures = new ConcurrentLinkedQueue<>();
    private final Map<String, List<Long>> stallsMs = new LinkedHashMap<>();
    private volatile boolean done;

    private WriteStalls(ProcessCluster cluster) {
        this.cluster = cluster;
    }

    /** Takes {@code EXTERNAL} or {@code EMBEDDED}, and the number of runs. */
    public static void main(String[] arguments) throws Exception {
        Kind kind = Kind.valueOf(arguments[0]);
        WriteStalls stalls;
        // An empty KAFKA_OPTS leaves the brokers their optimizing compiler.
        try (ProcessCluster cluster = ProcessCluster.start(kind, Map.of(), Map.of("KAFKA_OPTS", ""))) {
            stalls = new WriteStalls(cluster);
            stalls.run(kind, Integer.parseInt(arguments[1]));
        }
        stalls.stallsMs.forEach((fault, millis) -> System.out.printf("Stall in ms, %s, %s: %s%n", kind, fault, millis));
    }

    private void run(Kind kind, int runs) throws Exception {
        cluster.admin(admin -> admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS, (short) 3)))
                .all());
        Thread sender = new Thread(this::send, "sender");
        sender.setDaemon(true);
        sender.start();
        for (int run = 0; run < runs; run++) {
            measure("no fault", () -> {});
            measure("kill -9 of a leader", () -> kill(plainLeader(kind)));
            measure("kill -9 of the controller", () -> kill(cluster.controller()));
            if (kind == Kind.EMBEDDED) {
                measure("kill -9 of the ensemble's leader", () -> kill(cluster.ensembleLeader()));
            }
            measure("rolling restart", this::restartOneByOne);
        }
        done = true;
        sender.join();
    }

    private void measure(String name, Fault fault) throws Exception {
        restore();
        longestNanos.set(0);
        fault.inflict();
        settle();
        stallsMs.computeIfAbsent(name, unused -> new ArrayList<>())
                .add(TimeUnit.NANOSECONDS.toMillis(longestNanos.get()));
    }

    private int plainLeader(Kind kind) throws IOException {
        List<Integer> ids = new ArrayList<>(cluster.ids());
        ids.removeAll(List.of(cluster.controller(), kind == Kind.EMBEDDED ? cluster.ensembleLeader() : -1));
        return ids.get(0);
    }

    private void kill(int id) {
        cluster.kill(List.of(id));
    }

    private void restartOneByOne() throws Exception {
        for (int id : cluster.ids()) {
            cluster.stop(id);
            restore();
        }
    }

    /** Afterwards each broker leads two partitions. */
    private void restore() throws Exception {
        cluster.heal();
        cluster.awaitInSync(TOPIC);
        cluster.admin(admin -> admin.electLeaders(ElectionType.PREFERRED, null).partitions());
        settle();
    }

    /** Waits until every partition has acknowledged a record that is sent a second from now. */
    private void settle() {
        int target = round.get() + SETTLING_ROUNDS;
        Await.until("writes to every partition", () -> {
            assertThat(failures).isEmpty();
            return IntStream.range(0, PARTITIONS).allMatch(partition -> ackedRound.get(partition) >= target);
        });
    }

    private void send() {
        try (Producer<String, String> producer = cluster.clients().producer(Map.of())) {
            while (!done) {
                int number = round.incrementAndGet();
                IntStream.range(0, PARTITIONS).forEach(partition -> send(producer, partition, number));
                LockSupport.parkNanos(SEND_PAUSE.toNanos());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void send(Producer<String, String> producer, int partition, int number) {
        producer.send(new ProducerRecord<>(TOPIC, partition, null, "x".repeat(100)), (placed, failure) -> {
            if (failure != null) {
                failures.add(failure);
                return;
            }
            long nowNanos = System.nanoTime();
            longestNanos.accumulateAndGet(nowNanos - lastAckNanos.getAndSet(partition, nowNanos), Math::max);
            ackedRound.set(partition, number);
        });
    }
}
