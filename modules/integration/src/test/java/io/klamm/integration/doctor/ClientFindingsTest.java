package io.klamm.integration.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.doctor.rules.Finding;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.transactions.RawProducer;
import io.klamm.testkit.TestBroker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that clients cause, on one broker. */
class ClientFindingsTest {
    private static TestBroker broker;
    private static String address;
    private static Clients clients;

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.start(Map.of(
                "transaction.state.log.num.partitions", "1",
                "transaction.partition.verification.enable", "false"));
        address = broker.bootstrapServers();
        clients = new Clients(address);

        Checkup fresh = Checkup.of(address);
        assertThat(fresh.exitCode()).isZero();
        assertThat(fresh.report().passed()).hasSize(12);
        assertThat(Checkup.of(address).report().topics())
                .as("the topics that looking has created")
                .isZero();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void aMinIsrAboveTheReplicasIsExplainedInWords() throws Exception {
        clients.createTopic("promise", 1, Map.of("min.insync.replicas", "2"));

        Checkup checkup = Checkup.inWords(address);

        assertThat(checkup.exitCode()).isEqualTo(2);
        assertThat(checkup.out())
                .containsSubsequence(
                        "WARNING [min-isr] Topic promise has 1 replica, so its min ISR of 2 can never be met\n",
                        "  Why: Writes with acks=all",
                        "  Do:  Give it more replicas",
                        "kafka-configs.sh --bootstrap-server " + address,
                        "--add-config min.insync.replicas=1\n",
                        "Passed: addresses, offline");
        Checkup.follow(Checkup.await(address, "min-isr", "promise"));
        assertThat(Checkup.of(address).report().passed()).contains("min-isr");
    }

    @Test
    void aHangingTransactionIsToldFromALiveOne() throws Exception {
        clients.createTopic("ledger", 1, Map.of());
        try (RawProducer live = new RawProducer(broker.port(), "live", true);
                RawProducer hanging = new RawProducer(broker.port(), "hanging", false)) {
            assertThat(List.of(live.init(600_000), live.write("ledger", 0, "wanted")))
                    .containsOnly(Errors.NONE);
            assertThat(Checkup.of(address).report().passed()).contains("transactions");

            // It never tells its coordinator of the partition.
            assertThat(List.of(hanging.init(600_000), hanging.write("ledger", 0, "stuck")))
                    .containsOnly(Errors.NONE);

            Finding finding = Checkup.await(address, "transactions", "A transaction hangs in ledger-0 at offset 1");
            assertThat(finding.why()).contains("\"hanging\"");
            Checkup.follow(finding);
            assertThat(Checkup.of(address).report().passed()).contains("transactions");
            assertThat(live.end(true)).isEqualTo(Errors.NONE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aGroupThatKeepsRebalancingIsShownWithItsLastCause(String protocol) throws Exception {
        String group = protocol + " isn't\ncalm";
        clients.createTopic(protocol, 1, Map.of());
        for (int restarts = 0; restarts < 5; restarts++) {
            assertThat(Checkup.of(address).findings("rebalances")).isEmpty();
            try (Consumer<String, String> member =
                    clients.consumer(Map.of("group.id", group, "group.protocol", protocol))) {
                join(member, protocol);
            }
        }

        Finding finding =
                Checkup.await(address, "rebalances", protocol + " isn't\\u000acalm\" keeps rebalancing: 10 times");

        assertThat(finding.why()).contains("The last cause: member", "left");
        assertThat(finding.commands()).singleElement().asString().endsWith("--group '" + protocol + " isn'\\''t?calm'");
        try (Admin admin = clients.admin()) {
            admin.deleteConsumerGroups(List.of(group)).all().get();
        }
    }

    @Test
    void aGroupIsBehindByTheAgeOfWhatItHasNotReadAndOnlyWhileItHasMembers() throws Exception {
        TopicPartition partition = new TopicPartition("backlog", 0);
        clients.createTopic("backlog", 1, Map.of());
        try (Producer<String, String> producer = clients.producer(Map.of())) {
            for (int i = 0; i < 100; i++) {
                Future<?> unused = producer.send(
                        new ProducerRecord<>("backlog", 0, broker.nowMs() - (i < 30 ? 3_600_000 : 0), null, "v"));
            }
        }
        try (Consumer<String, String> member = clients.consumer(Map.of("group.id", "slow"));
                Admin admin = clients.admin()) {
            join(member, "backlog");
            member.commitSync(Map.of(partition, new OffsetAndMetadata(30)));
            assertThat(Checkup.of(address).report().passed()).contains("lag");

            member.commitSync(Map.of(partition, new OffsetAndMetadata(5)));
            assertThat(Checkup.await(address, "lag", "Group \"slow\" is 95 records behind in backlog-0")
                            .why())
                    .contains("25 records", "older than 5 minutes");
            assertThat(Checkup.of(address, "--max-lag", "7200").report().passed())
                    .contains("lag");

            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(50)))
                    .all()
                    .get();
            assertThat(Checkup.await(address, "lag", "slow").why()).startsWith("45 records were deleted");
        }
        assertThat(Checkup.of(address).report().passed()).contains("lag");
    }

    private static void join(Consumer<String, String> member, String topic) {
        member.subscribe(List.of(topic));
        Await.until("an assignment", () -> {
            member.poll(Duration.ofMillis(10));
            return !member.assignment().isEmpty();
        });
    }
}
