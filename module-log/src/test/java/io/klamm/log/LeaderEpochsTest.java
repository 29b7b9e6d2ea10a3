package io.klamm.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import io.klamm.seeds.Seeds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaderEpochsTest {
    @Test
    void eachRecordKeepsItsEpochWheneverTheFileWasLastWritten(@TempDir Path root) {
        int[] runs = {0};
        Seeds.forEach(40, random -> {
            Path data = root.resolve("data" + runs[0]);
            Path remains = root.resolve("remains" + runs[0]++);
            List<Integer> epochs = new ArrayList<>();
            try (TestStore store = new TestStore(data)) {
                PartitionLog log = store.open("segment.bytes=400", "flush.ms=0");
                int epoch = 0;
                for (int step = random.nextInt(40); step > 0; step--) {
                    switch (random.nextInt(8)) {
                        case 0, 1 -> log.lead(++epoch);
                        case 2 -> log.writeOutIndex();
                        case 3 -> flush(store, log, random.nextInt(3) == 0);
                        default -> {
                            AppendResult result = log.append(
                                    Batches.of(Batches.record(5, "k", "v")),
                                    AppendOrigin.CLIENT,
                                    epoch,
                                    Blocking.ALLOWED);
                            assertThat(result).isInstanceOf(AppendResult.Stored.class);
                            epochs.add(epoch);
                        }
                    }
                }
                store.disk.copyRemains(remains, random.nextBoolean(), random);
            }
            try (TestStore store = new TestStore(remains)) {
                Log log = store.store.open(TestStore.EVENTS, store.topic());
                assertThat(LongStream.range(0, log.endOffset())
                                .mapToObj(log::leaderEpochAt)
                                .toList())
                        .isEqualTo(epochs.subList(0, (int) log.endOffset()));
            }
        });
    }

    @Test
    void aPowerLossDoesNotGarbleTheFileOfACompactedLog(@TempDir Path root) {
        int[] runs = {0};
        Seeds.forEach(20, random -> {
            Path data = root.resolve("data" + runs[0]);
            Path remains = root.resolve("remains" + runs[0]++);
            try (TestStore store = new TestStore(data)) {
                PartitionLog log = store.open("cleanup.policy=compact", "flush.ms=0");
                log.lead(7);
                log.append(Batches.of(Batches.record(5, "k", "v")), AppendOrigin.CLIENT, 7, Blocking.ALLOWED);
                flush(store, log, false);
                log.lead(8);
                log.writeOutIndex();
                store.disk.copyRemains(remains, true, random);

                assertThat(remains.resolve(data.relativize(store.folder())).resolve("leader-epoch-checkpoint"))
                        .content()
                        .isIn("0\n1\n7 0\n", "0\n2\n7 0\n8 1\n");
            }
        });
    }

    private static void flush(TestStore store, PartitionLog log, boolean withoutWrites) throws IOException {
        if (withoutWrites) {
            store.disk.refuseWrites(store.folder(), "Too many open files");
        }
        log.flushIfOverdue();
        store.disk.repair();
        store.dirs.all().get(0).checkpoint();
    }
}
