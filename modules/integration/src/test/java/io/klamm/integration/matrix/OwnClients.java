package io.klamm.integration.matrix;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Load.Placed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The newest Java client, in the test's JVM. Its time-outs are short, so that it soon leaves a silent broker. */
final class OwnClients {
    /** A consumer that bootstraps again forgets its topics and rebalances, which repeats what it could not commit. */
    static final Map<String, Object> IMPATIENT = Map.of(
            "metadata.recovery.strategy",
            "none",
            "request.timeout.ms",
            2_000,
            "metadata.max.age.ms",
            1_000,
            "reconnect.backoff.max.ms",
            200,
            "retry.backoff.max.ms",
            200,
            "socket.connection.setup.timeout.ms",
            2_000);

    private static final int MEMBERS = 2;

    private OwnClients() {}

    static Carrier carry(Job job) {
        Map<String, String> login = loginOf(job);
        Map<String, Carrier.Writer> writers = new HashMap<>();
        for (Cell cell : job.cells) {
            writers.put(cell.topic(), writer(job, login, cell.codec(), UnaryOperator.identity()));
        }
        return new Carrier(record -> writers.get(record.topic()).write(record), group(job));
    }

    /** Writes the input of a client that copies records. {@code inputOf} takes a cell's topic. */
    static Carrier.Writer feeder(Job job, String servers, UnaryOperator<String> inputOf) {
        return writer(job, Map.of("bootstrap.servers", servers), Codec.NONE, inputOf);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private static Carrier.Writer writer(
            Job job, Map<String, String> login, Codec codec, UnaryOperator<String> topicOf) {
        Map<String, Object> settings = new HashMap<>(IMPATIENT);
        settings.putAll(login);
        settings.putAll(Map.of("enable.idempotence", true, "compression.type", codec.setting(), "batch.size", 2048));
        Producer<String, String> producer = new Clients(login.get("bootstrap.servers")).producer(settings);
        job.belongings.add(() -> producer.close(Duration.ZERO));
        return record -> producer.send(
                new ProducerRecord<>(topicOf.apply(record.topic()), record.key(), record.value()), (place, failure) -> {
                    if (failure == null) {
                        job.acknowledged.put(
                                place.topic(), new Placed(place.partition(), place.offset(), record.number()));
                    } else {
                        job.failures.add(failure);
                    }
                });
    }

    /** Two members share the job's topics. It returns once they have, so that no rebalance is left to repeat records. */
    static Supplier<List<Numbered>> group(Job job) {
        Map<String, Object> settings = new HashMap<>(IMPATIENT);
        settings.putAll(loginOf(job));
        settings.putAll(Map.of(
                "group.id",
                job.group,
                "isolation.level",
                "read_committed",
                "enable.auto.commit",
                true,
                "auto.commit.interval.ms",
                300,
                "heartbeat.interval.ms",
                300,
                "fetch.max.wait.ms",
                200));
        List<Numbered> read = Collections.synchronizedList(new ArrayList<>());
        Map<Integer, Integer> shares = new ConcurrentHashMap<>();
        AtomicBoolean closed = new AtomicBoolean();
        for (int i = 0; i < MEMBERS; i++) {
            int member = i;
            Thread thread = new Thread(
                    () -> {
                        Consumer<String, String> consumer =
                                new Clients((String) settings.get("bootstrap.servers")).consumer(settings);
                        try {
                            consumer.subscribe(job.topics());
                            while (!closed.get()) {
                                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
                                    job.consumed.put(record.topic(), Numbered.placed(record));
                                    read.add(Numbered.parse(record.value()).orElseThrow());
                                }
                                shares.put(member, consumer.assignment().size());
                            }
                        } finally {
                            consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
                        }
                    },
                    job.group + "-" + member);
            thread.setUncaughtExceptionHandler((ended, failure) -> job.failures.add(failure));
            thread.start();
            job.belongings.add(thread::join);
        }
        job.belongings.add(() -> closed.set(true));
        job.await("a share for each member", () -> {
            List<Integer> sizes = List.copyOf(shares.values());
            return sizes.size() == MEMBERS
                    && !sizes.contains(0)
                    && sizes.stream().mapToInt(size -> size).sum() == job.cells.size() * Tally.PARTITIONS;
        });
        return () -> List.copyOf(read);
    }

    private static Map<String, String> loginOf(Job job) {
        return job.cells.get(0).security().settingsFor(job.site);
    }
}
