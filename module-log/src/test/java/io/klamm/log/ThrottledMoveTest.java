package io.klamm.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.core.quota.Pace;
import io.klamm.log.dirs.LogDir;
import io.klamm.log.disk.Disk;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import io.klamm.seeds.Seeds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A throttled move gives up its thread and its log between stints, so the log may change under it. */
class ThrottledMoveTest {
    @TempDir
    Path root;

    /** Lets a number of runs pass, and then none. */
    private static final class Turns implements Pace {
        private final AtomicInteger left = new AtomicInteger();
        private final Semaphore refusals = new Semaphore(0);

        @Override
        public boolean limits() {
            return true;
        }

        @Override
        public long waitMs(long pendingBytes) {
            if (left.get() > 0) {
                return 0;
            }
            refusals.release();
            return 1_000;
        }

        @Override
        public void spend(long bytes, boolean inSync) {
            left.updateAndGet(turns -> Math.max(0, turns - 1));
        }
    }

    @Test
    void retentionAndTruncationGoOnAndTheCopyFollowsThem() {
        Seeds.forEach(12, random -> {
            Path folder = Files.createTempDirectory(root, "run");
            List<Seen> expected;
            try (TestStore store = new TestStore(folder, TestStore.NOW_MS, "a", "b")) {
                Turns turns = new Turns();
                store.pace = turns;
                PartitionLog log = store.open("segment.bytes=400", "retention.bytes=1500");
                store.fill(log, 20);
                turns.left.set(1 + random.nextInt(8));
                store.store.move(log.partition(), store.dirs.all().get(1));
                turns.refusals.acquire();

                // The stint that was refused may hold the log for a moment longer.
                while (log.startOffset() == 0) {
                    log.enforceRetention();
                }
                log.follow(1);
                long cut = log.startOffset() + random.nextInt(6);
                assertThat(random.nextInt(4) == 0 ? log.restartAt(cut, 1) : log.truncateTo(cut, 1))
                        .isEqualTo(Errors.NONE);
                log.lead(2);
                for (int i = 0; i < 7; i++) {
                    log.append(
                            Batches.of(Batches.record(TestStore.NOW_MS, "new" + i, "w".repeat(100))),
                            AppendOrigin.CLIENT,
                            2,
                            Blocking.ALLOWED);
                }
                log.advanceHighWatermark(log.endOffset());
                expected = Seen.allIn(log);
                List<Path> segments =
                        store.files(".log").stream().map(Path::getFileName).toList();
                assertThat(log.dir()).endsWith("a");

                turns.left.set(Integer.MAX_VALUE);
                while (!store.store.moves().underway().isEmpty()) {
                    store.clock.advance(Duration.ofMillis(1));
                }

                assertThat(Disk.list(folder.resolve("b/events-0")))
                        .map(Path::getFileName)
                        .filteredOn(name -> name.toString().endsWith(".log"))
                        .isEqualTo(segments);
                assertThat(Seen.allIn(log)).isEqualTo(expected);
            }
            try (TestStore store = new TestStore(folder, TestStore.NOW_MS, "a", "b")) {
                assertThat(Seen.allIn(store.store.open(TestStore.EVENTS, store.topic())))
                        .isEqualTo(expected);
            }
        });
    }

    @Test
    void pausedMovesHoldNoThreadAndEndAtOnceWhenCancelled() throws Exception {
        try (TestStore store = new TestStore(root, TestStore.NOW_MS, "a", "b")) {
            Turns turns = new Turns();
            store.pace = turns;
            List<Log> logs = IntStream.range(0, 8)
                    .mapToObj(index -> store.open(TestStore.partition(index)))
                    .toList();
            List<LogDir> homes = logs.stream()
                    .map(log -> store.dirs.all().get(log.dir().endsWith("a") ? 0 : 1))
                    .toList();
            for (int index = 0; index < logs.size(); index++) {
                store.fill(logs.get(index), 1);
                store.store.move(
                        TestStore.partition(index).topicPartition(),
                        store.dirs.all().get(1 - store.dirs.all().indexOf(homes.get(index))));
            }
            assertThat(turns.refusals.tryAcquire(logs.size(), 1, TimeUnit.MINUTES))
                    .as("more moves have run than there are threads")
                    .isTrue();

            for (int index = 0; index < logs.size(); index++) {
                store.store.move(TestStore.partition(index).topicPartition(), homes.get(index));
            }

            store.awaitMoves();
            assertThat(logs)
                    .map(Log::dir)
                    .isEqualTo(
                            homes.stream().map(home -> home.path().toString()).toList());
        }
    }
}
