package io.klamm.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.core.api.FileSlice;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionTest {
    private TestStore store;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        store = new TestStore(root);
    }

    @AfterEach
    void stop() {
        store.stop();
    }

    @Test
    void bySizeItKeepsAtLeastTheLimit() {
        PartitionLog log = store.open("segment.bytes=356", "retention.bytes=700");
        store.fill(log, 9);

        log.enforceRetention();

        assertThat(log.startOffset()).isEqualTo(4);
        assertThat(log.read(Reach.COMMITTED, 3, 1, true, Blocking.ALLOWED))
                .isEqualTo(new ReadResult.Failed(Errors.OFFSET_OUT_OF_RANGE));
    }

    @Test
    void byTimeItTakesAnIdleActiveSegmentTooAndFilesGoAfterTheDelay() throws IOException {
        PartitionLog log = store.open("retention.ms=1000", "file.delete.delay.ms=5000");
        store.fill(log, 3);
        store.startChores();

        store.clock.advance(Duration.ofMinutes(5));
        assertThat(log.startOffset()).isEqualTo(3);
        assertThat(store.files(".deleted")).hasSize(3);

        store.clock.advance(Duration.ofSeconds(5));
        assertThat(store.files(".deleted")).isEmpty();
        assertThat(store.files(".log"))
                .singleElement()
                .satisfies(file -> assertThat(file).hasFileName("00000000000000000003.log"));
    }

    @Test
    void itNeverPassesTheHighWatermark() {
        PartitionLog log = store.open("segment.bytes=356", "retention.bytes=0");
        store.fill(log, 3);
        for (int i = 0; i < 20; i++) {
            log.append(Batches.of(Batches.record(1, "k", "v")), AppendOrigin.CLIENT, 0, Blocking.ALLOWED);
        }

        log.enforceRetention();

        assertThat(log.startOffset()).isEqualTo(2);
        assertThat(log.advanceStartOffset(4)).isEqualTo(Errors.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void aCompactedTopicLosesOnlyWhatDeleteRecordsHides() throws IOException {
        PartitionLog log = store.open("segment.bytes=356", "retention.bytes=0", "cleanup.policy=compact");
        store.fill(log, 6);
        log.advanceStartOffset(3);

        log.enforceRetention();

        assertThat(store.files(".log")).hasSize(2);
        assertThat(Seen.allIn(log)).extracting(Seen::offset).containsExactly(3L, 4L, 5L);
    }

    @Test
    void aFetchThatIsBeingSentOutlivesItsSegmentAndItsTopic() throws IOException {
        PartitionLog log = store.open("retention.bytes=0");
        store.fill(log, 3);
        FileSlice slice = ((ReadResult.Batches) log.read(Reach.COMMITTED, 0, 1_000, true, Blocking.ALLOWED)).slice();

        log.enforceRetention();
        store.store.delete(TestStore.EVENTS.topicPartition());
        assertThat(store.folder().getParent()).isDirectoryContaining("glob:**/events-0.*-delete");
        store.clock.advance(Duration.ofMinutes(1));

        assertThat(store.folder().getParent()).isDirectoryNotContaining("glob:**/events-0*");
        assertThat(Seen.drain(slice).records()).hasSize(3);
        store.stop();
        assertThat(store.disk.openChannels()).isZero();
    }

    @Test
    void anIdleLogHoldsNoFileOpen() {
        int idle = store.disk.openChannels();
        store.fill(store.open(), 3);
        store.startChores();

        store.clock.advance(Duration.ofMinutes(1));

        assertThat(store.disk.openChannels()).isEqualTo(idle);
    }
}
