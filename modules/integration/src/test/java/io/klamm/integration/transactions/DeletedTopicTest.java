package io.klamm.integration.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

/** A topic that is deleted in the middle of a transaction cannot take its marker. */
class DeletedTopicTest {
    @Test
    void theTransactionStillEnds() throws Exception {
        try (TestBroker broker = TestBroker.start(Map.of("transaction.state.log.num.partitions", "1"));
                RawProducer producer = new RawProducer(broker.port(), "id", true);
                Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            admin.createTopics(List.of(new NewTopic("doomed", 1, (short) 1)))
                    .all()
                    .get();
            assertThat(List.of(producer.init(60_000), producer.write("doomed", 0, "value")))
                    .containsOnly(Errors.NONE);
            admin.deleteTopics(List.of("doomed")).all().get();

            assertThat(producer.end(true)).isEqualTo(Errors.NONE);

            Await.until(
                    "the end of the transaction",
                    () -> admin.describeTransactions(List.of("id"))
                                    .description("id")
                                    .get()
                                    .state()
                            == TransactionState.COMPLETE_COMMIT);
        }
    }
}
