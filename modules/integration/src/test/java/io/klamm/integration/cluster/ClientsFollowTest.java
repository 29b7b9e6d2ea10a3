package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.TestCluster;
import io.klamm.integration.fixture.Tree;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How clients find the broker that serves them now. */
class ClientsFollowTest {
    private static final int FETCH_WITH_ENDPOINTS = 16;

    private static TestCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.start(
                3,
                Map.of(
                        "replica.selector.class",
                        "org.apache.kafka.common.replica.RackAwareReplicaSelector",
                        "min.insync.replicas",
                        "2"));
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
    void aFormerLeaderNamesTheNewOneWithItsAddress() throws Exception {
        TopicPartition partition = cluster.createTopic("moved", Map.of(), 1, 2, 3);
        cluster.reassign(partition, 2, 1, 3);
        cluster.admin(admin ->
                admin.electLeaders(ElectionType.PREFERRED, Set.of(partition)).all());
        cluster.awaitState(partition, 2, 1, 2, 3);
        new Records(cluster, partition).commit(2, "copied by the former leader");
        int epoch = cluster.state(partition).leaderEpoch();

        ProduceResponseData produced = cluster.ask(
                1,
                Requests.produce("moved", Requests.batchOf("v")),
                Requests.PRODUCE_VERSION,
                ProduceResponseData.class);
        assertThat(Requests.answerIn(produced).errorCode()).isEqualTo(Errors.NOT_LEADER_OR_FOLLOWER.code());
        assertThat(Requests.answerIn(produced).currentLeader())
                .isEqualTo(new ProduceResponseData.LeaderIdAndEpoch()
                        .setLeaderId(2)
                        .setLeaderEpoch(epoch));
        assertThat(produced.nodeEndpoints())
                .map(node -> List.of(node.nodeId(), node.host(), node.port(), node.rack()))
                .containsExactly(List.of(2, "127.0.0.1", cluster.port(2), "rack-2"));

        FetchRequestData fetch = Requests.fetch("moved", 0);
        fetch.topics()
                .get(0)
                .setTopicId(cluster.admin(
                                admin -> admin.describeTopics(List.of("moved")).allTopicNames())
                        .get("moved")
                        .topicId());
        fetch.topics().get(0).partitions().get(0).setCurrentLeaderEpoch(epoch - 1);
        FetchResponseData fetched = cluster.ask(1, fetch, FETCH_WITH_ENDPOINTS, FetchResponseData.class);
        assertThat(Requests.answerIn(fetched).errorCode()).isEqualTo(Errors.FENCED_LEADER_EPOCH.code());
        assertThat(Requests.answerIn(fetched).currentLeader())
                .isEqualTo(
                        new FetchResponseData.LeaderIdAndEpoch().setLeaderId(2).setLeaderEpoch(epoch));
        assertThat(fetched.nodeEndpoints())
                .map(node -> List.of(node.nodeId(), node.host(), node.port(), node.rack()))
                .containsExactly(List.of(2, "127.0.0.1", cluster.port(2), "rack-2"));
    }

    @Test
    void aConsumerReadsFromTheFollowerInItsRackWhileThatIsUp() throws Exception {
        TopicPartition partition = cluster.createTopic("near", Map.of(), 1, 2, 3);
        Records records = new Records(cluster, partition);
        records.commit(1, "a");

        try (Consumer<String, String> consumer = cluster.clients().consumer(Map.of("client.rack", "rack-3"))) {
            consumer.assign(List.of(partition));
            assertThat(Clients.poll(consumer, 1)).map(ConsumerRecord::value).containsExactly("a");
            records.commit(1, "b");
            assertThat(Clients.poll(consumer, 1)).map(ConsumerRecord::value).containsExactly("b");
            assertThat(consumer.metrics().values())
                    .filteredOn(metric -> metric.metricName().name().equals("preferred-read-replica"))
                    .map(Metric::metricValue)
                    .containsOnly(3);

            cluster.stop(3);
            records.commit(1, "c");
            assertThat(Clients.poll(consumer, 1)).map(ConsumerRecord::value).containsExactly("c");
        }
    }

    @Test
    void aGroupMovesWithItsMembersAndOffsets() throws Exception {
        TopicPartition partition = cluster.createTopic("grouped", Map.of(), 1, 2, 3);
        new Records(cluster, partition).commit(1, "a", "b", "c");

        try (Consumer<String, String> consumer = cluster.clients().consumer(Map.of("group.id", "movers"))) {
            consumer.subscribe(List.of("grouped"));
            Clients.poll(consumer, 3);
            consumer.commitSync(Map.of(partition, new OffsetAndMetadata(2)));
            ConsumerGroupMetadata member = consumer.groupMetadata();
            int first = describeGroup().coordinator().id();

            cluster.stop(first);

            assertThat(describeGroup().coordinator().id()).isNotEqualTo(first);
            assertThat(describeGroup().members())
                    .map(MemberDescription::consumerId)
                    .containsExactly(member.memberId());
            assertThat(committed(partition)).isEqualTo(2);
            consumer.commitSync(Map.of(partition, new OffsetAndMetadata(3)));
            assertThat(consumer.groupMetadata()).isEqualTo(member);

            cluster.heal();
            cluster.awaitInSync(Topic.GROUP_METADATA_TOPIC_NAME);
            cluster.admin(
                    admin -> admin.electLeaders(ElectionType.PREFERRED, null).partitions());
            Await.untilAsserted(
                    () -> assertThat(describeGroup().coordinator().id()).isEqualTo(first));
            assertThat(committed(partition)).isEqualTo(3);
        }
    }

    private static ConsumerGroupDescription describeGroup() throws Exception {
        return cluster.admin(
                        admin -> admin.describeConsumerGroups(List.of("movers")).all())
                .get("movers");
    }

    private static long committed(TopicPartition partition) throws Exception {
        return cluster.admin(admin -> admin.listConsumerGroupOffsets("movers").partitionsToOffsetAndMetadata())
                .get(partition)
                .offset();
    }

    @Test
    void aStoppingBrokerHandsItsPartitionsOverWhileItIsStillRegistered() throws Exception {
        TopicPartition partition = cluster.createTopic("handed", Map.of(), 3, 1, 2);
        try (Tree tree = new Tree(cluster.zooKeeperConnect())) {
            cluster.stop(3);

            long leftAt = tree.stat("/brokers/ids").getPzxid();
            assertThat(tree.stat("/brokers/topics/handed/partitions/0/state").getMzxid())
                    .isLessThan(leftAt);
        }
        cluster.awaitState(partition, 1, 1, 2);
    }
}
