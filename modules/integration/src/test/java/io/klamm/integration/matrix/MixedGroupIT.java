package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RunningCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The Java clients of Kafka 1.1.1 and 4.4.0 share one group, and read what either wrote. */
@Tag("matrix")
class MixedGroupIT {
    private static final String TOPIC = "shared";
    private static final int PARTITIONS = 4;
    private static final int RECORDS_PER_PRODUCER = 40;
    private static final Pattern OLD_MEMBERS_RECORD = Pattern.compile("\"record_data\".*?\"value\":\"(\\d+)\"");

    private final List<Integer> readByNew = new ArrayList<>();

    @Test
    void membersSplitTheTopicAndTheNewOneTakesOverAtTheOldOnesCommits() throws Exception {
        KafkaRelease old = KafkaRelease.of("1.1.1");
        try (BrokerProcess broker = BrokerProcess.start(Map.of())) {
            Clients clients = broker.clients();
            clients.createTopic(TOPIC, PARTITIONS, Map.of());
            try (RunningCommand oldMember = old.tool("org.apache.kafka.tools.VerifiableConsumer", "--verbose")
                            .and("--broker-list", broker.bootstrapServers(), "--topic", TOPIC, "--group-id", "mixed")
                            .start();
                    Consumer<String, String> newMember =
                            clients.consumer(Map.of("group.id", "mixed", "heartbeat.interval.ms", 100))) {
                // The old member joins first, so it leads the group and assigns for the new one.
                oldMember.awaitOutput("partitions_assigned");
                newMember.subscribe(List.of(TOPIC));
                pollUntil(
                        newMember,
                        "half of the partitions",
                        () -> newMember.assignment().size() == PARTITIONS / 2);

                old.tool("org.apache.kafka.tools.VerifiableProducer", "--max-messages", RECORDS_PER_PRODUCER)
                        .and("--broker-list", broker.bootstrapServers(), "--topic", TOPIC)
                        .output();
                produce(clients, RECORDS_PER_PRODUCER);
                pollUntil(
                        newMember,
                        "both members to read their share",
                        () -> readByNew.size() + readBy(oldMember).size() >= 2 * RECORDS_PER_PRODUCER);
                assertThat(readByNew).hasSameSizeAs(readBy(oldMember));
                newMember.commitSync();

                oldMember.terminate();
                produce(clients, 2 * RECORDS_PER_PRODUCER);
                pollUntil(newMember, "the new member to take over", () -> readByNew.size() >= 2 * RECORDS_PER_PRODUCER);

                List<Integer> all = new ArrayList<>(readByNew);
                all.addAll(readBy(oldMember));
                assertThat(all)
                        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 3 * RECORDS_PER_PRODUCER)
                                .boxed()
                                .toList());
            }
        }
    }

    private void pollUntil(Consumer<String, String> member, String what, BooleanSupplier condition) {
        Await.until(what, () -> {
            member.poll(Duration.ofMillis(50)).forEach(record -> readByNew.add(Integer.valueOf(record.value())));
            return condition.getAsBoolean();
        });
    }

    private static void produce(Clients clients, int firstNumber) throws Exception {
        try (Producer<String, String> producer = clients.producer(Map.of())) {
            for (int number = firstNumber; number < firstNumber + RECORDS_PER_PRODUCER; number++) {
                producer.send(new ProducerRecord<>(TOPIC, number % PARTITIONS, null, String.valueOf(number)))
                        .get();
            }
        }
    }

    private static List<Integer> readBy(RunningCommand oldMember) {
        return OLD_MEMBERS_RECORD
                .matcher(oldMember.out())
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .toList();
    }
}
