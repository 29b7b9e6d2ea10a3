package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each client that has transactions reads past an aborted one, and commits and aborts its own. */
@Tag("matrix")
class ClientTransactionsIT {
    private static BrokerProcess broker;
    private static Clients clients;

    @BeforeAll
    static void start() throws Exception {
        broker = BrokerProcess.start(Map.of("transaction.state.log.num.partitions", "3"));
        clients = broker.clients();
    }

    @AfterAll
    static void stop() throws Exception {
        broker.close();
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"KCAT", "KAFKA_PYTHON"})
    void recordsAndOffsetsCountOnlyIfTheirTransactionCommits(ClientProgram client) throws Exception {
        String name = client.name();
        long endOffset = writeAroundAnAbort(name);
        clients.createTopic(name + "-out", 1, Map.of());

        client.command(broker.bootstrapServers(), "transact", name).output();

        assertThat(read(name + "-out", "read_uncommitted", 3)).containsExactly("a", "b", "c");
        assertThat(read(name + "-out", "read_committed", 2)).containsExactly("a", "c");
        TopicPartition input = new TopicPartition(name, 0);
        try (Consumer<String, String> consumer = clients.consumer(Map.of("group.id", name));
                Admin admin = clients.admin()) {
            assertThat(consumer.committed(Set.of(input)).get(input).offset()).isEqualTo(endOffset);
            assertThat(admin.describeTransactions(List.of(name))
                            .description(name)
                            .get()
                            .producerEpoch())
                    .as("the epoch, which only the new protocol raises with each transaction")
                    .isEqualTo(client == ClientProgram.JAVA_4_4_0 ? 3 : 0);
        }
    }

    @Test
    void kcatReadsWhatIsCommittedAndCommitsItsInput() throws Exception {
        writeAroundAnAbort("kcat");

        Command.Result written =
                kcat("-P", "-X", "transactional.id=kcat").input("d\n").run();

        assertThat(written.err()).contains("Transaction successfully committed");
        Await.untilAsserted(
                () -> assertThat(kcat("-C", "-e", "-q").output().lines()).containsExactly("a", "b", "c", "d"));
    }

    private static Command kcat(Object... arguments) {
        return Command.of("kcat", "-b", broker.bootstrapServers(), "-t", "kcat").and(arguments);
    }

    /** Returns the offset after the last record. */
    private static long writeAroundAnAbort(String topic) throws Exception {
        clients.createTopic(topic, 1, Map.of());
        long lastOffset = -1;
        try (Producer<String, String> producer = clients.producer(Map.of("transactional.id", "input"))) {
            producer.initTransactions();
            for (String value : List.of("a", "aborted", "b", "c")) {
                producer.beginTransaction();
                lastOffset =
                        producer.send(new ProducerRecord<>(topic, value)).get().offset();
                if (value.equals("aborted")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
        }
        return lastOffset + 1;
    }

    private static List<String> read(String topic, String isolation, int count) {
        try (Consumer<String, String> consumer = clients.consumer(Map.of("isolation.level", isolation))) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            return Clients.poll(consumer, count).stream()
                    .map(ConsumerRecord::value)
                    .toList();
        }
    }
}
