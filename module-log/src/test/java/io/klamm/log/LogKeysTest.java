package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static io.klamm.log.fixture.TestStore.NOW_MS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of the broker's keys for logs, by what it does to a topic that has no settings of its own. */
class LogKeysTest {
    private static final String COMPACTED = "log.cleanup.policy=compact log.segment.bytes=100 ";

    @TempDir
    private Path root;

    private TestStore store;
    private PartitionLog log;

    private void start(String settings) throws IOException {
        store = new TestStore(
                root,
                NOW_MS,
                Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(settings),
                "a");
        log = store.open();
    }

    @AfterEach
    void stop() {
        store.stop();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                                                  0
            log.retention.hours=1,                               9
            log.retention.hours=2,                               0
            log.retention.minutes=89,                            9
            log.retention.minutes=91 log.retention.hours=1,      0
            log.retention.ms=5399000 log.retention.minutes=91,   9
            log.retention.ms=-1 log.retention.minutes=1,         0
            log.retention.bytes=700 log.segment.bytes=356,       4
            log.retention.hours=1 log.cleanup.policy=compact,    0
            """)
    void retentionAfterNinetyMinutes(String settings, long startOffset) throws IOException {
        start(settings);
        store.fill(log, 9);
        store.clock.advance(Duration.ofMinutes(90));

        log.enforceRetention();

        assertThat(log.startOffset()).isEqualTo(startOffset);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                                      1
            log.roll.hours=1,                        2
            log.roll.hours=2,                        1
            log.roll.ms=5000000 log.roll.hours=2,    2
            log.segment.bytes=400,                   4
            log.index.size.max.bytes=48,             2
            """)
    void segmentsAfterWritesNinetyMinutesApart(String settings, int segments) throws IOException {
        start(settings);
        store.fill(log, 6);
        store.clock.advance(Duration.ofMinutes(90));

        store.fill(log, 1);

        assertThat(store.files(".log")).hasSize(segments);
    }

    /** With the whole period as jitter, a segment outlives nine tenths of it with a chance of one in ten. */
    @ParameterizedTest
    @CsvSource({"'',false", "log.roll.jitter.hours=10,true", "log.roll.jitter.ms=36000000,true"})
    void jitterRollsSegmentsEarly(String settings, boolean early) throws IOException {
        start("log.roll.hours=10 " + settings);
        List<Log> logs = IntStream.rangeClosed(1, 15)
                .mapToObj(index -> store.open(TestStore.partition(index)))
                .toList();
        logs.forEach(each -> store.fill(each, 1));
        store.clock.advance(Duration.ofHours(9));

        logs.forEach(each -> store.fill(each, 1));

        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.anyMatch(file -> file.endsWith("00000000000000000001.log")))
                    .isEqualTo(early);
        }
    }

    @ParameterizedTest
    @CsvSource({"false,178", "true,5000"})
    void aPreallocatedSegmentHasItsFullSize(boolean preallocate, long sizeBytes) throws IOException {
        start("log.segment.bytes=5000 log.preallocate=" + preallocate);

        store.fill(log, 1);

        assertThat(store.files(".log").get(0)).hasSize(sizeBytes);
    }

    @ParameterizedTest
    @CsvSource({"100,9", "500,3", "5000,0"})
    void theIndexHasAnEntryForEachInterval(int intervalBytes, int entries) throws IOException {
        start("log.index.interval.bytes=" + intervalBytes);

        store.fill(log, 10);
        store.stop();

        assertThat(store.files(".index").get(0)).hasSize(8L * entries);
    }

    @ParameterizedTest
    @CsvSource({"1000,NONE", "1001,INVALID_TIMESTAMP", "-1000,NONE", "-1001,INVALID_TIMESTAMP"})
    void aRecordsTimeIsNearTheBrokers(long aheadMs, Errors expected) throws IOException {
        start("log.message.timestamp.difference.max.ms=1000");

        assertThat(TestStore.errorOf(TestStore.append(log, Batches.of(record(NOW_MS + aheadMs, "k", "v")))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                                                              0
            log.flush.interval.messages=3,                                   3
            log.flush.interval.ms=2000,                                      4
            log.flush.interval.ms=9000,                                      0
            log.flush.interval.ms=2000 log.flush.scheduler.interval.ms=9000, 0
            log.flush.scheduler.interval.ms=2000,                            4
            """)
    void flushedAfterFiveSeconds(String settings, long recoveryPoint) throws IOException {
        start(settings);
        store.startChores();
        store.fill(log, 4);

        store.clock.advance(Duration.ofSeconds(5));

        assertThat(log.marks().recoveryPoint()).isEqualTo(recoveryPoint);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            log.flush.offset.checkpoint.interval.ms,       recovery-point-offset-checkpoint
            replica.high.watermark.checkpoint.interval.ms, replication-offset-checkpoint
            """)
    void aCheckpointIsWrittenAtItsInterval(String key, String name) throws IOException {
        start(key + "=7000 log.flush.interval.messages=1");
        store.startChores();
        store.clock.advance(Duration.ofSeconds(1));
        store.fill(log, 6);
        String line = "events 0 6";
        Path file = store.folder().resolveSibling(name);

        store.clock.advance(Duration.ofMillis(5_999));
        assertThat(Files.exists(file) ? Files.readAllLines(file) : List.<String>of())
                .doesNotContain(line);

        store.clock.advance(Duration.ofMillis(1));
        assertThat(Files.readAllLines(file)).contains(line);
    }

    /** At the default, it would be saved half a second after the change. */
    @Test
    void aStartThatRetentionHasRaisedIsSavedAtItsInterval() throws IOException {
        start("log.flush.start.offset.checkpoint.interval.ms=200 log.retention.bytes=700 log.segment.bytes=356");
        store.startChores();
        store.clock.advance(Duration.ofSeconds(1));
        store.fill(log, 9);
        log.enforceRetention();
        Path file = store.folder().resolveSibling("log-start-offset-checkpoint");

        store.clock.advance(Duration.ofMillis(199));
        assertThat(Files.readAllLines(file)).doesNotContain("events 0 4");
        store.clock.advance(Duration.ofMillis(1));
        assertThat(Files.readAllLines(file)).contains("events 0 4");
    }

    @ParameterizedTest
    @CsvSource({"'',1", "num.recovery.threads.per.data.dir=3,3"})
    void logsAreClosedAndRecoveredOnThatManyThreads(String settings, int threads) throws IOException {
        start(settings);
        IntStream.range(0, 5).forEach(index -> store.fill(store.open(TestStore.partition(index)), 1));

        store.stop();
        assertThat(store.disk.users())
                .filteredOn(name -> name.startsWith("klamm-close"))
                .hasSize(threads);
        start(settings);
        assertThat(store.disk.users())
                .filteredOn(name -> name.startsWith("klamm-recovery"))
                .hasSize(threads);
    }

    @ParameterizedTest
    @CsvSource({",2", "1,1", "3,3"})
    void replicasMoveBetweenTwoDirsOnThatManyThreads(String setting, int threads) throws IOException {
        store = new TestStore(
                root,
                NOW_MS,
                setting == null ? Map.of() : Map.of("num.replica.alter.log.dirs.threads", setting),
                "a",
                "b");
        for (int index = 0; index < 4; index++) {
            Log moving = store.open(TestStore.partition(index));
            store.fill(moving, 1);
            store.store.move(
                    TestStore.partition(index).topicPartition(),
                    store.dirs.all().get(moving.dir().endsWith("a") ? 1 : 0));
        }

        store.awaitMoves();

        assertThat(store.disk.users())
                .filteredOn(name -> name.startsWith("klamm-move"))
                .hasSize(threads);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                                                                  1 2 3
            log.cleaner.min.compaction.lag.ms=60000,                             0 1 2 3
            log.cleaner.max.compaction.lag.ms=5000,                              2 3
            log.cleaner.max.compaction.lag.ms=5000 log.cleaner.delete.retention.ms=5000, 3
            """)
    void whatCompactionLeavesAfterTwentySeconds(String settings, String offsets) throws IOException {
        start(COMPACTED + settings);
        write("a", "1");
        write("b", "1");
        write("a", null);
        write("b", "2");

        for (int pass = 0; pass < 2; pass++) {
            store.clock.advance(Duration.ofSeconds(10));
            store.compact(log, 1 << 20);
        }

        assertThat(Seen.allIn(log).stream().map(seen -> "" + seen.offset()).collect(joining(" ")))
                .isEqualTo(offsets);
    }

    @ParameterizedTest
    @ValueSource(strings = {"log.cleaner.enable=false", "log.cleaner.threads=0"})
    void withoutACleanerNothingIsCompacted(String settings) throws IOException {
        start(COMPACTED + settings);
        store.startChores();
        write("a", "1");
        write("a", "2");
        write("a", "3");

        store.clock.advance(Duration.ofMinutes(1));

        assertThat(store.compact(log, 1 << 20)).as("passes that were still due").isPositive();
    }

    /** Each has more keys than its map holds, or a batch that is larger than its buffer. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "log.cleaner.dedupe.buffer.size=1048576 log.cleaner.io.buffer.load.factor=0.001",
                "log.cleaner.threads=2 log.cleaner.io.buffer.size=1024"
            })
    @Timeout(90)
    void aCleanerWithLittleMemoryStillFinishes(String settings) throws IOException {
        start("log.cleanup.policy=compact log.segment.bytes=30000 " + settings);
        store.startChores();
        for (int copy = 0; copy < 3; copy++) {
            TestStore.append(
                    log,
                    Batches.of(IntStream.range(0, 500)
                            .mapToObj(key -> record(NOW_MS, "key" + key, "v".repeat(30)))
                            .toArray(SimpleRecord[]::new)));
        }

        advanceUntilCompacted(1_000);

        assertThat(Seen.allIn(log)).map(Seen::offset).hasSize(1_000).startsWith(500L);
    }

    @Test
    @Timeout(90)
    void aCleanerAtItsRateWaitsForTimeToPass() throws IOException {
        start("log.cleanup.policy=compact log.segment.bytes=30000 log.cleaner.io.max.bytes.per.second=100");
        store.startChores();
        for (int copy = 0; copy < 3; copy++) {
            write("a", "v".repeat(20_000));
        }
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        store.clock.advance(Duration.ofSeconds(15));
        Thread cleaner = Sets.difference(Thread.getAllStackTraces().keySet(), before).stream()
                .filter(thread -> thread.getName().startsWith("klamm-cleaner"))
                .findAny()
                .orElseThrow();
        while (cleaner.isAlive() && cleaner.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }

        assertThat(log.compactedUpTo()).isZero();
        advanceUntilCompacted(2);
        assertThat(Seen.allIn(log)).map(Seen::offset).containsExactly(1L, 2L);
    }

    private void advanceUntilCompacted(long offset) {
        while (log.compactedUpTo() < offset && !Thread.currentThread().isInterrupted()) {
            store.clock.advance(Duration.ofSeconds(1));
        }
    }

    private void write(String key, String value) {
        TestStore.append(log, Batches.of(record(store.clock.wallMs(), key, value)));
    }
}
