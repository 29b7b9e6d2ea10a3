package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static io.klamm.log.fixture.TestStore.NOW_MS;
import static io.klamm.log.fixture.TestStore.append;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.core.time.ManualClock;
import io.klamm.log.compaction.Throttle;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import io.klamm.log.segment.SegmentName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompactionTest {
    private static final long MAP_BYTES = 1 << 20;

    @TempDir
    private Path root;

    /** Each batch gets a segment of its own, unless {@code more} says otherwise. */
    private static PartitionLog open(TestStore store, String... more) {
        return store.open(
                Stream.concat(Stream.of("cleanup.policy=compact", "segment.index.bytes=4"), Arrays.stream(more))
                        .toArray(String[]::new));
    }

    /** Takes {@code key=value}, or a key alone for a tombstone. */
    private static void write(PartitionLog log, long timestamp, String... records) {
        for (String each : records) {
            int equals = each.indexOf('=');
            append(
                    log,
                    Batches.of(
                            equals < 0
                                    ? record(timestamp, each, null)
                                    : record(timestamp, each.substring(0, equals), each.substring(equals + 1))));
        }
    }

    private static List<String> contentOf(Log log) throws IOException {
        return Seen.allIn(log).stream()
                .map(seen -> seen.key() + (seen.value() == null ? "" : "=" + seen.value()))
                .toList();
    }

    private void inherit(long baseOffset, ByteBuffer... batches) throws IOException {
        Path file = SegmentName.of(Files.createDirectories(root.resolve("a/events-0")), baseOffset)
                .file(SegmentName.LOG);
        Files.write(file, new byte[0]);
        for (ByteBuffer batch : batches) {
            Files.write(file, Batches.bytesOf(batch), StandardOpenOption.APPEND);
        }
    }

    @Test
    void aTombstonesAgeIsInItsBatchAndNotInFileTimes() throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store, "delete.retention.ms=1000");
            write(log, NOW_MS - 50_000, "a=1", "b=1", "a", "end=");
            store.compact(log, MAP_BYTES);
            assertThat(Seen.allIn(log))
                    .contains(new Seen(2, NOW_MS - 50_000, "a", null))
                    .hasSize(3);
        }
        try (TestStore store = new TestStore(root, NOW_MS + 999, "a")) {
            PartitionLog log = open(store);
            for (Path segment : store.files(".log")) {
                Files.setLastModifiedTime(segment, FileTime.fromMillis(NOW_MS + 999));
            }
            assertThat(store.compact(log, MAP_BYTES)).isZero();

            store.clock.advance(Duration.ofMillis(1));

            assertThat(store.compact(log, MAP_BYTES)).isEqualTo(1);
            assertThat(contentOf(log)).containsExactly("b=1", "end=");
        }
    }

    @Test
    void theDirtyRatioAndTheLagsDecideWhen() throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store, "min.compaction.lag.ms=1000", "max.compaction.lag.ms=5000");
            write(log, NOW_MS, "a=1", "b=1", "c=1", "d=1", "a=2", "e=1");
            assertThat(store.compact(log, MAP_BYTES)).isZero();

            store.clock.advance(Duration.ofSeconds(1));
            store.compact(log, MAP_BYTES);
            assertThat(contentOf(log)).containsExactly("b=1", "c=1", "d=1", "a=2", "e=1");

            write(log, NOW_MS, "b=2");
            assertThat(store.compact(log, MAP_BYTES)).isZero();

            store.clock.advance(Duration.ofMillis(4_001));
            store.compact(log, MAP_BYTES);
            assertThat(contentOf(log)).containsExactly("c=1", "d=1", "a=2", "e=1", "b=2");
        }
    }

    @ParameterizedTest
    @EnumSource(CompressionType.class)
    void aMapSmallerThanOneBatchTakesSeveralPassesAndEveryOffsetLeadsOn(CompressionType codec) throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store, "min.cleanable.dirty.ratio=0");
            for (int round = 0; round < 3; round++) {
                String value = "round" + round;
                append(
                        log,
                        Batches.of(
                                codec,
                                IntStream.range(0, 30 - round)
                                        .mapToObj(key -> record(NOW_MS, "key" + key, value))
                                        .toArray(SimpleRecord[]::new)));
            }
            write(log, NOW_MS, "end=");

            assertThat(store.compact(log, 200)).isGreaterThan(5);

            assertThat(contentOf(log)).hasSize(31).startsWith("key29=round0", "key28=round1", "key0=round2");
            assertThat(Seen.fetch(log, 0, 1).batches())
                    .singleElement()
                    .returns(codec, RecordBatch::compressionType)
                    .returns(29L, RecordBatch::lastOffset);
            for (long offset = 0; offset < log.endOffset(); offset++) {
                assertThat(Seen.from(log, offset, 1)).isNotEmpty();
            }
        }
    }

    @Test
    void keysThatDoNotFitTheMapAreSpilledAndTakeOnePass() throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store, "min.cleanable.dirty.ratio=0");
            for (int round = 0; round < 3; round++) {
                String value = "round" + round;
                append(
                        log,
                        Batches.of(IntStream.range(round, 5_000)
                                .mapToObj(key -> record(NOW_MS, "key" + key, value))
                                .toArray(SimpleRecord[]::new)));
                write(log, NOW_MS, "end=");

                assertThat(store.compact(log, 40_000, 8)).isEqualTo(1);
            }

            assertThat(contentOf(log)).hasSize(5_002).startsWith("key0=round0", "key1=round1", "end=", "key2=round2");
            assertThat(store.files(".tmp")).isEmpty();
        }
    }

    @Test
    void aProducersLastBatchStaysAsAHeaderUntilItExpires() throws IOException {
        ByteBuffer last = Batches.idempotent(1, 0, 0, record(NOW_MS, "a", "old"));
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store);
            append(log, last);
            write(log, NOW_MS, "a=new", "end=");
            store.compact(log, MAP_BYTES);
            store.stop();
            for (Path snapshot : store.files(".snapshot")) {
                Files.delete(snapshot);
            }
        }
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store, "min.cleanable.dirty.ratio=0");
            assertThat(append(log, last)).isEqualTo(new AppendResult.Stored(0, 1, -1));
            assertThat(contentOf(log)).containsExactly("a=new", "end=");

            log.expireProducersBefore(NOW_MS + 1);
            write(log, NOW_MS, "end=");
            store.compact(log, MAP_BYTES);

            assertThat(Seen.fetch(log, 0, 1).batches()).singleElement().returns(1L, RecordBatch::baseOffset);
        }
    }

    @Test
    void offsetsTooFarApartStayInSegmentsOfTheirOwn() throws IOException {
        long far = 5L << 31;
        inherit(0, Batches.ofMagic(2, 0, CompressionType.NONE, record(NOW_MS, "a", "1"), record(NOW_MS, "b", "1")));
        inherit(far, Batches.ofMagic(2, far, CompressionType.NONE, record(NOW_MS, "a", "2")));
        inherit(far + 1);
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store, "min.cleanable.dirty.ratio=0");

            store.compact(log, MAP_BYTES);

            assertThat(Seen.allIn(log)).extracting(Seen::offset).containsExactly(1L, far);
            assertThat(store.files(".log")).hasSize(3);
        }
    }

    @Test
    void inheritedMessageSetsAreReadCompactedAndRetained() throws IOException {
        inherit(
                0,
                Batches.ofMagic(0, 0, CompressionType.NONE, record(-1, "a", "1"), record(-1, "b", "1")),
                Batches.ofMagic(0, 2, CompressionType.GZIP, record(-1, "c", "1"), record(-1, "d", "1")),
                Batches.ofMagic(
                        1,
                        4,
                        CompressionType.LZ4,
                        record(NOW_MS, "a", "2"),
                        record(NOW_MS + 1, "c", null),
                        record(NOW_MS + 2, "a", "3")));
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store, "delete.retention.ms=0");
            assertThat(contentOf(log)).hasSize(7);
            assertThat(log.firstAtOrAfter(NOW_MS + 1).offset()).isEqualTo(5);
            write(log, NOW_MS, "end=");

            store.compact(log, MAP_BYTES);
            assertThat(contentOf(log)).containsExactly("b=1", "d=1", "a=3", "end=");

            log.reconfigure(store.topic("retention.ms=1"));
            store.clock.advance(Duration.ofSeconds(1));
            log.enforceRetention();
            assertThat(log.startOffset()).isEqualTo(8);
        }
    }

    @Test
    void anAbortedTransactionGoesAndDisplacesNothing() throws IOException {
        inherit(
                0,
                Batches.ofMagic(2, 0, CompressionType.NONE, record(NOW_MS, "a", "committed")),
                MemoryRecords.withTransactionalRecords(
                                1, Compression.NONE, 5, (short) 0, 0, 0, record(NOW_MS, "a", "aborted"))
                        .buffer(),
                MemoryRecords.withEndTransactionMarker(
                                2, NOW_MS, 0, 5, (short) 0, new EndTransactionMarker(ControlRecordType.ABORT, 0))
                        .buffer());
        inherit(3);
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store);

            assertThat(store.compact(log, MAP_BYTES)).isEqualTo(1);

            assertThat(Seen.fetch(log, 0, 1_000).records())
                    .extracting(record -> record.offset())
                    .containsExactly(0L, 2L);
        }
    }

    @Test
    void aPowerLossAtAnyStepLeavesTheOldSegmentsOrTheNew() throws IOException {
        boolean reached = true;
        for (int step = 0; reached; step++) {
            Path remains = root.resolve("dead" + step);
            Random random = new Random(step);
            try (TestStore store = new TestStore(root.resolve("live" + step))) {
                PartitionLog log = open(store, "flush.messages=1");
                write(log, NOW_MS, "a=1", "b=1", "a=2", "b=2", "end=");
                store.disk.after(step, () -> store.disk.copyRemains(remains, true, random));
                store.compact(log, MAP_BYTES);
            }
            reached = Files.exists(remains);
            if (reached) {
                try (TestStore store = new TestStore(remains)) {
                    assertThat(contentOf(open(store)))
                            .isIn(List.of("a=1", "b=1", "a=2", "b=2", "end="), List.of("a=2", "b=2", "end="));
                    assertThat(store.folder()).isDirectoryNotContaining("glob:**.{cleaned,swap}");
                }
            } else {
                assertThat(step).isGreaterThan(20);
            }
        }
    }

    @Test
    void damageStopsTheCleaningOfItsLogAndKeepsItsBytes() throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = open(store);
            write(log, NOW_MS, "a=1", "a=2", "end=");
            Path first = store.files(".log").get(0);
            byte[] damaged = Files.readAllBytes(first);
            damaged[damaged.length - 2]++;
            Files.write(first, damaged);

            assertThat(store.compact(log, MAP_BYTES)).isZero();

            assertThat(first).hasBinaryContent(damaged);
            assertThat(log.compaction().urgency()).isZero();
            assertThat(log.isOnline()).isTrue();
        }
    }

    @Test
    void theThrottleAsksForTheTimeThatTheBytesTake() {
        ManualClock clock = new ManualClock(0);
        Throttle throttle = new Throttle(clock, () -> 1_000);
        clock.advance(Duration.ofHours(1));

        throttle.spend(300);
        throttle.spend(200);
        clock.advance(Duration.ofMillis(100));

        assertThat(throttle.waitMs()).isEqualTo(400);
    }
}
