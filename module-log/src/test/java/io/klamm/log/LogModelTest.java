package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.batch.Batch;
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
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares a log with a list of records, over random appends, rolls, truncations, cleanings, crashes and power losses. */
class LogModelTest {
    private static final int STEPS = 120;

    @Test
    void aLogShowsWhatItsModelHolds(@TempDir Path folder) {
        Seeds.forEach(60, random -> {
            Path root = Files.createTempDirectory(folder, "run");
            try (Run run = new Run(root, random)) {
                for (int step = 0; step < STEPS; step++) {
                    run.step();
                }
            }
            new SystemDisk().deleteFolder(root);
        });
    }

    private static final class Run implements AutoCloseable {
        private final Path root;
        private final Random random;
        private final boolean compacts;
        private final String[] settings;

        /** Every record that was appended and not cut, each at its offset. */
        private final List<Seen> model = new ArrayList<>();

        /** The batches of one idempotent producer, by their base offsets. */
        private final NavigableMap<Long, ByteBuffer> idempotent = new TreeMap<>();

        private TestStore store;
        private PartitionLog log;
        private int lives;
        private long producerId;
        private long committed;
        private long deletedBelow;

        Run(Path root, Random random) throws IOException {
            this.root = root;
            this.random = random;
            compacts = random.nextBoolean();
            settings = new String[] {
                "cleanup.policy=" + (compacts ? Seeds.pick(random, List.of("compact", "compact,delete")) : "delete"),
                "segment.bytes=" + (600 + random.nextInt(3_000)),
                "index.interval.bytes=" + random.nextInt(300),
                "preallocate=" + (random.nextInt(4) == 0),
                "retention.bytes=" + Seeds.pick(random, List.of(-1, 4_000)),
                "flush.ms=0",
                "min.cleanable.dirty.ratio=0.01",
                "delete.retention.ms=5000",
                "file.delete.delay.ms=2000"
            };
            start(root.resolve("0"), TestStore.NOW_MS);
        }

        void step() throws IOException {
            Path remains = root.resolve(Integer.toString(lives + 1));
            boolean crashes = random.nextInt(10) == 0;
            boolean powerLoss = random.nextBoolean();
            List<Seen> before = List.copyOf(model);
            long flushed = log.marks().recoveryPoint();
            long deletedBefore = deletedBelow;
            store.disk.after(
                    crashes ? random.nextInt(1 + random.nextInt(40)) : -1,
                    () -> store.disk.copyRemains(remains, powerLoss, random));
            act();
            store.disk.after(-1, () -> {});
            if (crashes) {
                if (!Files.exists(remains)) {
                    store.disk.copyRemains(remains, powerLoss, random);
                }
                long sure = Math.min(model.size(), powerLoss ? flushed : before.size());
                model.addAll(before.subList(Math.min(model.size(), before.size()), before.size()));
                deletedBelow = deletedBefore;
                recover(remains, sure);
            } else if (random.nextInt(25) == 0) {
                restartWithGarbledIndexes();
            }
            check();
        }

        private void act() {
            switch (random.nextInt(16)) {
                case 0 -> log.flushIfOverdue();
                case 1 -> store.clock.advance(Duration.ofMillis(random.nextInt(4_000)));
                case 2 -> log.enforceRetention();
                case 3, 4 -> store.compact(log, Seeds.pick(random, List.of(100L, 100_000L)), random.nextInt(20));
                case 5 -> truncate();
                case 6 -> deleteRecords();
                case 7 -> log.snapshotIfFlushed();
                case 8 -> log.restIfIdle();
                default -> append();
            }
        }

        private void append() {
            List<SimpleRecord> records = new ArrayList<>();
            long baseOffset = model.size();
            for (int count = 1 + random.nextInt(4); count > 0; count--) {
                String value = random.nextInt(5) == 0 ? null : Long.toString(random.nextLong());
                Seen seen = new Seen(
                        model.size(), store.clock.wallMs() + random.nextInt(2_000), "key" + random.nextInt(12), value);
                model.add(seen);
                records.add(record(seen.timestamp(), seen.key(), seen.value()));
            }
            SimpleRecord[] array = records.toArray(SimpleRecord[]::new);
            ByteBuffer batch = Batches.of(Seeds.pick(random, List.of(CompressionType.values())), array);
            if (random.nextInt(3) == 0) {
                int sequence = idempotent.values().stream()
                        .mapToInt(sent -> sent.getInt(Batch.RECORD_COUNT))
                        .sum();
                batch = Batches.idempotent(producerId, 0, sequence, array);
                idempotent.put(baseOffset, ByteBuffer.wrap(Batches.bytesOf(batch)));
            }
            assertThat(log.append(batch, AppendOrigin.CLIENT, lives, Blocking.ALLOWED))
                    .isEqualTo(new AppendResult.Stored(baseOffset, model.size(), -1));
            if (random.nextInt(3) > 0) {
                committed = model.size();
                log.advanceHighWatermark(committed);
            }
        }

        private void truncate() {
            long offset = committed + random.nextInt((int) (model.size() - committed + 1));
            log.follow(0);
            assertThat(log.truncateTo(offset, 0)).isEqualTo(Errors.NONE);
            assertThat(log.endOffset()).isBetween(Math.max(committed, offset - 3), offset);
            model.subList((int) log.endOffset(), model.size()).clear();
            log.lead(lives);
        }

        private void deleteRecords() {
            long offset = Math.min(committed, log.startOffset() + random.nextInt(10));
            assertThat(log.advanceStartOffset(offset)).isEqualTo(Errors.NONE);
            deletedBelow = Math.max(deletedBelow, offset);
        }

        private void recover(Path remains, long sure) throws IOException {
            long startBefore = log.startOffset();
            close();
            lives++;
            start(remains, store.clock.wallMs());
            if (log.startOffset() > sure) {
                // Batches may be lost below a start that was not, so the producer's next sequence is unknown.
                producerId++;
                idempotent.clear();
            }
            assertThat(log.startOffset()).isLessThanOrEqualTo(startBefore);
            assertThat(log.endOffset()).isBetween(sure, (long) model.size());
            model.subList((int) log.endOffset(), model.size()).clear();
            committed = model.size();
            log.advanceHighWatermark(committed);
        }

        private void restartWithGarbledIndexes() throws IOException {
            close();
            for (Path index : store.files("index")) {
                if (random.nextInt(3) == 0) {
                    Files.write(index, Seeds.mutate(random, Files.readAllBytes(index)));
                } else if (random.nextInt(10) == 0) {
                    Files.delete(index);
                }
            }
            start(root.resolve(Integer.toString(lives)), store.clock.wallMs());
        }

        private void start(Path folder, long wallMs) throws IOException {
            store = new TestStore(folder, wallMs, "a");
            log = (PartitionLog) store.store.open(TestStore.EVENTS, store.topic(settings));
            log.lead(lives);
        }

        private void check() throws IOException {
            idempotent.tailMap((long) model.size(), true).clear();
            assertThat(log.endOffset()).isEqualTo(model.size());
            assertThat(log.highWatermark()).isEqualTo(committed);
            assertThat(log.startOffset()).isBetween(deletedBelow, committed);
            List<Seen> expected = model.subList((int) log.startOffset(), (int) committed);
            List<Seen> seen = Seen.from(log, log.startOffset(), 1 + random.nextInt(1_500));
            if (compacts) {
                assertThat(seen).allMatch(each -> each.equals(model.get((int) each.offset())));
                assertThat(latestValues(seen)).isEqualTo(latestValues(expected));
            } else {
                assertThat(seen).isEqualTo(expected);
            }
            checkSearches(seen);
            checkRetry();
        }

        private void checkSearches(List<Seen> seen) {
            long time = seen.isEmpty() ? 0 : Seeds.pick(random, seen).timestamp() + random.nextInt(3) - 1;
            assertThat(log.firstAtOrAfter(time).offset()).isEqualTo(firstAtOrAfter(seen, time));
            long largest = seen.stream().mapToLong(Seen::timestamp).max().orElse(0);
            assertThat(log.largestTimestamp().offset()).isEqualTo(firstAtOrAfter(seen, largest));
        }

        private void checkRetry() {
            Map.Entry<Long, ByteBuffer> last = idempotent.lastEntry();
            if (last != null && last.getKey() >= log.startOffset()) {
                AppendResult result =
                        log.append(last.getValue().duplicate(), AppendOrigin.CLIENT, lives, Blocking.ALLOWED);
                assertThat(result)
                        .isInstanceOfSatisfying(
                                AppendResult.Stored.class,
                                stored -> assertThat(stored.baseOffset()).isEqualTo(last.getKey()));
            }
        }

        private static long firstAtOrAfter(List<Seen> seen, long time) {
            return seen.stream()
                    .filter(each -> each.timestamp() >= time)
                    .mapToLong(Seen::offset)
                    .findFirst()
                    .orElse(-1);
        }

        private static Map<String, String> latestValues(List<Seen> records) {
            Map<String, String> latest = new TreeMap<>();
            records.forEach(each -> latest.compute(each.key(), (key, old) -> each.value()));
            return latest;
        }

        @Override
        public void close() {
            store.stop();
            assertThat(store.disk.openChannels()).isZero();
        }
    }
}
