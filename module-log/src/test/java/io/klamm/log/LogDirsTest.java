package io.klamm.log;

import static io.klamm.log.fixture.TestStore.NOW_MS;
import static io.klamm.log.fixture.TestStore.errorOf;
import static io.klamm.log.fixture.TestStore.partition;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;

import io.klamm.core.lifecycle.BootException;
import io.klamm.log.dirs.DirIdentity;
import io.klamm.log.dirs.LogDir;
import io.klamm.log.disk.SystemDisk;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogDirsTest {
    @TempDir
    private Path root;

    private static Errors write(Log log) {
        return errorOf(TestStore.append(log, Batches.of(Batches.record(NOW_MS, "k", "v"))));
    }

    @Test
    void aFailedDirGoesOfflineAloneAndIsWholeAfterRepair() throws IOException {
        try (TestStore store = new TestStore(root, NOW_MS, "a", "b")) {
            Log inA = store.open(partition(0));
            Log inB = store.open(partition(1));
            assertThat(List.of(write(inA), write(inB))).containsOnly(Errors.NONE);

            store.disk.refuseWrites(root.resolve("a"), "Input/output error");

            assertThat(List.of(write(inA), write(inB))).containsExactly(Errors.KAFKA_STORAGE_ERROR, Errors.NONE);
            store.store.bootEnded();
            assertThat(store.open(partition(2)).dir()).isEqualTo(inB.dir());
            verifyNoInteractions(store.fatalErrors);

            store.disk.refuseWrites(root, "Input/output error");
            write(inB);
            verify(store.fatalErrors).report(contains("Every folder of log.dirs has failed"), any());
        }
        try (TestStore store = new TestStore(root, NOW_MS, "a", "b")) {
            assertThat(Seen.allIn(store.open(partition(0)))).hasSize(1);
            assertThat(Seen.allIn(store.open(partition(1)))).hasSize(2);
        }
    }

    @Test
    void aReplicaThatMayBeInAFailedDirIsNotMadeAnew() throws IOException {
        Files.createFile(root.resolve("a"));
        try (TestStore store = new TestStore(root, NOW_MS, "a", "b")) {
            assertThat(write(store.open(partition(0)))).isEqualTo(Errors.KAFKA_STORAGE_ERROR);
            store.store.bootEnded();
            assertThat(write(store.open(partition(1)))).isEqualTo(Errors.NONE);
            assertThat(root.resolve("b/events-0")).doesNotExist();
        }
    }

    @Test
    void aDirThatHasVanishedIsOfflineUntilItIsBackOrBegunAnew() throws IOException {
        try (TestStore store = new TestStore(root, NOW_MS, "a", "b")) {
            new DirIdentity(store.dirs).store("cluster", 1);
        }
        new SystemDisk().deleteFolder(root.resolve("b"));

        try (TestStore store = new TestStore(root, NOW_MS, "a", "b")) {
            assertThat(store.dirs.all())
                    .extracting(dir -> dir.health().isOnline())
                    .containsExactly(true, false);
        }
        Files.createFile(root.resolve("b/meta.properties"));
        try (TestStore store = new TestStore(root, NOW_MS, "a", "b")) {
            assertThat(store.dirs.all()).allMatch(dir -> dir.health().isOnline());
        }
    }

    @Test
    void ofTwoFoldersOfOneNameThatOfTheCurrentTopicIsServed() throws IOException {
        try (TestStore store = new TestStore(root, NOW_MS, "a")) {
            store.fill(store.open(new TopicIdPartition(new Uuid(1, 1), 0, "events")), 1);
        }
        try (TestStore store = new TestStore(root, NOW_MS, "b")) {
            store.fill(store.open(), 2);
        }

        try (TestStore store = new TestStore(root, NOW_MS, "a", "b")) {
            assertThat(Seen.allIn(store.open())).hasSize(2);
            assertThat(root.resolve("a")).isDirectoryContaining("glob:**-stray");
        }
    }

    @Test
    void aFullDiskRefusesWritesWhileReadsAndRetentionGoOn() throws IOException {
        try (TestStore store = new TestStore(root)) {
            Log log = store.open(partition(0), "retention.ms=1000");
            store.fill(log, 2);
            store.startChores();
            store.disk.refuseWrites(root, "No space left on device");

            assertThat(write(log)).isEqualTo(Errors.KAFKA_STORAGE_ERROR);
            Log late = store.open(partition(1));
            assertThat(write(late)).isEqualTo(Errors.KAFKA_STORAGE_ERROR);
            assertThat(Seen.allIn(log)).hasSize(2);
            store.clock.advance(Duration.ofSeconds(302));
            assertThat(log.startOffset()).isEqualTo(2);
            assertThat(store.files(".deleted")).isEmpty();

            assertThat(root.resolve("a/.klamm-reserve")).doesNotExist();

            store.disk.repair();
            store.clock.advance(Duration.ofSeconds(1));

            assertThat(List.of(write(log), write(late))).containsOnly(Errors.NONE);
            assertThat(Seen.allIn(log)).extracting(Seen::offset).containsExactly(2L);
        }
    }

    @Test
    void aSecondBrokerOnTheSameDirsIsRefusedAndLeavesTheLock() throws IOException {
        try (TestStore first = new TestStore(root)) {
            assertThatThrownBy(() -> new TestStore(root))
                    .isInstanceOf(BootException.class)
                    .hasMessageContaining("is locked by another running broker");
            assertThat(root.resolve("a/.lock")).exists();
            assertThat(write(first.open())).isEqualTo(Errors.NONE);
        }
        assertThat(root.resolve("a/.lock")).doesNotExist();
        assertThat(root.resolve("a/.kafka_cleanshutdown")).exists();
        assertThat(root.resolve("a/recovery-point-offset-checkpoint")).hasContent("0\n1\nevents 0 1\n");
        assertThat(root.resolve("a/events-0/leader-epoch-checkpoint")).hasContent("0\n1\n0 0\n");
        assertThat(root.resolve("a/events-0/partition.metadata"))
                .hasContent("version: 0\ntopic_id: " + TestStore.EVENTS.topicId());
    }

    @Test
    void dirsOfDifferentBrokersAreRefusedAndACopyHasNoIncarnations() throws IOException {
        try (TestStore store = new TestStore(root.resolve("first"))) {
            DirIdentity identity = new DirIdentity(store.dirs);
            identity.store("cluster", 1);
            identity.rememberIncarnation("once");
            assertThat(identity.incarnations()).containsExactly("once");
            store.disk.copyRemains(root.resolve("copy"), false, new Random(1));
        }
        Files.writeString(Files.createDirectory(root.resolve("copy/b")).resolve("meta.properties"), "broker.id=2");

        try (TestStore store = new TestStore(root.resolve("copy"), NOW_MS, "a", "b")) {
            DirIdentity identity = new DirIdentity(store.dirs);
            assertThat(identity.incarnations()).isEmpty();
            assertThat(identity.clusterId()).contains("cluster");
            assertThatThrownBy(identity::brokerId).hasMessageContaining("belong to different brokers");
        }
    }

    @Test
    void aPowerLossAtAnyStepOfAMoveLeavesOneWholeReplica() throws IOException {
        boolean reached = true;
        for (int step = 0; reached; step++) {
            Path live = root.resolve("live" + step);
            Path remains = root.resolve("dead" + step);
            Random random = new Random(step);
            try (TestStore store = new TestStore(live, NOW_MS, "a", "b")) {
                PartitionLog log = store.open("segment.bytes=400", "flush.messages=1");
                store.fill(log, 5);
                log.advanceStartOffset(1);
                store.disk.after(step, () -> store.disk.copyRemains(remains, true, random));
                LogDir target = store.dirs.all().get(1);
                store.store.move(log.partition(), target);
                store.awaitMoves();
                assertThat(log.dir()).isEqualTo(target.path().toString());
                assertThat(Seen.allIn(log)).hasSize(4);
            }
            reached = Files.exists(remains);
            if (reached) {
                try (TestStore store = new TestStore(remains, NOW_MS, "a", "b")) {
                    assertThat(Seen.allIn(store.open()))
                            .extracting(Seen::offset)
                            .containsExactly(1L, 2L, 3L, 4L);
                }
            }
        }
    }
}
