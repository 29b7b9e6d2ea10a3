package io.klamm.integration.transactions;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions whose coordinator, partitions and group are on different brokers, which stop in turn. */
class ClusterTransactionsTest {
    private static final int PARTITIONS = 6;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTransactionSpansBrokersAndOutlivesEach(boolean v2) throws Exception {
        Map<String, String> settings =
                Map.of("klamm.transactions.v2.enable", "" + v2, "transaction.state.log.num.partitions", "3");
        try (TestCluster cluster = TestCluster.start(3, settings)) {
            cluster.admin(admin -> admin.createTopics(List.of(new NewTopic("t", PARTITIONS, (short) 3)))
                    .all());
            TopicPartition input = new TopicPartition("t", 0);
            try (Producer<String, String> producer = cluster.clients().producer(Map.of("transactional.id", "id"));
                    Consumer<String, String> consumer =
                            cluster.clients().consumer(Map.of("group.id", "g", "isolation.level", "read_committed"))) {
                producer.initTransactions();
                for (int id : cluster.ids()) {
                    producer.beginTransaction();
                    for (int index = 0; index < PARTITIONS; index++) {
                        producer.send(new ProducerRecord<>("t", index, null, "v" + id))
                                .get();
                    }
                    producer.sendOffsetsToTransaction(
                            Map.of(input, new OffsetAndMetadata(id)), consumer.groupMetadata());
                    producer.flush();
                    cluster.stop(id);
                    if (id == 2) {
                        producer.abortTransaction();
                    } else {
                        producer.commitTransaction();
                    }
                    cluster.heal();
                    for (String topic : List.of("t", "__transaction_state", "__consumer_offsets")) {
                        Await.until(
                                "all are in sync",
                                () -> cluster.partitions(id, topic).stream()
                                        .allMatch(partition ->
                                                partition.isrNodes().size() == 3));
                    }
                }

                assertThat(consumer.committed(Set.of(input)).get(input).offset())
                        .isEqualTo(3);
                consumer.assign(IntStream.range(0, PARTITIONS)
                        .mapToObj(index -> new TopicPartition("t", index))
                        .toList());
                consumer.seekToBeginning(List.of());
                assertThat(Clients.poll(consumer, 2 * PARTITIONS).stream()
                                .collect(groupingBy(ConsumerRecord::value, counting())))
                        .isEqualTo(Map.of("v1", (long) PARTITIONS, "v3", (long) PARTITIONS));
            }
        }
    }
}
