package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrencyTest {
    private static final int RECORDS = 6_000;

    @Test
    void readersSeeTheRightBytesWhileSegmentsAreRolledCleanedDeletedAndMoved(@TempDir Path root) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (TestStore store = new TestStore(root, TestStore.NOW_MS, "a", "b")) {
            PartitionLog log = store.open(
                    "cleanup.policy=compact,delete",
                    "segment.bytes=3000",
                    "retention.bytes=20000",
                    "retention.ms=-1",
                    "min.cleanable.dirty.ratio=0");
            Future<?> writer = threads.submit(() -> {
                for (long offset = 0; offset < RECORDS; offset++) {
                    assertThat(TestStore.append(
                                    log,
                                    Batches.of(
                                            record(TestStore.NOW_MS + offset, "key" + offset % 500, "value" + offset))))
                            .isEqualTo(new AppendResult.Stored(offset, offset + 1, -1));
                }
            });
            Future<?> chores = threads.submit(() -> {
                for (int round = 0; !writer.isDone(); round++) {
                    store.clock.advance(Duration.ofSeconds(1));
                    log.restIfIdle();
                    log.enforceRetention();
                    store.compact(log, 100_000);
                    if (round % 20 == 0) {
                        store.store.move(log.partition(), store.dirs.all().get(round / 20 % 2));
                    }
                }
            });
            Random random = new Random(1);
            while (!writer.isDone()) {
                readSomewhere(log, random);
            }
            writer.get();
            chores.get();

            store.awaitMoves();
            assertThat(Seen.allIn(log))
                    .endsWith(new Seen(RECORDS - 1, TestStore.NOW_MS + RECORDS - 1, "key499", "value5999"));
            store.stop();
            assertThat(store.disk.openChannels()).isZero();
        } finally {
            threads.shutdown();
        }
    }

    private static void readSomewhere(Log log, Random random) throws IOException {
        long offset = Math.max(0, log.highWatermark() - random.nextInt(400));
        ReadResult result = log.read(
                Reach.COMMITTED, offset, 500, true, random.nextBoolean() ? Blocking.ALLOWED : Blocking.FORBIDDEN);
        if (result instanceof ReadResult.Batches batches) {
            assertThat(Seen.drain(batches.slice()).records())
                    .allMatch(each ->
                            each.offset() >= offset && Utils.utf8(each.value()).equals("value" + each.offset()));
        } else if (result instanceof ReadResult.Failed failed) {
            assertThat(failed.error()).isEqualTo(Errors.OFFSET_OUT_OF_RANGE);
            assertThat(offset).isLessThan(log.startOffset());
        }
        assertThat(log.firstAtOrAfter(TestStore.NOW_MS + offset).error()).isEqualTo(Errors.NONE);
    }
}
