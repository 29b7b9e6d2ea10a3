package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Load.Placed;
import io.klamm.integration.fixture.ProcessCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Hands one client numbered records at a steady pace, and checks afterwards what became of them. */
final class Flow implements AutoCloseable {
    /** Between two records of a cell. */
    private static final Duration PACE = Duration.ofMillis(25);

    private final Job job;
    private final ProcessCluster cluster;
    private final Thread feeder = new Thread(this::feed, "feeder");
    private Carrier carrier;
    private volatile int sent;
    private volatile boolean stopping;

    Flow(Site site, List<Cell> cells) throws IOException {
        job = new Job(site, cells);
        cluster = site.cluster();
    }

    List<Cell> cells() {
        return job.cells;
    }

    /** Returns once records have come through. */
    void start() throws Exception {
        job.site.createTopics(job.topics(), Map.of());
        job.belongings.add(
                () -> cluster.admin(admin -> admin.deleteTopics(job.topics()).all()));
        carrier = cells().get(0).client().start(job);
        // A partition takes any sequence for a producer's first, so those batches go ahead alone.
        while (sent < Numbered.KEYS) {
            writeNext();
        }
        awaitAllRead();
        feeder.start();
    }

    private void feed() {
        try {
            while (!stopping) {
                writeNext();
                LockSupport.parkNanos(PACE.toNanos());
            }
        } catch (IOException | RuntimeException failure) {
            job.failures.add(failure);
        }
    }

    private void writeNext() throws IOException {
        int number = sent;
        for (String topic : job.topics()) {
            carrier.writer().write(new Numbered(topic, number));
        }
        sent = number + 1;
    }

    /** Lets a fault last while the client is handed at least that much time's records. */
    void outlast(Duration time) {
        long target = sent + time.dividedBy(PACE);
        job.await("further records", () -> sent >= target);
    }

    /** Waits until each partition has acknowledged a record that is sent from now on. Only for {@link OwnClients}. */
    void awaitWrites() {
        int first = sent + 1;
        job.await(
                "writes to every partition",
                () -> List.copyOf(job.acknowledged.get(job.topics().get(0))).stream()
                                .filter(record -> record.number() >= first)
                                .map(Placed::partition)
                                .distinct()
                                .count()
                        == Tally.PARTITIONS);
    }

    /** Ends the writes, after a few more than the fault has seen. */
    void finish() {
        outlast(PACE.multipliedBy(Numbered.KEYS));
        stopping = true;
        job.await("the last write", () -> !feeder.isAlive());
    }

    private void awaitAllRead() {
        job.await("the reading of " + sent + " records for each codec", () -> {
            // Reading a client's whole output again and again would take the CPU that it needs.
            LockSupport.parkNanos(PACE.multipliedBy(4).toNanos());
            return Set.copyOf(carrier.read().get()).size() >= sent * cells().size();
        });
    }

    /** Gives the tallies for {@link #check}, in the order of the cells. */
    List<Tally> settle() {
        try {
            awaitAllRead();
            // The reading comes first, so that a retry which is stored late cannot pass for a record read twice.
            AtomicReference<List<Tally>> tallies = new AtomicReference<>();
            job.await("the reading of each copy", () -> {
                tallies.set(tallies());
                return tallies.get().stream()
                        .allMatch(tally -> tally.read().size() >= tally.stored().size());
            });
            return tallies.get();
        } catch (AssertionError failure) {
            throw new AssertionError(
                    failure.getMessage() + ": "
                            + tallies().stream()
                                    .map(tally -> tally.violations(isIdempotent()))
                                    .toList(),
                    failure);
        }
    }

    private List<Tally> tallies() {
        List<Numbered> read = carrier.read().get();
        return job.topics().stream()
                .map(topic -> new Tally(
                        sent,
                        stored(topic),
                        read.stream()
                                .filter(record -> record.topic().equals(topic))
                                .map(Numbered::number)
                                .toList()))
                .toList();
    }

    /** Returns a note for the report. */
    String check(Cell cell, Tally tally) throws IOException {
        assertThat(tally.violations(isIdempotent())).isEmpty();
        Set<Placed> stored = Set.copyOf(tally.stored());
        for (ListMultimap<String, Placed> seen : List.of(job.acknowledged, job.consumed)) {
            if (seen.containsKey(cell.topic())) {
                job.await(
                        "an answer to each record", () -> seen.get(cell.topic()).size() >= sent);
                assertThat(Sets.symmetricDifference(Set.copyOf(seen.get(cell.topic())), stored))
                        .as("acknowledged or consumed at another offset than it has")
                        .isEmpty();
            }
        }
        Map<TopicPartition, Long> ends = new HashMap<>();
        stored.forEach(record ->
                ends.merge(new TopicPartition(cell.topic(), record.partition()), record.offset() + 1, Math::max));
        assertThat(ends).as("the partitions with records").hasSize(Tally.PARTITIONS);
        for (TopicPartition partition : ends.keySet()) {
            cluster.awaitIdentical(partition);
            assertThat(StoredBatches.codecs(cluster.stored(1, partition)))
                    .containsExactly(cell.codec().setting());
        }
        awaitCommits(ends);
        return sent + " records"
                + (isIdempotent() ? "" : "; not idempotent, " + tally.doubled() + " stored again by retries");
    }

    /** The markers of transactions may follow the last records. */
    private void awaitCommits(Map<TopicPartition, Long> ends) {
        try (Admin admin = cluster.clients().admin()) {
            Await.untilAsserted(() -> {
                Map<TopicPartition, OffsetAndMetadata> committed = admin.listConsumerGroupOffsets(job.group)
                        .partitionsToOffsetAndMetadata()
                        .get();
                Map<TopicPartition, ListOffsetsResult.ListOffsetsResultInfo> latest = admin.listOffsets(
                                Maps.transformValues(ends, end -> OffsetSpec.latest()))
                        .all()
                        .get();
                assertThat(committed).containsKeys(ends.keySet().toArray(TopicPartition[]::new));
                ends.forEach(
                        (partition, end) -> assertThat(committed.get(partition).offset())
                                .as("the group's offset in %s", partition)
                                .isBetween(end, latest.get(partition).offset()));
            });
        }
    }

    private boolean isIdempotent() {
        return cells().get(0).client().isIdempotent();
    }

    private List<Placed> stored(String topic) {
        List<TopicPartition> partitions = IntStream.range(0, Tally.PARTITIONS)
                .mapToObj(index -> new TopicPartition(topic, index))
                .toList();
        try (Consumer<String, String> consumer =
                cluster.clients().consumer(Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", 10))) {
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<Placed> stored = new ArrayList<>();
            Await.until("the end of " + topic, () -> {
                consumer.poll(Duration.ofMillis(20)).forEach(record -> stored.add(Numbered.placed(record)));
                return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
            });
            return stored;
        }
    }

    void keepLogs(Path folder) throws IOException {
        job.keepLogs(folder);
    }

    @Override
    public void close() {
        stopping = true;
        job.close();
    }
}
