package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.GroupSubscribedToTopicException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The consumer protocol as the stock consumer and admin client use it. */
class ConsumerProtocolTest {
    private static final int PARTITIONS = 4;
    private static final Map<String, String> NEW = Map.of("group.protocol", "consumer");

    private static TestBroker broker;
    private static Clients clients;
    private static Admin admin;
    private static Producer<String, String> producer;

    private final List<Consumer<String, String>> running = new ArrayList<>();
    private final List<String> read = new ArrayList<>();
    private final List<String> written = new ArrayList<>();
    private final Map<TopicPartition, Object> owners = new HashMap<>();
    private final List<String> mishaps = new ArrayList<>();

    @BeforeAll
    static void start() {
        broker = TestBroker.start(
                Map.of("group.consumer.min.heartbeat.interval.ms", "50", "group.consumer.heartbeat.interval.ms", "50"));
        clients = new Clients(broker.bootstrapServers());
        admin = clients.admin();
        producer = clients.producer(Map.of());
    }

    @AfterAll
    static void stop() {
        producer.close();
        admin.close();
        broker.close();
    }

    @AfterEach
    void close() {
        running.forEach(Consumer::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"uniform", "range"})
    void membersShareTheWorkThroughGrowthAndARestart(String assignor) throws Exception {
        Map<String, String> settings = Map.of("group.protocol", "consumer", "group.remote.assignor", assignor);
        clients.createTopic(assignor, PARTITIONS, Map.of());
        member(assignor, settings);
        work(assignor, PARTITIONS);
        member(assignor, settings);
        work(assignor, PARTITIONS);

        admin.createPartitions(Map.of(assignor, NewPartitions.increaseTo(PARTITIONS + 2)))
                .all()
                .get();
        settle(PARTITIONS + 2);
        ConsumerGroupDescription before = describe(assignor);
        broker.restart();
        work(assignor, PARTITIONS);

        assertThat(before.partitionAssignor()).isEqualTo(assignor);
        assertThat(describe(assignor).groupEpoch()).isEqualTo(before.groupEpoch());
        stop(0);
        settle(PARTITIONS + 2);
    }

    @ParameterizedTest
    @CsvSource({"RangeAssignor,false", "CooperativeStickyAssignor,false", "CooperativeStickyAssignor,true"})
    void aGroupRollsToTheNewProtocolAndBack(String assignor, boolean isStatic) throws Exception {
        String name = assignor + "-" + isStatic;
        Map<String, String> classic = Map.of(
                "partition.assignment.strategy",
                "org.apache.kafka.clients.consumer." + assignor,
                "heartbeat.interval.ms",
                "50");
        clients.createTopic(name, PARTITIONS, Map.of());
        List<GroupType> types = new ArrayList<>();
        int started = 0;
        for (Map<String, String> protocol : List.of(classic, classic, NEW, NEW, classic, classic)) {
            if (running.size() == 2) {
                stop(0);
            }
            Map<String, String> settings = new HashMap<>(protocol);
            if (isStatic) {
                settings.put("group.instance.id", "pod-" + started++ % 2);
            }
            member(name, settings);
            work(name, PARTITIONS);
            types.add(describe(name).type());
        }

        assertThat(types)
                .startsWith(
                        GroupType.CLASSIC,
                        GroupType.CLASSIC,
                        GroupType.CONSUMER,
                        GroupType.CONSUMER,
                        GroupType.CONSUMER);
        Await.until("a classic group", () -> {
            poll();
            return describe(name).type() == GroupType.CLASSIC;
        });
        work(name, PARTITIONS);
    }

    @Test
    void anExpressionTakesInNewTopics() throws Exception {
        clients.createTopic("re-1", 1, Map.of());
        clients.createTopic("not-re-1", 1, Map.of());
        Consumer<String, String> member = consumer("re", NEW);
        member.subscribe(new SubscriptionPattern("re-\\d"), new Ownership(member));
        work("re-1", 1);

        clients.createTopic("re-2", 2, Map.of());
        settle(3);

        assertThat(member.assignment()).extracting(TopicPartition::topic).containsOnly("re-1", "re-2");
    }

    @Test
    void aStaticMemberComesBackInItsEpochUntilAnOperatorRemovesIt() throws Exception {
        String name = "static";
        clients.createTopic(name, PARTITIONS, Map.of());
        Set<Optional<Integer>> epochs = new HashSet<>();
        for (int run = 0; run < 2; run++) {
            member(name, Map.of("group.protocol", "consumer", "group.instance.id", "pod-0"));
            work(name, PARTITIONS);
            stop(0);
            epochs.add(describe(name).groupEpoch());
        }
        assertThat(epochs).hasSize(1);
        assertThat(describe(name).members()).hasSize(1);

        admin.removeMembersFromConsumerGroup(
                        name, new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove("pod-0"))))
                .all()
                .get();

        assertThat(describe(name).groupState()).isEqualTo(GroupState.EMPTY);
    }

    @Test
    void anOperatorListsAndDeletes() throws Exception {
        String name = "operated";
        Set<TopicPartition> first = Set.of(new TopicPartition(name, 0));
        clients.createTopic(name, PARTITIONS, Map.of());
        member(name, NEW);
        work(name, PARTITIONS);

        assertThat(list(GroupType.CONSUMER)).contains(name);
        assertThat(list(GroupType.CLASSIC)).doesNotContain(name);
        assertThatThrownBy(() -> admin.deleteConsumerGroups(List.of(name)).all().get())
                .hasCauseInstanceOf(GroupNotEmptyException.class);
        assertThatThrownBy(() ->
                        admin.deleteConsumerGroupOffsets(name, first).all().get())
                .hasCauseInstanceOf(GroupSubscribedToTopicException.class);

        stop(0);
        admin.deleteConsumerGroupOffsets(name, first).all().get();
        assertThat(admin.listConsumerGroupOffsets(name)
                        .partitionsToOffsetAndMetadata()
                        .get())
                .hasSize(PARTITIONS - 1);
        admin.deleteConsumerGroups(List.of(name)).all().get();
        assertThat(list(GroupType.CONSUMER)).doesNotContain(name);
    }

    private static List<String> list(GroupType type) throws Exception {
        return admin.listGroups(new ListGroupsOptions().withTypes(Set.of(type))).all().get().stream()
                .map(GroupListing::groupId)
                .toList();
    }

    private static ConsumerGroupDescription describe(String name) throws Exception {
        return admin.describeConsumerGroups(List.of(name)).all().get().get(name);
    }

    /** Reads the topic {@code name} in the group of that name. */
    private void member(String name, Map<String, String> settings) {
        Consumer<String, String> member = consumer(name, settings);
        member.subscribe(List.of(name), new Ownership(member));
    }

    private Consumer<String, String> consumer(String group, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(Map.of("group.id", group, "fetch.max.wait.ms", "20", "enable.auto.commit", "true"));
        running.add(clients.consumer(all));
        return running.get(running.size() - 1);
    }

    private void stop(int index) {
        Consumer<String, String> member = running.remove(index);
        member.close();
        owners.values().removeIf(member::equals);
    }

    /** Once the members have equal shares, they read one more record of each partition, and none that was read. */
    private void work(String topic, int partitions) throws Exception {
        for (int partition = 0; partition < partitions; partition++) {
            written.add("record " + written.size());
            producer.send(new ProducerRecord<>(topic, partition, null, Iterables.getLast(written)))
                    .get();
        }
        settle(Math.max(partitions, owners.size()));
        Await.until("the records", () -> {
            poll();
            return read.size() >= written.size();
        });
        assertThat(read).containsExactlyInAnyOrderElementsOf(written);
    }

    private void settle(int partitions) {
        Await.until("equal shares of " + partitions, () -> {
            poll();
            return running.stream().allMatch(member -> member.assignment().size() == partitions / running.size());
        });
    }

    private void poll() {
        running.forEach(member -> member.poll(Duration.ofMillis(10)).forEach(record -> read.add(record.value())));
        assertThat(mishaps).isEmpty();
    }

    /** Its calls come on the test's thread. */
    private final class Ownership implements ConsumerRebalanceListener {
        private final Object member;

        Ownership(Object member) {
            this.member = member;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            for (TopicPartition partition : partitions) {
                if (owners.put(partition, member) != null) {
                    mishaps.add(partition + " has two owners");
                }
            }
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            partitions.forEach(owners::remove);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            mishaps.add(partitions + " were lost");
        }
    }
}
