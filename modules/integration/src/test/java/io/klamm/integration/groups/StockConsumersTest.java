package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.GroupSubscribedToTopicException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups as the stock consumer and admin client use them. */
class StockConsumersTest {
    private static final int PARTITIONS = 2;

    private static TestBroker broker;
    private static Clients clients;
    private static Admin admin;

    @BeforeAll
    static void start() {
        broker = TestBroker.start();
        clients = new Clients(broker.bootstrapServers());
        admin = clients.admin();
    }

    @AfterAll
    static void stop() {
        admin.close();
        broker.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"RangeAssignor", "CooperativeStickyAssignor"})
    void membersShareTheWorkAndTakeOverAtCommits(String assignor) throws Exception {
        String name = assignor;
        Map<String, String> settings =
                Map.of("partition.assignment.strategy", "org.apache.kafka.clients.consumer." + assignor);
        clients.createTopic(name, PARTITIONS, Map.of());
        try (Consumer<String, String> first = member(name, settings)) {
            produceToEach(name, "before");
            Clients.poll(first, PARTITIONS);
            first.commitSync();

            try (Consumer<String, String> second = member(name, settings)) {
                Await.until("one partition each", () -> {
                    assertThat(first.poll(Duration.ofMillis(20))).isEmpty();
                    assertThat(second.poll(Duration.ofMillis(20))).isEmpty();
                    return first.assignment().size() == 1 && second.assignment().size() == 1;
                });
                assertThat(first.assignment()).doesNotContainAnyElementsOf(second.assignment());
                produceToEach(name, "shared");
                for (Consumer<String, String> member : List.of(first, second)) {
                    assertThat(Clients.poll(member, 1))
                            .extracting(ConsumerRecord::value)
                            .containsExactly("shared");
                    member.commitSync();
                }
            }

            Await.until("the take-over", () -> {
                assertThat(first.poll(Duration.ofMillis(20))).isEmpty();
                return first.assignment().size() == PARTITIONS;
            });
            produceToEach(name, "after");
            assertThat(Clients.poll(first, PARTITIONS))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("after", "after");
        }
    }

    @Test
    void aStaticMemberComesBackWithoutARebalance() throws Exception {
        String name = "static";
        clients.createTopic(name, PARTITIONS, Map.of());
        List<Integer> generations = new ArrayList<>();
        for (String value : List.of("one", "two")) {
            produceToEach(name, value);
            try (Consumer<String, String> member = member(name, Map.of("group.instance.id", "pod-0"))) {
                assertThat(Clients.poll(member, PARTITIONS))
                        .extracting(ConsumerRecord::value)
                        .containsExactly(value, value);
                member.commitSync();
                generations.add(member.groupMetadata().generationId());
            }
        }

        assertThat(generations).containsExactly(1, 1);
    }

    @Test
    void anOperatorDescribesListsAndDeletes() throws Exception {
        String name = "operated";
        TopicPartition partition = new TopicPartition(name, 0);
        clients.createTopic(name, PARTITIONS, Map.of());
        produceToEach(name, "one");
        try (Consumer<String, String> member = member(name, Map.of("client.id", "reader"))) {
            Clients.poll(member, PARTITIONS);
            member.commitSync();

            ConsumerGroupDescription described =
                    admin.describeConsumerGroups(List.of(name)).all().get().get(name);
            assertThat(described.groupState()).isEqualTo(GroupState.STABLE);
            assertThat(described.members()).singleElement().satisfies(only -> {
                assertThat(only.clientId()).isEqualTo("reader");
                assertThat(only.host()).isEqualTo("/127.0.0.1");
                assertThat(only.assignment().topicPartitions()).isEqualTo(member.assignment());
            });
            assertThat(admin.listGroups().all().get())
                    .extracting(GroupListing::groupId)
                    .contains(name);
            assertThatThrownBy(() ->
                            admin.deleteConsumerGroups(List.of(name)).all().get())
                    .hasCauseInstanceOf(GroupNotEmptyException.class);
            assertThatThrownBy(() -> admin.deleteConsumerGroupOffsets(name, Set.of(partition))
                            .all()
                            .get())
                    .hasCauseInstanceOf(GroupSubscribedToTopicException.class);
        }

        admin.deleteConsumerGroupOffsets(name, Set.of(partition)).all().get();
        assertThat(offsets(name)).containsOnlyKeys(new TopicPartition(name, 1));
        admin.deleteConsumerGroups(List.of(name)).all().get();
        assertThat(offsets(name)).isEmpty();
        assertThat(admin.listGroups().all().get())
                .extracting(GroupListing::groupId)
                .doesNotContain(name);
    }

    @Test
    void aRecreatedTopicIsReadFromItsStart() throws Exception {
        String name = "recreated";
        for (String value : List.of("old", "new")) {
            clients.createTopic(name, PARTITIONS, Map.of());
            produceToEach(name, value);
            try (Consumer<String, String> member = member(name, Map.of())) {
                assertThat(Clients.poll(member, PARTITIONS))
                        .extracting(ConsumerRecord::value)
                        .containsExactly(value, value);
                member.commitSync();
            }
            admin.deleteTopics(List.of(name)).all().get();
            assertThat(offsets(name)).isEmpty();
        }
    }

    private static Map<TopicPartition, OffsetAndMetadata> offsets(String group) throws Exception {
        return admin.listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get();
    }

    /** Reads the topic {@code name} in the group of that name. */
    private static Consumer<String, String> member(String name, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("group.id", name);
        all.put("heartbeat.interval.ms", "50");
        Consumer<String, String> consumer = clients.consumer(all);
        consumer.subscribe(List.of(name));
        return consumer;
    }

    private static void produceToEach(String topic, String value) throws Exception {
        try (Producer<String, String> producer = clients.producer(Map.of())) {
            for (int partition = 0; partition < PARTITIONS; partition++) {
                producer.send(new ProducerRecord<>(topic, partition, null, value))
                        .get();
            }
        }
    }
}
