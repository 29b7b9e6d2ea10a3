package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Tree;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;

/** A reassignment from brokers 1 and 2 to 2 and 3, which a throttle keeps under way until the next owner lifts it. */
record Move(Site site, String topic) {
    private static final int RECORDS = 1_000;

    /** It is asked for as Kafka 2's tool does, which every owner understands. */
    void begin() throws Exception {
        site.admin(admin -> admin.createTopics(List.of(new NewTopic(topic, Map.of(0, List.of(1, 2)))))
                .all());
        // Kafka heeds this list only when it is changed, not when a topic is created with it.
        site.awaitInSync(List.of(topic));
        // The broker that is asked may not know the topic yet.
        Await.untilAsserted(() -> site.set(
                new ConfigResource(ConfigResource.Type.TOPIC, topic),
                Map.of("follower.replication.throttled.replicas", "0:3")));
        throttle(10);
        try (Producer<String, String> producer = site.clients().producer(Map.of())) {
            for (int number = 0; number < RECORDS; number++) {
                var unused = producer.send(new ProducerRecord<>(topic, "x".repeat(1_000)));
            }
        }
        try (Tree tree = new Tree(site.zooKeeperConnect())) {
            tree.create(
                    "/admin/reassign_partitions",
                    "{'version':1,'partitions':[{'topic':'" + topic + "','partition':0,'replicas':[2,3]}]}");
        }
        Await.untilAsserted(
                () -> assertThat(site.logDir(3).resolve(topic + "-0")).exists());
    }

    void finish() throws Exception {
        Await.untilAsserted(() -> {
            assertThat(state().replicas()).map(Node::id).containsExactlyInAnyOrder(1, 2, 3);
            assertThat(state().isr()).map(Node::id).containsExactlyInAnyOrder(1, 2);
        });
        throttle(1_000_000_000);
        Await.untilAsserted(() -> {
            assertThat(state().replicas()).map(Node::id).containsExactly(2, 3);
            assertThat(site.logDir(1).resolve(topic + "-0")).doesNotExist();
        });
        assertThat(Topics.read(site, topic, "read_uncommitted")).hasSize(RECORDS);
        try (Tree tree = new Tree(site.zooKeeperConnect())) {
            Await.until("the request to go", () -> tree.stat("/admin/reassign_partitions") == null);
        }
    }

    private TopicPartitionInfo state() throws Exception {
        return site.describe(topic).partitions().get(0);
    }

    /** Kafka does not show the rate, so a second key tells when this change, and each before it, is in force. */
    private void throttle(int rate) throws Exception {
        String mark = Integer.toString(2_000_000 + rate);
        site.set("3", Map.of("follower.replication.throttled.rate", Integer.toString(rate), "message.max.bytes", mark));
        site.awaitSetting(3, "message.max.bytes", mark);
    }
}
