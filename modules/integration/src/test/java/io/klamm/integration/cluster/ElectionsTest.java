package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.TestCluster;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ElectionNotNeededException;
import org.apache.kafka.common.errors.EligibleLeadersNotAvailableException;
import org.apache.kafka.common.errors.PreferredLeaderNotAvailableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Who may lead once replicas have dropped out. */
class ElectionsTest {
    private static TestCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.start(3, Map.of());
    }

    @AfterEach
    void heal() {
        cluster.heal();
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    void onlyAReplicaThatLeftBelowMinIsrIsEligible() throws Exception {
        TopicPartition partition = cluster.createTopic("eligible", Map.of("min.insync.replicas", "2"), 1, 2, 3);
        Records records = new Records(cluster, partition);
        cluster.stop(3);
        records.commit(1, "committed");
        cluster.stop(2);
        cluster.awaitState(
                partition, state -> assertThat(state.eligibleLeaderReplicas()).containsExactly(2));
        records.append(1, "never committed", "nor this");
        cluster.stop(1);

        cluster.startAgain(3);
        cluster.awaitState(partition, -1);
        assertThat(cluster.state(partition).eligibleLeaderReplicas()).containsExactlyInAnyOrder(1, 2);

        cluster.startAgain(2);
        cluster.awaitState(partition, 2, 2, 3);
        records.commit(2, "later");
        cluster.startAgain(1);
        cluster.awaitState(partition, 2, 1, 2, 3);
        cluster.awaitIdentical(partition);
        records.awaitValues("committed", "later");
        assertThat(cluster.state(partition).eligibleLeaderReplicas()).isEmpty();
    }

    @Test
    void afterCrashesOfAllCandidatesTheMostCompleteLeads() throws Exception {
        TopicPartition partition = cluster.createTopic("crashed", Map.of("min.insync.replicas", "2"), 2, 3);
        Records records = new Records(cluster, partition);
        records.commit(2, "flushed");
        records.commit(2, "unflushed");
        cluster.stop(3, 2);
        for (int id : List.of(2, 3)) {
            Files.delete(cluster.logDir(id).resolve(".kafka_cleanshutdown"));
        }
        Files.delete(cluster.logDir(2).resolve("recovery-point-offset-checkpoint"));
        try (FileChannel segment = FileChannel.open(
                cluster.folder(2, partition).resolve("0".repeat(20) + ".log"), StandardOpenOption.WRITE)) {
            segment.truncate(Requests.batchOf("flushed").sizeInBytes());
        }

        cluster.startAgain(2);
        cluster.awaitState(partition, state -> assertThat(state.lastKnownElr()).containsExactly(2));
        cluster.awaitState(partition, -1);
        cluster.startAgain(3);

        cluster.awaitState(partition, 3, 2, 3);
        records.awaitValues("flushed", "unflushed");
        cluster.awaitIdentical(partition);
    }

    @Test
    void aStaleReplicaLeadsOnlyBySettingOrRequestAndConsumersNoticeTheLoss() throws Exception {
        TopicPartition allowed = cluster.createTopic("allowed", Map.of("unclean.leader.election.enable", "true"), 2, 3);
        TopicPartition switched = cluster.createTopic("switched", Map.of(), 2, 3);
        TopicPartition asked = cluster.createTopic("asked", Map.of(), 2, 3);
        List<Records> all = Stream.of(allowed, switched, asked)
                .map(partition -> new Records(cluster, partition))
                .toList();
        all.forEach(records -> records.commit(2, "kept"));
        cluster.stop(3);
        all.forEach(records -> records.commit(2, "lost"));

        try (Consumer<String, String> consumer = cluster.clients().consumer(Map.of("auto.offset.reset", "none"))) {
            consumer.assign(List.of(asked));
            consumer.seek(asked, 0);
            Clients.poll(consumer, 2);
            cluster.stop(2);
            assertThat(elect(ElectionType.UNCLEAN, asked))
                    .containsInstanceOf(EligibleLeadersNotAvailableException.class);
            cluster.startAgain(3);

            cluster.awaitState(allowed, 3, 3);
            cluster.awaitState(switched, -1);
            cluster.awaitState(asked, -1);

            AlterConfigOp enable = new AlterConfigOp(
                    new ConfigEntry("unclean.leader.election.enable", "true"), AlterConfigOp.OpType.SET);
            cluster.admin(admin -> admin.incrementalAlterConfigs(
                            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, "switched"), List.of(enable)))
                    .all());
            cluster.awaitState(switched, 3, 3);

            assertThat(elect(ElectionType.UNCLEAN, asked)).isEmpty();
            assertThat(elect(ElectionType.UNCLEAN, asked)).containsInstanceOf(ElectionNotNeededException.class);
            all.forEach(records -> records.commit(3, "new", "newer"));
            assertThatThrownBy(() -> Clients.poll(consumer, 1))
                    .cause()
                    .isInstanceOfSatisfying(
                            LogTruncationException.class,
                            truncation -> assertThat(truncation
                                            .divergentOffsets()
                                            .get(asked)
                                            .offset())
                                    .isEqualTo(1));
        }

        cluster.startAgain(2);
        for (Records records : all) {
            cluster.awaitIdentical(records.partition());
            records.awaitValues("kept", "new", "newer");
        }
    }

    @Test
    void theFirstReplicaIsElectedOnRequestOnceItIsInSync() throws Exception {
        TopicPartition partition = cluster.createTopic("preferred", Map.of(), 3, 2, 1);
        assertThat(elect(ElectionType.PREFERRED, partition)).containsInstanceOf(ElectionNotNeededException.class);
        assertThat(elect(ElectionType.PREFERRED, new TopicPartition("preferred", 1)))
                .containsInstanceOf(UnknownTopicOrPartitionException.class);
        cluster.stop(3);
        assertThat(elect(ElectionType.PREFERRED, partition))
                .containsInstanceOf(PreferredLeaderNotAvailableException.class);
        cluster.startAgain(3);
        cluster.awaitState(partition, 2, 1, 2, 3);

        assertThat(elect(ElectionType.PREFERRED, partition)).isEmpty();

        cluster.awaitState(partition, 3, 1, 2, 3);
    }

    private static Optional<Throwable> elect(ElectionType type, TopicPartition partition) throws Exception {
        return cluster.admin(
                        admin -> admin.electLeaders(type, Set.of(partition)).partitions())
                .get(partition);
    }
}
