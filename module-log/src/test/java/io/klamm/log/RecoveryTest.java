package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.disk.SystemDisk;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.FaultyDisk;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import io.klamm.seeds.Seeds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryTest {
    private static final int BATCH_BYTES = 178;

    @TempDir
    private Path root;

    /** Leaves ten batches in two segments of a killed broker, of which the first seven are flushed. */
    private Path crash() throws IOException {
        try (TestStore store = new TestStore(root.resolve("live"))) {
            PartitionLog log = store.open("segment.bytes=" + 5 * BATCH_BYTES, "flush.ms=0");
            store.fill(log, 7);
            log.flushIfOverdue();

            store.dirs.all().get(0).checkpoint();
            store.fill(log, 3);
            store.fill(store.open(TestStore.partition(1)), 1);
            store.disk.copyRemains(root.resolve("dead"), false, new Random(1));
        }
        return root.resolve("dead/a/events-0/00000000000000000005.log");
    }

    private static void overwrite(Path file, int position, byte[] bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.wrap(bytes), position);
        }
    }

    @ParameterizedTest
    @CsvSource({"half a batch,9", "wrong checksum,8", "zeros,10", "garbage,10"})
    void aTornTailIsCut(String fault, int survivors) throws IOException {
        Path segment = crash();
        switch (fault) {
            case "half a batch" ->
                Files.write(segment, Arrays.copyOf(Files.readAllBytes(segment), 5 * BATCH_BYTES - 90));
            case "wrong checksum" -> overwrite(segment, 4 * BATCH_BYTES - 9, new byte[] {1});
            case "zeros" -> overwrite(segment, 5 * BATCH_BYTES, new byte[4_096]);
            default -> overwrite(segment, 5 * BATCH_BYTES, "garbage".repeat(40).getBytes(UTF_8));
        }

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            PartitionLog log = store.open();
            assertThat(segment).hasSize((survivors - 5L) * BATCH_BYTES);
            store.fill(log, 1);
            assertThat(Seen.allIn(log))
                    .extracting(Seen::offset)
                    .isEqualTo(LongStream.rangeClosed(0, survivors).boxed().toList());
        }
    }

    @Test
    void damageInFlushedDataIsKeptAndStopsOnlyItsPartition() throws IOException {
        Path segment = crash();
        overwrite(segment, BATCH_BYTES, new byte[20]);
        byte[] damaged = Files.readAllBytes(segment);

        for (int start = 0; start < 2; start++) {
            try (TestStore store = new TestStore(root.resolve("dead"))) {
                assertThat(store.open(TestStore.EVENTS).isOnline()).isFalse();
                assertThat(Seen.allIn(store.open(TestStore.partition(1)))).hasSize(1);
            }
            assertThat(segment).hasBinaryContent(damaged);
        }
    }

    @Test
    void damageInAnOldSegmentFailsOnlyTheReadsThatMeetIt() throws IOException {
        overwrite(crash().resolveSibling("00000000000000000000.log"), 2 * BATCH_BYTES, new byte[20]);

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            PartitionLog log = store.open();
            assertThat(log.read(Reach.COMMITTED, 2, 1, true, Blocking.ALLOWED))
                    .isEqualTo(new ReadResult.Failed(Errors.KAFKA_STORAGE_ERROR));
            assertThat(Seen.fetch(log, 1, 1).records()).hasSize(1);
            assertThat(Seen.from(log, 3, 1)).hasSize(7);
        }
    }

    @Test
    void aChangedRecordInFlushedDataIsNeverServed() throws IOException {
        overwrite(crash().resolveSibling("00000000000000000000.log"), 3 * BATCH_BYTES - 9, new byte[] {1});

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            PartitionLog log = store.open();
            assertThat(Seen.fetch(log, 0, 10_000).records()).hasSize(2);
            assertThat(log.read(Reach.COMMITTED, 2, 10_000, true, Blocking.ALLOWED))
                    .isEqualTo(new ReadResult.Failed(Errors.KAFKA_STORAGE_ERROR));
            assertThat(Seen.from(log, 3, 10_000)).hasSize(7);
        }
    }

    @Test
    void aWrongBaseOffsetInFlushedDataIsDamage() throws IOException {
        Path segment = crash();
        overwrite(segment, BATCH_BYTES + 4, new byte[] {1});

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            assertThat(store.open(TestStore.EVENTS).isOnline()).isFalse();
            assertThat(segment).hasSize(5 * BATCH_BYTES);
        }
    }

    @Test
    void aWrongBaseOffsetInAnOldSegmentIsNeverServed() throws IOException {
        overwrite(crash().resolveSibling("00000000000000000000.log"), 2 * BATCH_BYTES + 5, new byte[] {1});

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            PartitionLog log = store.open();
            assertThat(Seen.fetch(log, 0, 10_000).records()).hasSize(2);
            assertThat(log.read(Reach.COMMITTED, 2, 10_000, true, Blocking.ALLOWED))
                    .isEqualTo(new ReadResult.Failed(Errors.KAFKA_STORAGE_ERROR));
        }
    }

    @Test
    void wholeBatchesBehindAFaultAreKeptAsideSinceTheCheckpointLags() throws IOException {
        overwrite(crash(), 4 * BATCH_BYTES - 9, new byte[] {1});

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            assertThat(store.files(".cut")).extracting(Files::size).containsExactly(2L * BATCH_BYTES);
        }
    }

    @Test
    void withoutACheckpointWhatIsCutIsKeptAside() throws IOException {
        Path first = crash().resolveSibling("00000000000000000000.log");
        overwrite(first, 3 * BATCH_BYTES - 9, new byte[] {1});
        Files.delete(root.resolve("dead/a/recovery-point-offset-checkpoint"));

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            assertThat(store.open().endOffset()).isEqualTo(2);
            assertThat(store.files(".cut")).extracting(Files::size).containsExactly(3L * BATCH_BYTES, 5L * BATCH_BYTES);
        }
    }

    @Test
    void missingIndexesAreRebuiltAsTheyWere() throws IOException {
        Map<Path, byte[]> indexes = new HashMap<>();
        try (TestStore store = new TestStore(root)) {
            store.fill(store.open("segment.bytes=1000"), 12);
            store.stop();
            for (Path index : store.files("index")) {
                indexes.put(index, Files.readAllBytes(index));
                Files.delete(index);
            }
        }

        new TestStore(root).close();

        assertThat(indexes)
                .hasSize(6)
                .allSatisfy((index, bytes) -> assertThat(index).isNotEmptyFile().hasBinaryContent(bytes));
    }

    @Test
    void kafkasZeroFilledIndexesAreTrimmed() throws IOException {
        Path segment = crash();
        overwrite(segment.resolveSibling("00000000000000000005.index"), 10_485_759, new byte[1]);
        overwrite(segment.resolveSibling("00000000000000000005.timeindex"), 10_485_755, new byte[1]);

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            assertThat(store.open().firstAtOrAfter(TestStore.NOW_MS + 8).offset())
                    .isEqualTo(8);
            assertThat(store.files("5.index")).extracting(Files::size).containsExactly(4L * 8);
        }
    }

    @Test
    void aNewLogDoesNotInheritTheCheckpointsOfADeletedNamesake() throws IOException {
        try (TestStore store = new TestStore(root.resolve("live"))) {
            PartitionLog old = store.open();
            store.fill(old, 5);
            old.advanceStartOffset(4);
            store.store.delete(TestStore.EVENTS.topicPartition());
            TestStore.append(store.open(), Batches.of(record(1, "new", "v")));
            store.disk.copyRemains(root.resolve("dead"), false, new Random(1));
        }

        try (TestStore store = new TestStore(root.resolve("dead"))) {
            assertThat(Seen.allIn(store.open())).containsExactly(new Seen(0, 1, "new", "v"));
        }
    }

    @Test
    void noMutationOfAnyFileBreaksTheStartOrMisleadsASearch() throws IOException {
        crash();
        Seeds.forEach(150, random -> {
            Path copy = Files.createTempDirectory(root, "mutated");
            new FaultyDisk(root.resolve("dead")).copyRemains(copy, false, random);
            try (Stream<Path> files = Files.walk(copy)) {
                Path victim = Seeds.pick(
                        random, files.filter(Files::isRegularFile).sorted().toList());
                Files.write(victim, Seeds.mutate(random, Files.readAllBytes(victim)));
            }
            try (TestStore store = new TestStore(copy)) {
                Log log = store.open(TestStore.EVENTS);
                FoundOffset found = log.firstAtOrAfter(TestStore.NOW_MS + 9);
                assertThat(found.timestamp()).isIn(-1L, TestStore.NOW_MS + 9);
                assertThat(store.dirs.all().get(0).health().isOnline()).isTrue();
            }
            new SystemDisk().deleteFolder(copy);
        });
    }
}
