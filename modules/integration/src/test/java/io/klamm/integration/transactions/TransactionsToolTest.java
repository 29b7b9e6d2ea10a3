package io.klamm.integration.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.SideBySide;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransactionsToolTest {
    private static final int TIMEOUT_MS = 600_000;

    private final TestBroker broker = TestBroker.start(
            Map.of("transaction.state.log.num.partitions", "1", "transaction.partition.verification.enable", "false"));

    @AfterEach
    void stop() {
        broker.close();
    }

    @Test
    void onlyAHangingTransactionIsFoundAndEitherKindCanBeEnded() throws Exception {
        new Clients(broker.bootstrapServers()).createTopic("t", 1, Map.of());
        try (RawProducer hanging = new RawProducer(broker.port(), "hanging", false);
                RawProducer healthy = new RawProducer(broker.port(), "healthy", true)) {
            assertThat(List.of(
                            hanging.init(TIMEOUT_MS),
                            hanging.write("t", 0, "a"),
                            healthy.init(TIMEOUT_MS),
                            healthy.write("t", 0, "b")))
                    .containsOnly(Errors.NONE);

            assertThat(rows("find-hanging")).isEmpty();
            assertThat(rows("find-hanging", "--max-transaction-timeout", 0))
                    .singleElement()
                    .asString()
                    .startsWith("t 0 " + hanging.producerId);
            assertThat(tool("list", "--transactional-id-pattern", "he.*", "--json")
                            .output())
                    .isEqualTo("[{\"transactionalId\":\"healthy\",\"coordinator\":" + broker.id() + ",\"producerId\":"
                            + healthy.producerId + ",\"transactionState\":\"Ongoing\"}]\n");

            assertThat(tool("abort", "--topic", "t", "--partition", 0, "--start-offset", 9)
                            .failure())
                    .contains("No open transaction");
            rows(
                    "abort",
                    "--topic",
                    "t",
                    "--partition",
                    0,
                    "--producer-id",
                    hanging.producerId,
                    "--producer-epoch",
                    0,
                    "--coordinator-epoch",
                    -1);
            rows("forceTerminateTransaction", "--transactionalId", "healthy");
            Await.untilAsserted(() -> assertThat(rows("describe-producers", "--topic", "t", "--partition", 0))
                    .hasSize(2)
                    .allMatch(row -> row.endsWith(" None")));
        }
        assertThat(tool("forceTerminateTransaction", "--transactionalId", "nobody")
                        .failure())
                .contains("nobody");
        assertThat(tool("describe-producers", "--topic", "t", "--partition", 3).failure())
                .contains("t-3");
        assertThat(tool("find-hanging", "--broker-id", 77).failure()).contains("No live broker");
        assertThat(tool("list", "--topic", "t").failure()).contains("--topic cannot be used with list");
    }

    private List<String> rows(Object... arguments) {
        return SideBySide.rows(tool(arguments).output()).stream().skip(1).toList();
    }

    private ToolRun tool(Object... arguments) {
        return ToolRun.of("kafka-transactions", "--bootstrap-server", broker.bootstrapServers())
                .and(arguments);
    }
}
