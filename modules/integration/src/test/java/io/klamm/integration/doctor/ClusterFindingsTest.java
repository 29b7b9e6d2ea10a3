package io.klamm.integration.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Maps;
import io.klamm.doctor.rules.Finding;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each test causes a fault in a healthy cluster, and puts it right as the doctor advises. */
class ClusterFindingsTest {
    private static final String FOLLOWER_RATE = "follower.replication.throttled.rate";

    private static TestCluster cluster;
    private static String address;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.start(3, Map.of("replica.lag.time.max.ms", "1000"));
        address = "127.0.0.1:" + cluster.port(1);
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
    }

    @AfterEach
    void endHealthy() throws Exception {
        cluster.heal();
        Checkup.awaitHealthy(address);
        // A broker may still list a topic that the test has deleted through another.
        Await.untilAsserted(() -> {
            Set<String> topics = cluster.admin(admin -> admin.listTopics().names());
            cluster.admin(admin -> admin.deleteTopics(topics).all());
        });
    }

    @Test
    void aStoppedBrokerIsNamedAsTheCauseAndLeadsNothingOnItsReturn() throws Exception {
        cluster.createTopic("alone", Map.of(), 3);
        cluster.createTopic("strict", Map.of("min.insync.replicas", "2"), 1, 3);
        create("shared", 4, List.of(3, 2));

        cluster.stop(3);

        Finding offline = Checkup.await(address, "offline", "1 partition is offline: alone-0");
        assertThat(offline.severity()).isEqualTo(Finding.Severity.CRITICAL);
        assertThat(offline.why()).contains("broker 3 is down");
        assertThat(offline.remedy()).isEqualTo("Start broker 3.");
        Finding underReplicated = Checkup.await(address, "under-replicated", "5 partitions are");
        assertThat(underReplicated.why()).isEqualTo("Broker 3 is down.");
        Finding refusing = Checkup.await(address, "min-isr", "1 partition is below min ISR: strict-0");
        assertThat(refusing.why()).contains("acks=all", "broker 3 is down");
        List.of(underReplicated, refusing).forEach(Checkup::follow);

        cluster.startAgain(3);

        Checkup.follow(Checkup.await(address, "leader-skew", "Others lead 4 of the 5 partitions that prefer broker 3"));
    }

    @Test
    void anOfflinePartitionWaitsForTheReplicaThatWasLastInSync() throws Exception {
        TopicPartition partition = cluster.createTopic("handed-down", Map.of(), 2, 3);
        cluster.stop(2);
        cluster.awaitState(partition, 3, 3);
        cluster.stop(3);
        cluster.startAgain(2);

        Finding offline = Checkup.await(address, "offline", "handed-down-0");

        assertThat(offline.why()).contains("broker 3 is down").doesNotContain("broker 2");
        Checkup.follow(offline);
        cluster.awaitState(partition, 2, 2);
    }

    @Test
    void aFollowerThatIsUpButCutOffIsToldFromOneThatIsDown() throws Exception {
        cluster.createTopic("cut", Map.of(), 1, 2);
        cluster.stallFollowersOf(1);
        try (Producer<String, String> producer = cluster.clients().producer(Map.of("acks", "1"))) {
            producer.send(new ProducerRecord<>("cut", "only on the leader")).get();
        }

        assertThat(Checkup.await(address, "under-replicated", "cut-0").why())
                .isEqualTo("Broker 2 is up but not in sync.");
    }

    @Test
    void aBrokerThatIsAssignedMostLeadersNeedsAReassignment() throws Exception {
        create("lopsided", 9, List.of(2));

        assertThat(Checkup.await(address, "leader-skew", "Broker 2 is the preferred leader of 9 of 9")
                        .commands())
                .singleElement()
                .asString()
                .contains("kafka-reassign-partitions.sh", "--broker-list 1,2,3");

        cluster.admin(admin -> admin.deleteTopics(List.of("lopsided")).all());
    }

    @Test
    void aSettingOfOneBrokerIsShownWithEachValue() throws Exception {
        set(ConfigResource.Type.BROKER, "2", "message.max.bytes", "2000000");

        Finding differing = Checkup.await(address, "settings", "message.max.bytes");

        assertThat(differing.why()).contains("on brokers 1, 3", "\"2000000\" on broker 2");
        Checkup.follow(differing);
    }

    @Test
    void aThrottleIsInOrderWhileItsMoveLastsAndForgottenAfterIt() throws Exception {
        TopicPartition moving =
                cluster.createTopic("moving", Map.of("follower.replication.throttled.replicas", "0:2"), 1);
        set(ConfigResource.Type.BROKER, "2", FOLLOWER_RATE, "1000000");
        cluster.stallFollowersOf(1);
        cluster.reassign(moving, 2);
        cluster.awaitState(moving, state -> assertThat(state.replicaNodes()).hasSize(2));
        Checkup.awaitHealthy(address);

        cluster.heal();
        cluster.awaitReplicas(moving, 2);

        List<Finding> forgotten = Checkup.of(address).findings("throttles");
        assertThat(forgotten)
                .extracting(Finding::what)
                .containsExactly(
                        "Topic moving has throttled replicas, but no reassignment needs that",
                        "A replication throttle is set on broker 2, but no reassignment needs that");
        forgotten.forEach(Checkup::follow);
    }

    private static void create(String topic, int partitions, List<Integer> replicas) throws Exception {
        Map<Integer, List<Integer>> assignment = Maps.toMap(ContiguousSet.closedOpen(0, partitions), index -> replicas);
        cluster.admin(admin ->
                admin.createTopics(List.of(new NewTopic(topic, assignment))).all());
        cluster.awaitInSync(topic);
    }

    private static void set(ConfigResource.Type type, String name, String key, String value) throws Exception {
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
        cluster.admin(admin -> admin.incrementalAlterConfigs(Map.of(new ConfigResource(type, name), List.of(change)))
                .all());
    }
}
