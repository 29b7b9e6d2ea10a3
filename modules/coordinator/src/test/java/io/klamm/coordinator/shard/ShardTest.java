package io.klamm.coordinator.shard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.coordinator.machine.CoordinatorSettings;
import io.klamm.coordinator.machine.RecordCodec;
import io.klamm.coordinator.machine.StateMachine;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.TxnMarker;
import io.klamm.core.metrics.Spread;
import io.klamm.core.time.ManualClock;
import io.klamm.replica.LeaderLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.junit.jupiter.api.Test;

/** A shard of key=value pairs, on a log whose commits the test decides. All of it runs on the test's thread. */
class ShardTest {
    private static final int MAX_BATCH_BYTES = 1000;

    private final ManualClock clock = new ManualClock(0);
    private final Log log = new Log();
    private final List<String> encoded = new ArrayList<>();
    private final Shard<Pairs, String> shard = new Shard<>(
            new Blueprint<>(
                    new CoordinatorSettings(
                            CoordinatorType.GROUP,
                            new CoordinatorSettings.Topic("t", 1, 1, Map.of()),
                            CompressionType.NONE,
                            1,
                            5000),
                    new Codec(),
                    Pairs::new,
                    clock,
                    clock,
                    new Spread()),
            0,
            log,
            Runnable::run);

    @Test
    void aReadWaitsForTheWriteThatItSaw() {
        shard.open();
        CompletableFuture<String> write = write("k=1");
        CompletableFuture<String> read = read();
        assertThat(write).isNotDone();
        assertThat(read).isNotDone();

        log.commit.complete(Errors.NONE);

        assertThat(write).isCompletedWithValue("NONE");
        assertThat(read).isCompletedWithValue("{k=1}");
    }

    @Test
    void aFailedCommitRefusesAndRebuildsFromTheLog() {
        log.add(plain(0, "k=0"));
        shard.open();
        CompletableFuture<String> write = write("k=1");

        log.commit.complete(Errors.REQUEST_TIMED_OUT);

        assertThat(write).isCompletedWithValue("COORDINATOR_NOT_AVAILABLE");
        assertThat(read()).isCompletedWithValue("{k=0}");
    }

    @Test
    void resigningRefusesWhatIsOpen() {
        shard.open();
        CompletableFuture<String> write = write("k=1");

        shard.close();

        assertThat(write).isCompletedWithValue("NOT_COORDINATOR");
        assertThat(read()).isCompletedWithValue("NOT_COORDINATOR");
    }

    @Test
    void aLoadWaitsUntilTheWholeLogIsCommitted() {
        log.add(plain(0, "k=0"));
        log.highWatermark = 0;
        shard.open();
        assertThat(read()).isCompletedWithValue("COORDINATOR_LOAD_IN_PROGRESS");

        log.highWatermark = 1;
        clock.advance(Duration.ofMillis(Shard.WATERMARK_POLL_MS));

        assertThat(read()).isCompletedWithValue("{k=0}");
    }

    @Test
    void aLoadFollowsMarkersAndLetsTheLaterRecordWin() {
        log.add(staged(0, 1, "committed=1"));
        log.add(staged(1, 1, "raced=earlier"));
        log.add(staged(2, 2, "aborted=1"));
        log.add(staged(3, 3, "open=1"));
        log.add(plain(4, "raced=later"));
        log.add(marker(5, 1, ControlRecordType.COMMIT));
        log.add(marker(6, 2, ControlRecordType.ABORT));

        shard.open();

        assertThat(read()).isCompletedWithValue("{raced=later, committed=1}");
    }

    @Test
    void aHugeRecordIsRefusedBeforeItIsEncoded() {
        shard.open();

        assertThat(write("k=" + "x".repeat(MAX_BATCH_BYTES))).isCompletedWithValue("MESSAGE_TOO_LARGE");
        assertThat(encoded).isEmpty();
        assertThat(read()).isCompletedWithValue("{}");
    }

    @Test
    void onlySoManyAnswersWaitForACommit() {
        shard.open();
        assertThat(write("k=1")).isNotDone();
        for (int held = 1; held < Shard.MAX_WAITING; held++) {
            assertThat(read()).isNotDone();
        }

        assertThat(read()).isCompletedWithValue("COORDINATOR_NOT_AVAILABLE");
    }

    private CompletableFuture<String> write(String pair) {
        return shard.<String>submit(
                        Errors::name,
                        (state, turn, reply) ->
                                reply.send(turn.write(List.of(pair)).name()))
                .toCompletableFuture();
    }

    private CompletableFuture<String> read() {
        return shard.<String>submit(Errors::name, (state, turn, reply) -> reply.send(state.values.toString()))
                .toCompletableFuture();
    }

    private static SimpleRecord stored(String pair) {
        return new SimpleRecord(0, pair.substring(0, pair.indexOf('=')).getBytes(UTF_8), pair.getBytes(UTF_8));
    }

    private static MemoryRecords plain(long offset, String pair) {
        return MemoryRecords.withRecords(offset, Compression.NONE, stored(pair));
    }

    private static MemoryRecords staged(long offset, long producerId, String pair) {
        return MemoryRecords.withTransactionalRecords(
                offset, Compression.NONE, producerId, (short) 0, 0, 0, stored(pair));
    }

    private static MemoryRecords marker(long offset, long producerId, ControlRecordType type) {
        return MemoryRecords.withEndTransactionMarker(
                offset, 0, 0, producerId, (short) 0, new EndTransactionMarker(type, 0));
    }

    private final class Codec implements RecordCodec<String> {
        @Override
        public SimpleRecord encode(String pair, long timestampMs) {
            encoded.add(pair);
            return stored(pair);
        }

        @Override
        public long leastBytes(String pair) {
            return pair.length();
        }

        @Override
        public String decode(Record stored) {
            return UTF_8.decode(stored.value()).toString();
        }
    }

    private static final class Pairs implements StateMachine<String> {
        private final Map<String, String> values = new LinkedHashMap<>();

        @Override
        public void replay(String pair) {
            values.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }

        @Override
        public void loaded(Turn<String> turn) {}

        @Override
        public void close() {}
    }

    /** Holds batches of one record. What is appended is lost, as when another leader's log prevails. */
    private static final class Log implements LeaderLog {
        private final List<MemoryRecords> batches = new ArrayList<>();
        private final CompletableFuture<Errors> commit = new CompletableFuture<>();
        private long highWatermark;

        void add(MemoryRecords batch) {
            batches.add(batch);
            highWatermark = batches.size();
        }

        @Override
        public long startOffset() {
            return 0;
        }

        @Override
        public long endOffset() {
            return batches.size();
        }

        @Override
        public long highWatermark() {
            return highWatermark;
        }

        @Override
        public int maxBatchBytes() {
            return MAX_BATCH_BYTES;
        }

        @Override
        public MemoryRecords read(long offset, int maxBytes) {
            return offset < highWatermark ? batches.get((int) offset) : MemoryRecords.EMPTY;
        }

        @Override
        public Appended append(MemoryRecords batch, boolean acksAll, long commitTimeoutMs) {
            return new Appended(Errors.NONE, endOffset(), commit, null);
        }

        @Override
        public Appended appendMarker(TxnMarker marker, long commitTimeoutMs) {
            return new Appended(Errors.NONE, endOffset(), commit, null);
        }

        @Override
        public int leaderEpoch() {
            return 0;
        }
    }
}
