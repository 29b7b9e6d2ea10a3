package io.klamm.integration.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.Load;
import io.klamm.integration.fixture.Load.Placed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** kill -9 while a producer writes and a group commits, and a restart at once. */
class KillUnderLoadIT {
    private static final String TOPIC = "orders";
    private static final int PARTITIONS = 3;
    private static final int KILLS = 2;

    @Test
    void withTheEmbeddedZooKeeper() throws Exception {
        assertNothingIsLostOrDoubled(Map.of());
    }

    @Test
    void withAnExternalZooKeeperThatStillHoldsTheOldRegistration() throws Exception {
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start()) {
            // The dead broker's session outlives the deadline of any wait in this test.
            assertNothingIsLostOrDoubled(Map.of(
                    "zookeeper.connect",
                    zooKeeper.connectString() + "/kafka",
                    "zookeeper.session.timeout.ms",
                    "120000"));
        }
    }

    private static void assertNothingIsLostOrDoubled(Map<String, String> settings) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start(settings)) {
            Clients clients = broker.clients();
            clients.createTopic(TOPIC, PARTITIONS, Map.of("segment.bytes", "1048576"));
            List<Placed> readByGroup = new ArrayList<>();
            Load load = new Load(clients, TOPIC, PARTITIONS, Duration.ZERO);
            load.start();
            int sent;
            try {
                for (int kill = 0; kill < KILLS; kill++) {
                    load.awaitFurtherAnswers(15_000);
                    readByGroup.addAll(readSomeAndCommit(clients));
                    broker.kill();
                    broker.startAgain();
                }
                load.awaitFurtherAnswers(1_000);
            } finally {
                sent = load.finish();
            }

            assertThat(load.failures()).isEmpty();
            assertThat(load.acknowledged().size()).isEqualTo(sent);
            // Each of the group's members took over at the commit of the one before, across a kill.
            readByGroup.addAll(readTheRest(clients, "group"));
            assertSameRecordsOnceEach(readByGroup, load.acknowledged());
            assertSameRecordsOnceEach(readTheRest(clients, "from-the-start"), load.acknowledged());
        }
    }

    private static List<Placed> readSomeAndCommit(Clients clients) {
        try (Consumer<String, String> member = clients.consumer(Map.of("group.id", "group"))) {
            member.subscribe(List.of(TOPIC));
            List<ConsumerRecord<String, String>> records = Clients.poll(member, 2_000);
            member.commitSync();
            return records.stream().map(KillUnderLoadIT::placed).toList();
        }
    }

    private static List<Placed> readTheRest(Clients clients, String group) {
        List<Placed> read = new ArrayList<>();
        try (Consumer<String, String> member = clients.consumer(Map.of("group.id", group))) {
            Map<TopicPartition, Long> ends = member.endOffsets(IntStream.range(0, PARTITIONS)
                    .mapToObj(partition -> new TopicPartition(TOPIC, partition))
                    .toList());
            member.subscribe(List.of(TOPIC));
            Await.until("the end of every partition", () -> {
                // Waiting pauses between polls, which would make a long log slow to read.
                int before;
                do {
                    before = read.size();
                    member.poll(Duration.ofMillis(50)).forEach(record -> read.add(placed(record)));
                } while (read.size() > before);
                return member.assignment().equals(ends.keySet())
                        && ends.keySet().stream().allMatch(at -> member.position(at) >= ends.get(at));
            });
        }
        return read;
    }

    private static void assertSameRecordsOnceEach(List<Placed> read, List<Placed> acknowledged) {
        Set<Placed> distinct = Set.copyOf(read);
        Set<Placed> expected = Set.copyOf(acknowledged);
        assertThat(Sets.difference(expected, distinct)).as("lost").isEmpty();
        assertThat(Sets.difference(distinct, expected)).as("stored twice").isEmpty();
        assertThat(read.size() - distinct.size()).as("read twice").isZero();
        assertThat(read)
                .as("in the order of sending")
                .allMatch(at -> at.number() == at.offset() * PARTITIONS + at.partition());
    }

    private static Placed placed(ConsumerRecord<String, String> record) {
        return new Placed(record.partition(), record.offset(), Integer.parseInt(record.key()));
    }
}
