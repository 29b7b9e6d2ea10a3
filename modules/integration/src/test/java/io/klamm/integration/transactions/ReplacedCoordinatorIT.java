package io.klamm.integration.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.ProcessCluster;
import io.klamm.integration.fixture.Setup;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A coordinator that is cut off from the other brokers and from ZooKeeper, and that its producer still reaches. */
@Tag("matrix")
class ReplacedCoordinatorIT {
    private static final TopicPartition STATE = new TopicPartition("__transaction_state", 0);

    @Test
    void aCommitThatItKnowsNothingOfGoesOnToItsSuccessor() throws Exception {
        Setup setup = Setup.of(Map.of(
                        "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT",
                        "zookeeper.session.timeout.ms", "4000",
                        "zookeeper.connection.timeout.ms", "60000",
                        "transaction.state.log.num.partitions", "1"))
                .withJvmOption(Distribution.QUICK_JVM);
        try (ProcessCluster cluster =
                        ProcessCluster.startLinked(ProcessCluster.Kind.EMBEDDED, Map.of(1, setup, 2, setup, 3, setup));
                Producer<String, String> producer =
                        cluster.clients().producer(Map.of("transactional.id", "id", "request.timeout.ms", "2000"))) {
            producer.initTransactions();
            cluster.awaitInSync(STATE.topic());
            int replaced = cluster.state(STATE).leaderId();
            Integer[] others =
                    cluster.ids().stream().filter(id -> id != replaced).toArray(Integer[]::new);
            TopicPartition data = cluster.createTopic("t", Map.of(), others);

            cluster.links().cut(link -> link.touches(replaced));
            Await.untilAsserted(() -> assertThat(
                            cluster.partitions(others[0], STATE.topic()).get(0).leaderId())
                    .isIn((Object[]) others));
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(data.topic(), "v")).get();
            producer.commitTransaction();

            try (Consumer<String, String> consumer =
                    cluster.clients().consumer(Map.of("isolation.level", "read_committed"))) {
                consumer.assign(List.of(data));
                consumer.seekToBeginning(List.of());
                assertThat(Clients.poll(consumer, 1))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("v");
            }
        }
    }
}
