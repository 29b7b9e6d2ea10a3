package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static io.klamm.log.fixture.TestStore.append;
import static io.klamm.log.fixture.TestStore.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import io.klamm.log.producer.ProducerBudget;
import io.klamm.log.producer.Producers;
import io.klamm.log.segment.BatchHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotenceTest {
    @TempDir
    private Path root;

    private static ByteBuffer batch(int epoch, int sequence) {
        return Batches.idempotent(1, epoch, sequence, record(5, "k", "v"), record(5, "k", "v"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "kill", "garbled snapshot"})
    void eachOfTheLastFiveBatchesIsRecognisedAfterA(String ending) throws IOException {
        Path data = root.resolve("first");
        try (TestStore store = new TestStore(data)) {
            PartitionLog log = store.open("segment.bytes=300");
            IntStream.range(0, 6).forEach(i -> append(log, batch(0, 2 * i)));
            if (ending.equals("kill")) {
                data = root.resolve("second");
                store.disk.copyRemains(data, false, new Random(1));
            } else if (ending.equals("garbled snapshot")) {
                store.stop();
                for (Path snapshot : store.files(".snapshot")) {
                    Files.writeString(snapshot, "not a snapshot");
                }
            }
        }
        try (TestStore store = new TestStore(data)) {
            PartitionLog log = store.open();

            for (int offset = 2; offset < 12; offset += 2) {
                assertThat(append(log, batch(0, offset))).isEqualTo(new AppendResult.Stored(offset, offset + 2L, -1));
            }
            assertThat(errorOf(append(log, batch(0, 1)))).isEqualTo(Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
            assertThat(log.endOffset()).isEqualTo(12);
        }
    }

    @Test
    void batchesInFlightToAnEarlierLeaderAreRecognisedHoweverManyFollow() throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = store.open();
            IntStream.range(0, 5).forEach(i -> append(log, batch(0, 2 * i)));
            log.lead(1);
            IntStream.range(5, 20).forEach(i -> log.append(batch(0, 2 * i), AppendOrigin.CLIENT, 1, Blocking.ALLOWED));

            for (int offset = 0; offset < 10; offset += 2) {
                assertThat(log.append(batch(0, offset), AppendOrigin.CLIENT, 1, Blocking.ALLOWED))
                        .isEqualTo(new AppendResult.Stored(offset, offset + 2L, -1));
            }
            assertThat(log.endOffset()).isEqualTo(40);
        }
    }

    @Test
    void sequencesWrapAndEpochsFence() throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = store.open();

            assertThat(errorOf(append(log, batch(3, Integer.MAX_VALUE)))).isEqualTo(Errors.NONE);
            assertThat(errorOf(append(log, batch(3, 2)))).isEqualTo(Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
            assertThat(errorOf(append(log, batch(3, 1)))).isEqualTo(Errors.NONE);
            assertThat(errorOf(append(log, batch(4, 3)))).isEqualTo(Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
            assertThat(errorOf(append(log, batch(4, 0)))).isEqualTo(Errors.NONE);
            assertThat(errorOf(append(log, batch(3, 3)))).isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
        }
    }

    @Test
    void stateOutlivesItsRecordsAndAnExpiredProducerMayGoOn() throws IOException {
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = store.open();
            append(log, batch(0, 0));
            log.enforceRetention();
            assertThat(log.startOffset()).isEqualTo(2);
        }
        try (TestStore store = new TestStore(root)) {
            PartitionLog log = store.open();
            assertThat(append(log, batch(0, 0))).isEqualTo(new AppendResult.Stored(0, 2, -1));

            log.expireProducersBefore(TestStore.NOW_MS + 1);

            assertThat(append(log, batch(0, 40))).isEqualTo(new AppendResult.Stored(2, 4, -1));
        }
    }

    @Test
    void aFloodOfProducersPushesOutOnlyThoseThatWroteLongestAgo() throws Exception {
        Producers producers = new Producers(new ProducerBudget(0));
        for (int id = 0; id < 5_000; id++) {
            producers.wrote(
                    BatchHeader.read(
                            Batches.idempotent(id, 0, 0, record(5, "k", "v")).putLong(0, id), 0, 0),
                    0);
        }

        assertThat(producers.live().lastOffsets().toArray())
                .hasSize(1_000)
                .startsWith(4_000)
                .endsWith(4_999);
    }
}
