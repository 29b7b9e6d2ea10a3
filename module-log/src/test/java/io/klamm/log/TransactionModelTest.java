package io.klamm.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.core.api.TxnMarker;
import io.klamm.log.disk.SystemDisk;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import io.klamm.seeds.Seeds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares what a consumer of committed records sees with a model, over interleaved transactions, rolls, truncations,
 * cleanings, crashes and power losses. A follower's copy of the log must show the same.
 */
class TransactionModelTest {
    private static final int STEPS = 200;
    private static final int PRODUCERS = 4;

    /** One offset of the log: a record, or with {@code commit} a marker. */
    private record Entry(long producerId, int epoch, String key, String value, Boolean commit) {}

    @Test
    void onlyCommittedRecordsShow(@TempDir Path folder) {
        Seeds.forEach(15, random -> {
            Path root = Files.createTempDirectory(folder, "run");
            try (Run run = new Run(root, random)) {
                for (int step = 0; step < STEPS; step++) {
                    run.step();
                }
                run.checkFollower();
            }
            new SystemDisk().deleteFolder(root);
        });
    }

    @Test
    void moreAbortsThanMemoryHoldsAreReadFromTheFilesInPages(@TempDir Path folder) throws IOException {
        try (Run run = new Run(folder, new Random(1))) {
            run.write(0);
            for (int count = 0; count < 1_500; count++) {
                run.write(1);
                run.end(1, count % 100 == 0);
            }
            run.end(0, false);
            run.commit();
            run.log.writeOutIndex();
            run.check(run.log);
        }
    }

    @Test
    void aMarkerVoidsTheCoordinatorsWord(@TempDir Path folder) throws IOException {
        try (TestStore store = new TestStore(folder)) {
            Log log = store.open();
            AppendResult.Unverified held = (AppendResult.Unverified) append(log, 0, 0);
            assertThat(TestStore.errorOf(append(log, 0, 1)))
                    .as("a later batch cannot overtake it")
                    .isEqualTo(Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);

            log.appendMarker(new TxnMarker(7, (short) 0, false, 0, false), 0, Blocking.ALLOWED);
            held.confirm().run();

            assertThat(append(log, 0, 0)).isInstanceOf(AppendResult.Unverified.class);
        }
    }

    @Test
    void lateMarkersAndProducersAreFenced(@TempDir Path folder) throws IOException {
        try (TestStore store = new TestStore(folder)) {
            Log log = store.open();
            TxnMarker first = new TxnMarker(7, (short) 1, true, 5, true);
            log.appendMarker(first, 0, Blocking.ALLOWED);
            ((AppendResult.Unverified) append(log, 1, 0)).confirm().run();
            assertThat(append(log, 1, 0)).isInstanceOf(AppendResult.Stored.class);

            assertThat(TestStore.errorOf(log.appendMarker(first, 0, Blocking.ALLOWED)))
                    .isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
            assertThat(TestStore.errorOf(
                            log.appendMarker(new TxnMarker(7, (short) 2, true, 4, true), 0, Blocking.ALLOWED)))
                    .isEqualTo(Errors.TRANSACTION_COORDINATOR_FENCED);
            assertThat(TestStore.errorOf(append(log, 0, 0))).isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
            assertThat(TestStore.errorOf(
                            TestStore.append(log, Batches.idempotent(7, 1, 1, Batches.record(0, "k", "v")))))
                    .isEqualTo(Errors.INVALID_TXN_STATE);
        }
    }

    private static AppendResult append(Log log, int epoch, int sequence) {
        return log.append(
                batch(7, epoch, sequence, Batches.record(0, "k", "v")), AppendOrigin.CLIENT, 0, Blocking.ALLOWED);
    }

    private static ByteBuffer batch(long producerId, int epoch, int sequence, SimpleRecord record) {
        return MemoryRecords.withTransactionalRecords(Compression.NONE, producerId, (short) epoch, sequence, record)
                .buffer();
    }

    private static final class Run implements AutoCloseable {
        private final Path root;
        private final Random random;
        private final boolean compacts;
        private final String[] settings;
        private final List<Entry> model = new ArrayList<>();
        private TestStore store;
        private PartitionLog log;
        private int lives;
        private long committed;

        Run(Path root, Random random) throws IOException {
            this.root = root;
            this.random = random;
            compacts = random.nextBoolean();
            settings = new String[] {
                "cleanup.policy=" + (compacts ? "compact" : "delete"),
                "segment.bytes=" + (400 + random.nextInt(3_000)),
                "flush.ms=0",
                "min.cleanable.dirty.ratio=0.01",
                "delete.retention.ms=3000"
            };
            start(root.resolve("0"), TestStore.NOW_MS);
        }

        void step() throws IOException {
            Path remains = root.resolve(Integer.toString(lives + 1));
            boolean crashes = random.nextInt(20) == 0;
            boolean powerLoss = random.nextBoolean();
            List<Entry> before = List.copyOf(model);
            store.disk.after(
                    crashes ? random.nextInt(20) : -1, () -> store.disk.copyRemains(remains, powerLoss, random));
            act();
            store.disk.after(-1, () -> {});
            if (crashes) {
                if (!Files.exists(remains)) {
                    store.disk.copyRemains(remains, powerLoss, random);
                }
                model.addAll(before.subList(Math.min(model.size(), before.size()), before.size()));
                close();
                lives++;
                start(remains, store.clock.wallMs());
                model.subList((int) log.endOffset(), model.size()).clear();
                commit();
            }
            check(log);
        }

        private void act() {
            switch (random.nextInt(20)) {
                case 0 -> log.flushIfOverdue();
                case 1, 2 -> store.clock.advance(Duration.ofMillis(random.nextInt(4_000)));
                case 3, 4 -> store.compact(log, Seeds.pick(random, List.of(100L, 100_000L)), random.nextInt(20));
                case 5 -> truncate();
                case 6 -> log.snapshotIfFlushed();
                case 7 -> log.writeOutIndex();
                case 8, 9, 10, 11, 12 -> end(random.nextInt(PRODUCERS), random.nextBoolean());
                default -> write(random.nextInt(PRODUCERS));
            }
            if (random.nextInt(3) > 0) {
                commit();
            }
        }

        /** Each transaction has an epoch of its own. */
        private int epochOf(long producerId) {
            return (int) model.stream()
                    .filter(entry -> entry.producerId() == producerId && entry.commit() != null)
                    .count();
        }

        void write(long producerId) {
            int epoch = epochOf(producerId);
            int sequence = (int) model.stream()
                    .filter(entry ->
                            entry.producerId() == producerId && entry.epoch() == epoch && entry.commit() == null)
                    .count();
            Entry entry = new Entry(
                    producerId,
                    epoch,
                    "key" + random.nextInt(8),
                    random.nextInt(6) == 0 ? null : Long.toString(random.nextLong()),
                    null);
            ByteBuffer batch = batch(
                    producerId, epoch, sequence, Batches.record(store.clock.wallMs(), entry.key(), entry.value()));
            if (sequence == 0) {
                ((AppendResult.Unverified) log.append(batch, AppendOrigin.CLIENT, lives, Blocking.ALLOWED))
                        .confirm()
                        .run();
            }
            model.add(entry);
            assertThat(log.append(batch, AppendOrigin.CLIENT, lives, Blocking.ALLOWED))
                    .isEqualTo(new AppendResult.Stored(model.size() - 1, model.size(), -1));
        }

        void end(long producerId, boolean commit) {
            int epoch = epochOf(producerId) + 1;
            model.add(new Entry(producerId, epoch, null, null, commit));
            assertThat(log.appendMarker(
                            new TxnMarker(producerId, (short) epoch, commit, 0, true), lives, Blocking.ALLOWED))
                    .isInstanceOf(AppendResult.Stored.class);
        }

        void commit() {
            committed = model.size();
            log.advanceHighWatermark(committed);
        }

        private void truncate() {
            long offset = committed + random.nextInt((int) (model.size() - committed + 1));
            log.follow(0);
            assertThat(log.truncateTo(offset, 0)).isEqualTo(Errors.NONE);
            model.subList((int) offset, model.size()).clear();
            log.lead(lives);
        }

        private void start(Path folder, long wallMs) throws IOException {
            store = new TestStore(folder, wallMs, "a");
            log = (PartitionLog) store.store.open(TestStore.EVENTS, store.topic(settings));
            log.lead(lives);
        }

        void checkFollower() throws IOException {
            Log copy = store.store.open(TestStore.partition(1), store.topic(settings));
            copy.follow(lives);
            while (log.read(Reach.ALL, copy.endOffset(), 1 + random.nextInt(2_000), true, Blocking.ALLOWED)
                    instanceof ReadResult.Batches batches) {
                assertThat(copy.copy(Seen.drain(batches.slice()).buffer(), committed, lives))
                        .isEqualTo(Errors.NONE);
            }
            check(copy);
        }

        /** Where the transaction of the record at {@code offset} ends, or else the log does. */
        private int markerOf(int offset) {
            int marker = offset;
            while (marker < model.size()
                    && (model.get(marker).commit() == null
                            || model.get(marker).producerId()
                                    != model.get(offset).producerId())) {
                marker++;
            }
            return marker;
        }

        void check(Log replica) throws IOException {
            IntFunction<Integer> undecidedFrom = end -> IntStream.range(0, (int) committed)
                    .filter(offset -> model.get(offset).commit() == null && markerOf(offset) >= end)
                    .findFirst()
                    .orElse((int) committed);
            // A marker that is not committed holds its transaction back, unless the log was recovered since.
            assertThat(replica.stableOffset())
                    .isBetween((long) undecidedFrom.apply((int) committed), (long) undecidedFrom.apply(model.size()));
            List<Long> expected = IntStream.range(0, (int) replica.stableOffset())
                    .filter(offset -> model.get(offset).commit() == null
                            && model.get(markerOf(offset)).commit())
                    .mapToObj(offset -> (long) offset)
                    .toList();
            long from = compacts ? 0 : random.nextInt((int) committed + 1);
            List<Long> seen = readCommitted(replica, from);
            if (compacts) {
                assertThat(seen).isSubsetOf(expected);
                assertThat(latestValues(seen)).isEqualTo(latestValues(expected));
            } else {
                assertThat(seen)
                        .isEqualTo(expected.stream()
                                .filter(offset -> offset >= from)
                                .toList());
            }
        }

        /** Filters as the Java consumer does: a producer counts as aborted from a listed offset until its abort marker. */
        private List<Long> readCommitted(Log replica, long from) throws IOException {
            List<Long> seen = new ArrayList<>();
            for (long offset = from; offset < replica.stableOffset(); ) {
                int maxBytes = 1 + random.nextInt(1_500);
                ReadResult result = replica.read(Reach.STABLE, offset, maxBytes, true, Blocking.FORBIDDEN);
                if (result instanceof ReadResult.WouldBlock) {
                    result = replica.read(Reach.STABLE, offset, maxBytes, true, Blocking.ALLOWED);
                }
                if (!(result instanceof ReadResult.Batches batches)) {
                    break;
                }
                Queue<Abort> listed = new PriorityQueue<>(Comparator.comparingLong(Abort::firstOffset));
                listed.addAll(batches.aborted());
                Set<Long> aborted = new HashSet<>();
                for (RecordBatch batch : Seen.drain(batches.slice()).batches()) {
                    while (!listed.isEmpty() && listed.element().firstOffset() <= batch.lastOffset()) {
                        aborted.add(listed.remove().producerId());
                    }
                    if (!batch.isControlBatch() && !aborted.contains(batch.producerId())) {
                        batch.forEach(record -> seen.add(record.offset()));
                    } else if (batch.isControlBatch()
                            && ControlRecordType.parse(batch.iterator().next().key()) == ControlRecordType.ABORT) {
                        aborted.remove(batch.producerId());
                    }
                    offset = batch.nextOffset();
                }
            }
            return seen;
        }

        private Map<String, String> latestValues(List<Long> offsets) {
            Map<String, String> latest = new TreeMap<>();
            offsets.stream()
                    .map(offset -> model.get(offset.intValue()))
                    .forEach(entry -> latest.compute(entry.key(), (key, old) -> entry.value()));
            return latest;
        }

        @Override
        public void close() {
            store.stop();
            assertThat(store.disk.openChannels()).isZero();
        }
    }
}
