package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.TestCluster;
import io.klamm.integration.fixture.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.AlterPartitionReassignmentsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.NoReassignmentInProgressException;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData.DescribeTopicPartitionsResponsePartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Where replicas are put, and how they move and go. Brokers 1 and 2 share a rack, and so do 3 and 4. */
class AssignmentsTest {
    private static final String REASSIGN = "/admin/reassign_partitions";
    private static final String ELECT = "/admin/preferred_replica_election";

    private static TestCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.start(4, id -> Map.of("broker.rack", rackOf(id), "log.segment.delete.delay.ms", "0"));
    }

    private static String rackOf(int id) {
        return id <= 2 ? "east" : "west";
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
    void partitionsSpanTheRacksAndLoadTheBrokersAlike() throws Exception {
        cluster.admin(admin -> admin.createTopics(List.of(new NewTopic("spread", 6, (short) 2)))
                .all());
        cluster.admin(admin -> admin.createPartitions(Map.of("spread", NewPartitions.increaseTo(12)))
                .all());
        cluster.awaitState(
                new TopicPartition("spread", 11),
                state -> assertThat(state.isrNodes()).hasSize(2));

        List<DescribeTopicPartitionsResponsePartition> partitions = cluster.partitions(1, "spread");
        assertThat(partitions)
                .allSatisfy(state -> assertThat(state.replicaNodes())
                        .map(AssignmentsTest::rackOf)
                        .containsExactlyInAnyOrder("east", "west"));
        for (int id : cluster.ids()) {
            assertThat(partitions).filteredOn(state -> state.leaderId() == id).hasSize(3);
            assertThat(partitions)
                    .filteredOn(state -> state.replicaNodes().contains(id))
                    .hasSize(6);
        }
        assertThatThrownBy(() -> cluster.admin(admin -> admin.createTopics(List.of(new NewTopic("wide", 1, (short) 5)))
                        .all()))
                .hasCauseInstanceOf(InvalidReplicationFactorException.class);
    }

    @Test
    void topicsAreDescribedAPageAtATime() throws Exception {
        List<String> names = List.of("page-b", "page-a");
        cluster.admin(admin -> admin.createTopics(names.stream()
                        .map(name -> new NewTopic(name, 3, (short) 1))
                        .toList())
                .all());
        names.forEach(cluster::awaitInSync);
        DescribeTopicPartitionsRequestData request = new DescribeTopicPartitionsRequestData()
                .setResponsePartitionLimit(2)
                .setTopics(names.stream()
                        .map(name -> new DescribeTopicPartitionsRequestData.TopicRequest().setName(name))
                        .toList());

        List<List<String>> pages = new ArrayList<>();
        do {
            DescribeTopicPartitionsResponseData page =
                    cluster.ask(2, request, 0, DescribeTopicPartitionsResponseData.class);
            pages.add(page.topics().stream()
                    .flatMap(topic -> topic.partitions().stream().map(state -> topic.name() + state.partitionIndex()))
                    .toList());
            DescribeTopicPartitionsResponseData.Cursor next = page.nextCursor();
            request.setCursor(
                    next == null
                            ? null
                            : new DescribeTopicPartitionsRequestData.Cursor()
                                    .setTopicName(next.topicName())
                                    .setPartitionIndex(next.partitionIndex()));
        } while (request.cursor() != null);

        assertThat(pages)
                .containsExactly(
                        List.of("page-a0", "page-a1"), List.of("page-a2", "page-b0"), List.of("page-b1", "page-b2"));
        assertThat(cluster.admin(admin -> admin.describeTopics(
                                        names, new DescribeTopicsOptions().partitionSizeLimitPerResponse(2))
                                .allTopicNames())
                        .values())
                .hasSize(2)
                .allSatisfy(topic -> assertThat(topic.partitions()).hasSize(3));
    }

    @Test
    void aMoveIsListedUntilTheNewReplicasHaveCaughtUpAndOutlivesTheController() throws Exception {
        int controller = cluster.controller();
        List<Integer> others =
                cluster.ids().stream().filter(id -> id != controller).toList();
        int from = others.get(0);
        Integer[] target = {others.get(1), others.get(2)};
        TopicPartition partition = cluster.createTopic("moving", Map.of(), from, controller);
        Records records = new Records(cluster, partition);
        records.commit(from, "a", "b");
        cluster.stallFollowersOf(from);

        cluster.reassign(partition, target);
        cluster.stop(controller);

        PartitionReassignment listed = moves().get(partition);
        assertThat(listed.addingReplicas()).containsExactly(target);
        assertThat(listed.removingReplicas()).containsExactly(from, controller);
        assertThat(listed.replicas()).hasSize(4);
        cluster.heal();
        cluster.awaitReplicas(partition, target);
        assertThat(moves()).isEmpty();
        records.awaitValues("a", "b");
        Await.untilAsserted(() -> assertThat(cluster.logDir(from)).isDirectoryNotContaining("glob:**/moving-0*"));
    }

    @Test
    void aCancelledMoveLeavesTheReplicasAsTheyWere() throws Exception {
        TopicPartition partition = cluster.createTopic("cancelled", Map.of(), 1, 2);
        new Records(cluster, partition).commit(1, "a");
        cluster.stallFollowersOf(1);
        cluster.reassign(partition, 3, 4);
        Await.untilAsserted(() -> assertThat(cluster.folder(3, partition)).exists());

        cluster.reassign(partition);

        cluster.awaitReplicas(partition, 1, 2);
        assertThat(moves()).isEmpty();
        assertThatThrownBy(() -> cluster.reassign(partition))
                .hasCauseInstanceOf(NoReassignmentInProgressException.class);
        assertThatThrownBy(() -> cluster.reassign(partition, 1, 9))
                .hasCauseInstanceOf(InvalidReplicaAssignmentException.class);
        assertThatThrownBy(() -> cluster.reassign(partition, 1, 1))
                .hasCauseInstanceOf(InvalidReplicaAssignmentException.class);
    }

    @Test
    void theReplicationFactorRisesAndFalls() throws Exception {
        TopicPartition partition = cluster.createTopic("resized", Map.of("min.insync.replicas", "2"), 1);
        Records records = new Records(cluster, partition);
        records.commit(1, "a");
        assertThatThrownBy(() -> cluster.admin(admin -> admin.alterPartitionReassignments(
                                Map.of(partition, Optional.of(new NewPartitionReassignment(List.of(1, 2)))),
                                new AlterPartitionReassignmentsOptions().allowReplicationFactorChange(false))
                        .all()))
                .hasCauseInstanceOf(InvalidReplicationFactorException.class);

        cluster.reassign(partition, 1, 2, 3);
        cluster.awaitReplicas(partition, 1, 2, 3);
        records.commit(1, "b");
        try (LogCapture log = LogCapture.of("io.klamm.replica.partition.Folders")) {
            cluster.reassign(partition, 3);
            cluster.awaitReplicas(partition, 3);
            assertThat(log.warnings()).isEmpty();
        }
        records.commit(3, "c");
        cluster.reassign(partition, 3, 1);
        cluster.awaitReplicas(partition, 3, 1);

        cluster.awaitIdentical(partition);
        records.awaitValues("a", "b", "c");
    }

    private static Map<TopicPartition, PartitionReassignment> moves() throws Exception {
        return cluster.admin(admin -> admin.listPartitionReassignments().reassignments());
    }

    @Test
    void aBrokerThatMissedADeletionCleansUpAndANamesakeInheritsNothing() throws Exception {
        TopicPartition gone = cluster.createTopic("gone", Map.of(), 1, 4);
        TopicPartition reborn = cluster.createTopic("reborn", Map.of(), 1, 4);
        Records records = new Records(cluster, reborn);
        records.commit(1, "old", "older");
        cluster.stop(4);

        cluster.admin(admin -> admin.deleteTopics(List.of("gone", "reborn")).all());
        cluster.admin(admin -> admin.createTopics(List.of(new NewTopic("reborn", 1, (short) 1)))
                .all());
        cluster.awaitInSync("reborn");
        records.commit(cluster.state(reborn).leaderId(), "new");
        assertThat(cluster.folder(4, gone)).exists();
        cluster.startAgain(4);
        cluster.reassign(reborn, 4);

        cluster.awaitReplicas(reborn, 4);
        records.awaitValues("new");
        Await.untilAsserted(() -> assertThat(cluster.logDir(4)).isDirectoryNotContaining("glob:**/{gone-0*,*-stray}"));
    }

    @Test
    void whatOldToolsWriteIsCarriedOut() throws Exception {
        TopicPartition first = new TopicPartition("old", 0);
        try (Tree tree = new Tree(cluster.zooKeeperConnect())) {
            tree.create("/config/topics/old", "{'version':1,'config':{}}");
            tree.create("/brokers/topics/old", "{'version':1,'partitions':{'0':[1,2]}}");
            cluster.awaitState(first, 1, 1, 2);
            new Records(cluster, first).commit(1, "a");

            tree.set("/brokers/topics/old", "{'version':1,'partitions':{'0':[1,2],'1':[3,4]}}");
            cluster.awaitState(new TopicPartition("old", 1), 3, 3, 4);

            request(
                    tree,
                    REASSIGN,
                    "{'version':1,'partitions':[{'topic':'old','partition':0,'replicas':[4,1]},{'topic':'none','partition':0,'replicas':[1]}]}");
            cluster.awaitReplicas(first, 4, 1);
            cluster.awaitState(first, 1, 1, 4);

            request(tree, ELECT, "{'version':1,'partitions':[{'topic':'old','partition':0}]}");
            cluster.awaitState(first, 4, 1, 4);
            new Records(cluster, first).awaitValues("a");

            request(tree, REASSIGN, "no JSON");
            request(tree, "/admin/delete_topics/old", "");
            Await.untilAsserted(() -> assertThat(cluster.folder(4, first)).doesNotExist());
        }
    }

    /** The controller removes a request when it is done. */
    private static void request(Tree tree, String path, String text) throws Exception {
        tree.create(path, text);
        Await.until("the end of " + path, () -> tree.stat(path) == null);
    }
}
