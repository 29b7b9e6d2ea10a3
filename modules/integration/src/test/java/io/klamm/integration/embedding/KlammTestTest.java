package io.klamm.integration.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.testkit.KlammCluster;
import io.klamm.testkit.KlammTest;
import io.klamm.testkit.TestBroker;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The annotation, as a user's test would have it. */
@KlammTest(
        brokers = 3,
        settings = {
            "min.insync.replicas = 2",
            "authorizer.class.name=kafka.security.authorizer.AclAuthorizer",
            "super.users=User:alice"
        },
        topics = {
            @KlammTest.Topic(name = "orders", partitions = 3),
            @KlammTest.Topic(name = "state", replicas = 2, settings = "cleanup.policy=compact")
        },
        users = {
            @KlammTest.User(name = "alice", password = "a \"quoted\\ secret"),
            @KlammTest.User(name = "bob", password = "bob-secret")
        })
@TestMethodOrder(MethodOrderer.MethodName.class)
class KlammTestTest {
    private static KlammCluster shared;

    @BeforeAll
    static void remember(KlammCluster cluster) {
        shared = cluster;
    }

    @Test
    void acknowledgedRecordsOutliveAKilledLeader(KlammCluster cluster) throws Exception {
        Clients clients = new Clients(cluster.bootstrapServers());
        int leader = cluster.leaderOf("orders", 0);
        try (Producer<String, String> producer = clients.producer(cluster.clientSettings());
                Consumer<String, String> consumer = clients.consumer(cluster.clientSettings())) {
            producer.send(new ProducerRecord<>("orders", 0, null, "before")).get();

            cluster.kill(leader);

            assertThat(cluster.running()).hasSize(2).contains(cluster.leaderOf("orders", 0), cluster.controller());
            producer.send(new ProducerRecord<>("orders", 0, null, "after")).get();
            consumer.assign(List.of(new TopicPartition("orders", 0)));
            assertThat(Clients.poll(consumer, 2)).map(ConsumerRecord::value).containsExactly("before", "after");
        }
    }

    @Test
    void nextTestFindsTheClusterWholeWithItsTopics(KlammCluster cluster) throws Exception {
        assertThat(cluster).isSameAs(shared);
        assertThat(cluster.running()).containsExactly(1, 2, 3);
        try (Admin admin = Admin.create(cluster.clientSettings("alice"))) {
            Map<String, TopicDescription> topics = admin.describeTopics(List.of("orders", "state"))
                    .allTopicNames()
                    .get();
            assertThat(topics.get("orders").partitions())
                    .hasSize(3)
                    .allSatisfy(partition -> assertThat(partition.isr()).hasSize(3));
            assertThat(topics.get("state").partitions().get(0).replicas()).hasSize(2);
            ConfigResource state = new ConfigResource(ConfigResource.Type.TOPIC, "state");
            org.apache.kafka.clients.admin.Config settings =
                    admin.describeConfigs(List.of(state)).all().get().get(state);
            assertThat(settings.get("cleanup.policy").value()).isEqualTo("compact");
            assertThat(settings.get("min.insync.replicas").value()).isEqualTo("2");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SCRAM-SHA-256", "SCRAM-SHA-512"})
    void usersLogInByScramTooAndHaveOnlyTheirRights(String mechanism, KlammCluster cluster) throws Exception {
        Map<String, Object> settings = cluster.clientSettings("bob");
        settings.put("sasl.mechanism", mechanism);
        settings.put(
                "sasl.jaas.config",
                ScramLoginModule.class.getName() + " required username=bob password=\"bob-secret\";");
        try (Admin admin = Admin.create(settings)) {
            assertThat(admin.listTopics().names().get()).isEmpty();
        }
    }

    @Test
    void mistakesAreNamed(KlammCluster cluster) {
        assertThatThrownBy(() -> cluster.clientSettings("carol")).hasMessage("No user carol is among [alice, bob]");
        assertThatThrownBy(() -> cluster.kill(4)).hasMessage("No broker 4 is among [1, 2, 3]");
        assertThatThrownBy(() -> cluster.leaderOf("orders", 3)).hasMessageContaining("no partition 3");
        assertThatThrownBy(() -> cluster.createTopic("wide", 1, 4, Map.of()))
                .hasMessageStartingWith("Topic wide cannot be created: ")
                .hasMessageContaining("4");
        assertThatThrownBy(() -> KlammCluster.builder().brokers(0)).hasMessageContaining("from 1 to 32");
        assertThatThrownBy(() -> KlammCluster.builder().user("a b", "secret")).hasMessageContaining("\"a b\"");
        assertThatThrownBy(() -> KlammCluster.builder()
                        .settings(Map.of("num.partitions", "0"))
                        .start())
                .hasMessageContaining("num.partitions");
    }

    @Test
    @KlammTest(topics = @KlammTest.Topic(name = "own"))
    void killOfAMethodsOwnBrokerSavesNothingAndTellsNobody(KlammCluster cluster, TestBroker broker) throws Exception {
        assertThat(cluster).isNotSameAs(shared);
        try (Producer<String, String> producer = new Clients(broker.bootstrapServers()).producer(Map.of())) {
            producer.send(new ProducerRecord<>("own", "before")).get();
            ZooKeeper zooKeeper = ExternalZooKeeper.connect(cluster.zooKeeperConnect());
            try {
                broker.kill();
                assertThat(zooKeeper.exists("/brokers/ids/1", false)).isNotNull();
            } finally {
                zooKeeper.close();
            }
            assertThat(broker.logDir().resolve(".kafka_cleanshutdown")).doesNotExist();
            assertThat(broker.logDir().resolve("own-0")).isDirectoryNotContaining("glob:**.snapshot");

            broker.restart();

            assertThat(producer.send(new ProducerRecord<>("own", "after")).get().offset())
                    .isOne();
        }
        cluster.stop(1);
        assertThat(broker.logDir().resolve(".kafka_cleanshutdown")).exists();
        assertThat(broker.logDir().resolve("own-0")).isDirectoryContaining("glob:**.snapshot");
    }

    @Nested
    class Inside {
        @Test
        void nestedClassSharesTheCluster(KlammCluster cluster) {
            assertThat(cluster).isSameAs(shared);
        }
    }
}
