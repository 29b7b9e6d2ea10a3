package io.klamm.integration.security;

import static io.klamm.integration.security.Guest.merged;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.config.BrokerConfig;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.security.NewUsers;
import io.klamm.testkit.TestBroker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three brokers that have only a SASL_SSL listener, with ACLs on. */
class SecuredClusterTest {
    private static final String SCRAM = "SCRAM-SHA-512";
    private static final Authority AUTHORITY = new Authority();

    @TempDir
    Path folder;

    @Test
    void transactionsAreReplicatedAndOutliveABroker() throws Exception {
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start()) {
            for (String user : List.of("broker", "alice", "eve")) {
                NewUsers.add(
                        BrokerConfig.of(Map.of("log.dirs", folder.resolve("1").toString())), user, user + "-secret");
            }
            try (TestBroker first = start(1, zooKeeper);
                    TestBroker second = start(2, zooKeeper);
                    TestBroker third = start(3, zooKeeper)) {
                Guest door = Guest.at(second.port(), "SASL_SSL")
                        .with(AUTHORITY.trusted())
                        .with(Map.of("bootstrap.servers", second.bootstrapServers() + "," + third.bootstrapServers()));
                try (Admin admin = door.as(SCRAM, "broker", "broker-secret").admin()) {
                    Await.until(
                            "three brokers",
                            () -> admin.describeCluster().nodes().get().size() == 3);
                    admin.createTopics(
                                    List.of(new NewTopic("orders", Map.of(0, List.of(1, 2, 3), 1, List.of(2, 3, 1)))))
                            .all()
                            .get();
                    admin.createAcls(List.of(allowAlice(ResourceType.TRANSACTIONAL_ID), allowAlice(ResourceType.TOPIC)))
                            .all()
                            .get();
                }
                Guest alice = door.as(SCRAM, "alice", "alice-secret");
                for (TestBroker broker : List.of(first, second, third)) {
                    awaitAcls(alice, broker);
                }

                try (Producer<String, String> producer =
                                alice.with(Map.of("transactional.id", "orders")).producer();
                        Consumer<String, String> consumer = alice.with(Map.of("isolation.level", "read_committed"))
                                .consumer()) {
                    producer.initTransactions();
                    commit(producer, "before");
                    first.stop();
                    commit(producer, "after");

                    consumer.assign(List.of(new TopicPartition("orders", 0), new TopicPartition("orders", 1)));
                    assertThat(Clients.poll(consumer, 4))
                            .extracting(ConsumerRecord::value)
                            .containsExactlyInAnyOrder("before", "before", "after", "after");
                }
                try (Consumer<String, String> eve =
                        door.as(SCRAM, "eve", "eve-secret").consumer()) {
                    assertThatThrownBy(() -> eve.partitionsFor("orders"))
                            .isInstanceOf(TopicAuthorizationException.class);
                }
            }
        }
    }

    private TestBroker start(int id, ExternalZooKeeper zooKeeper) {
        return TestBroker.start(merged(
                AUTHORITY.issue("CN=broker").inline(),
                AUTHORITY.trusted(),
                Map.of(
                        "broker.id",
                        Integer.toString(id),
                        "log.dirs",
                        folder.resolve(Integer.toString(id)).toString(),
                        "zookeeper.connect",
                        zooKeeper.connectString(),
                        "min.insync.replicas",
                        "2",
                        "transaction.state.log.num.partitions",
                        "1",
                        "transaction.state.log.replication.factor",
                        "3"),
                Map.of(
                        "listeners", "SASL_SSL://127.0.0.1:0",
                        "security.inter.broker.protocol", "SASL_SSL",
                        "sasl.enabled.mechanisms", SCRAM,
                        "sasl.mechanism.inter.broker.protocol", SCRAM,
                        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
                                Guest.scramJaas("username=broker password=\"broker-secret\""),
                        "authorizer.class.name", "kafka.security.authorizer.AclAuthorizer",
                        "super.users", "User:broker")));
    }

    private static void awaitAcls(Guest alice, TestBroker broker) {
        Await.untilAsserted(() -> {
            try (Consumer<String, String> consumer = alice.with(Map.of("bootstrap.servers", broker.bootstrapServers()))
                    .consumer()) {
                assertThat(consumer.listTopics()).containsKey("orders");
            }
        });
    }

    private static void commit(Producer<String, String> producer, String value) throws Exception {
        producer.beginTransaction();
        producer.send(new ProducerRecord<>("orders", 0, null, value)).get();
        producer.send(new ProducerRecord<>("orders", 1, null, value)).get();
        producer.commitTransaction();
    }

    private static AclBinding allowAlice(ResourceType type) {
        return new AclBinding(
                new ResourcePattern(type, "orders", PatternType.LITERAL),
                new AccessControlEntry("User:alice", "*", AclOperation.ALL, AclPermissionType.ALLOW));
    }
}
