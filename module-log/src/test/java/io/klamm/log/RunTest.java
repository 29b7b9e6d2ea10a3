package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.batch.Batch;
import io.klamm.log.disk.Disk;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import io.klamm.seeds.Seeds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Batches that are appended together must end as they would one by one. */
class RunTest {
    private static final List<String> SETTINGS = List.of(
            "segment.bytes=1000000",
            "segment.bytes=2000",
            "segment.index.bytes=48",
            "segment.ms=50",
            "message.timestamp.type=LogAppendTime",
            "compression.type=lz4",
            "max.message.bytes=300");

    @Test
    void aRunAndTheRestEqualSingleAppends(@TempDir Path root) throws IOException {
        try (TestStore store = new TestStore(root)) {
            int[] partitions = {0};
            int[] longest = {0};
            Seeds.forEach(60, random -> {
                String setting = Seeds.pick(random, SETTINGS);
                PartitionLog single = (PartitionLog) store.open(TestStore.partition(partitions[0]++), setting);
                PartitionLog together = (PartitionLog) store.open(TestStore.partition(partitions[0]++), setting);
                int[] sequences = new int[2];
                for (int burst = 0; burst < 12; burst++) {
                    List<byte[]> sent = Stream.generate(() -> Batches.bytesOf(next(random, sequences)))
                            .limit(1 + random.nextInt(6))
                            .toList();
                    List<ByteBuffer> batches = sent.stream()
                            .map(bytes -> ByteBuffer.wrap(bytes.clone()))
                            .toList();

                    List<AppendResult> results = new ArrayList<>(together.appendRun(batches, AppendOrigin.CLIENT, 0));
                    longest[0] = Math.max(longest[0], results.size());
                    batches.subList(results.size(), batches.size())
                            .forEach(batch -> results.add(TestStore.append(together, batch)));

                    assertThat(results)
                            .isEqualTo(sent.stream()
                                    .map(bytes -> TestStore.append(single, ByteBuffer.wrap(bytes)))
                                    .toList());
                }
                assertThat(filesOf(together)).isEqualTo(filesOf(single));
            });
            assertThat(longest[0]).isGreaterThan(2);
        }
    }

    @Test
    void aRunThatCannotBeWrittenLeavesNoTraceAndCanBeSentAgain(@TempDir Path root) throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = store.open();
            List<ByteBuffer> batches = IntStream.range(0, 4)
                    .mapToObj(i -> Batches.idempotent(1, 0, i, record(5, "k", "v" + i)))
                    .toList();
            TestStore.append(log, batches.get(0));

            store.disk.refuseWrites(store.folder(), "Too many open files");
            assertThat(log.appendRun(batches.subList(1, 4), AppendOrigin.CLIENT, 0))
                    .isEmpty();
            store.disk.repair();
            assertThat(log.appendRun(batches.subList(1, 4), AppendOrigin.CLIENT, 1))
                    .as("under another leader epoch")
                    .isEmpty();

            assertThat(log.appendRun(batches.subList(1, 4), AppendOrigin.CLIENT, 0))
                    .extracting(AppendResult.Stored::baseOffset)
                    .containsExactly(1L, 2L, 3L);
            log.advanceHighWatermark(4);
            assertThat(Seen.allIn(log)).extracting(Seen::value).containsExactly("v0", "v1", "v2", "v3");
        }
    }

    /** Mostly the next batch of producer 0; else another's, a retry, a gap, a new epoch or damage. */
    private static ByteBuffer next(Random random, int[] sequences) {
        SimpleRecord[] records = Stream.generate(
                        () -> record(TestStore.NOW_MS + random.nextInt(60), "k", "v".repeat(random.nextInt(120))))
                .limit(1 + random.nextInt(3))
                .toArray(SimpleRecord[]::new);
        int producer = random.nextInt(8) == 0 ? 1 : 0;
        return switch (random.nextInt(30)) {
            case 0, 1 -> Batches.of(records);
            case 2 -> Batches.of(CompressionType.LZ4, records);
            case 3 -> Batches.idempotent(producer, 0, Math.max(0, sequences[producer] - records.length), records);
            case 4 -> Batches.idempotent(producer, 0, sequences[producer] + 1, records);
            case 5 -> Batches.idempotent(producer, 1, sequences[producer] + 1, records);
            case 6 ->
                Batches.idempotent(producer, 0, sequences[producer], records).putInt(Batch.CHECKSUM, 0);
            default -> {
                sequences[producer] += records.length;
                yield Batches.idempotent(producer, 0, sequences[producer] - records.length, records);
            }
        };
    }

    private static Map<String, ByteBuffer> filesOf(PartitionLog log) throws IOException {
        log.writeOutIndex();
        Map<String, ByteBuffer> files = new TreeMap<>();
        for (Path file : Disk.list(Path.of(log.dir(), log.partition().toString()))) {
            files.put(file.getFileName().toString(), ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        return files;
    }
}
