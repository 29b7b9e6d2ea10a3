package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static io.klamm.log.fixture.TestStore.NOW_MS;
import static io.klamm.log.fixture.TestStore.append;
import static io.klamm.log.fixture.TestStore.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.batch.Batch;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AppendTest {
    private static final SimpleRecord ONE = record(NOW_MS, "k", "v");

    private TestStore store;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        store = new TestStore(root);
    }

    @AfterEach
    void stop() {
        store.stop();
    }

    @ParameterizedTest
    @EnumSource(CompressionType.class)
    void theLeaderDerivesTheLargestTimestampAndOverwritesTheEpoch(CompressionType codec) throws IOException {
        PartitionLog log = store.open("retention.ms=1000");
        ByteBuffer batch = Batches.of(
                codec, record(NOW_MS + 10, "a", ""), record(NOW_MS + 30, "b", ""), record(NOW_MS + 20, "c", ""));
        append(log, Batches.resealed(batch.putLong(Batch.MAX_TIMESTAMP, -1).putInt(Batch.LEADER_EPOCH, 77)));

        assertThat(log.firstAtOrAfter(NOW_MS + 15)).isEqualTo(new FoundOffset(Errors.NONE, NOW_MS + 30, 1, 0));
        assertThat(log.largestTimestamp().offset()).isEqualTo(1);
        assertThat(Seen.fetch(log, 0, 1).batches())
                .singleElement()
                .returns(0, RecordBatch::partitionLeaderEpoch)
                .returns(codec, RecordBatch::compressionType);
        store.clock.advance(Duration.ofMillis(1_031));
        log.enforceRetention();
        assertThat(log.startOffset()).isEqualTo(3);
    }

    @Test
    void aBadBatchGetsKafkasErrorAndStoresNothing() {
        PartitionLog log = store.open(
                "max.message.bytes=1000", "message.timestamp.after.max.ms=5", "message.timestamp.before.max.ms=5");

        assertThat(errorOf(append(log, Batches.of(ONE).putInt(Batch.CHECKSUM, 1))))
                .isEqualTo(Errors.CORRUPT_MESSAGE);
        assertThat(errorOf(append(log, Batches.resealed(Batches.of(ONE, ONE).putInt(Batch.RECORD_COUNT, 3)))))
                .isEqualTo(Errors.INVALID_RECORD);
        assertThat(errorOf(append(
                        log,
                        Batches.resealed(Batches.of(ONE, ONE)
                                .putInt(Batch.RECORD_COUNT, 1)
                                .putInt(Batch.LAST_OFFSET_DELTA, 0)))))
                .isEqualTo(Errors.INVALID_RECORD);
        assertThat(errorOf(append(
                        log, Batches.resealed(Batches.of(ONE).putShort(Batch.ATTRIBUTES, (short) Batch.CONTROL_FLAG)))))
                .isEqualTo(Errors.INVALID_RECORD);
        assertThat(errorOf(append(log, Batches.resealed(Batches.of(ONE).putShort(Batch.ATTRIBUTES, (short) 6)))))
                .isNotEqualTo(Errors.NONE);
        assertThat(errorOf(append(log, Batches.of(record(NOW_MS, "k", "v".repeat(1_000))))))
                .isEqualTo(Errors.MESSAGE_TOO_LARGE);
        assertThat(errorOf(append(log, Batches.of(ONE, record(NOW_MS + 6, "k", "v")))))
                .isEqualTo(Errors.INVALID_TIMESTAMP);
        assertThat(errorOf(append(log, Batches.of(ONE, record(NOW_MS - 6, "k", "v")))))
                .isEqualTo(Errors.INVALID_TIMESTAMP);
        assertThat(log.sizeBytes()).isZero();
    }

    @Test
    void aCompactedTopicNamesEachKeylessRecord() {
        AppendResult result = append(
                store.open("cleanup.policy=compact"),
                Batches.of(ONE, record(NOW_MS, null, "v"), ONE, record(NOW_MS, null, "v")));

        assertThat(errorOf(result)).isEqualTo(Errors.INVALID_RECORD);
        assertThat(((AppendResult.Refused) result).recordErrors())
                .extracting(AppendResult.RecordError::index)
                .containsExactly(1, 3);
    }

    @Test
    void theTopicsCodecLevelAndTimeReplaceTheProducers() throws IOException {
        String text = IntStream.range(0, 20_000).mapToObj(i -> "word" + i % 997).collect(Collectors.joining(" "));
        Log quick = store.open(
                TestStore.partition(0),
                "compression.type=gzip",
                "compression.gzip.level=1",
                "message.timestamp.type=LogAppendTime");
        Log tight = store.open(TestStore.partition(1), "compression.type=gzip", "compression.gzip.level=9");

        assertThat(append(quick, Batches.of(CompressionType.LZ4, record(5, "k", text))))
                .isEqualTo(new AppendResult.Stored(0, 1, NOW_MS));
        append(tight, Batches.of(CompressionType.LZ4, record(5, "k", text)));

        assertThat(Seen.allIn(quick)).containsExactly(new Seen(0, NOW_MS, "k", text));
        assertThat(Seen.fetch(quick, 0, 1).batches())
                .singleElement()
                .returns(CompressionType.GZIP, RecordBatch::compressionType);
        assertThat(Seen.fetch(tight, 0, 1).sizeInBytes())
                .isLessThan(Seen.fetch(quick, 0, 1).sizeInBytes());
    }

    @ParameterizedTest
    @CsvSource({"0,NONE", "0,GZIP", "0,SNAPPY", "0,LZ4", "1,NONE", "1,GZIP", "1,SNAPPY", "1,LZ4"})
    void aMessageSetIsConverted(int magic, CompressionType codec) throws IOException {
        PartitionLog log = store.open();
        ByteBuffer messages = Batches.ofMagic(magic, 0, codec, record(NOW_MS, "a", "1"), record(NOW_MS, "b", null));

        assertThat(log.append(messages, AppendOrigin.MESSAGE_SET_CLIENT, 0, Blocking.ALLOWED))
                .isEqualTo(new AppendResult.Stored(0, 2, -1));

        log.advanceHighWatermark(2);
        long timestamp = magic == 0 ? -1 : NOW_MS;
        assertThat(Seen.allIn(log))
                .containsExactly(new Seen(0, timestamp, "a", "1"), new Seen(1, timestamp, "b", null));
        assertThat(Seen.fetch(log, 0, 1).batches()).singleElement().returns((byte) 2, RecordBatch::magic);
    }

    @Test
    void segmentsRollBySizeAgeAndIndexSize() throws IOException {
        PartitionLog log = store.open("segment.bytes=400");
        store.fill(log, 5);
        assertThat(store.files(".log")).hasSize(3);

        log.reconfigure(store.topic("segment.ms=1000", "segment.jitter.ms=500"));
        store.clock.advance(Duration.ofMillis(490));
        store.fill(log, 1);
        assertThat(store.files(".log")).hasSize(3);
        store.clock.advance(Duration.ofMillis(511));
        store.fill(log, 1);
        assertThat(store.files(".log")).hasSize(4);

        log.reconfigure(store.topic("segment.index.bytes=48"));
        store.fill(log, 4);
        assertThat(store.files(".log")).hasSize(5);
    }

    @Test
    void aPreallocatedSegmentIsTrimmedWhenItEnds() throws IOException {
        PartitionLog log = store.open("segment.bytes=400", "preallocate=true");
        store.fill(log, 3);

        assertThat(store.files(".log")).extracting(Files::size).containsExactly(356L, 400L);
        store.stop();
        assertThat(store.files(".log")).extracting(Files::size).containsExactly(356L, 178L);
    }

    @Test
    void flushesFollowTheCountAndTheTime() {
        PartitionLog log = store.open("flush.messages=3", "flush.ms=5000");
        store.startChores();

        store.fill(log, 4);
        assertThat(log.marks().recoveryPoint()).isEqualTo(3);
        store.clock.advance(Duration.ofSeconds(4));
        assertThat(log.marks().recoveryPoint()).isEqualTo(3);
        store.clock.advance(Duration.ofSeconds(1));
        assertThat(log.marks().recoveryPoint()).isEqualTo(4);
    }

    @Test
    void anAppendOfAnotherEpochIsRefused() {
        PartitionLog log = store.open();
        log.lead(1);

        assertThat(errorOf(append(log, Batches.of(ONE)))).isEqualTo(Errors.NOT_LEADER_OR_FOLLOWER);
    }
}
