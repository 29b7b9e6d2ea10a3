package io.klamm.integration.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.SideBySide;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The kafka-transactions and kafka-dump-log of Kafka 4.4.0 and of Klamm print the same of what an operator meets. */
@Tag("matrix")
class TransactionToolsIT {
    private static final String TOPIC = "orders";
    private static final int TIMEOUT_MS = 600_000;

    private static final SideBySide TOOL = SideBySide.of("kafka-transactions");

    private String address;

    @Test
    void aHangingTransactionIsFoundAndAbortedAndTheFilesAreRead() throws Exception {
        Map<String, String> settings = Map.of(
                "transaction.state.log.num.partitions", "1", "transaction.partition.verification.enable", "false");
        try (BrokerProcess broker = BrokerProcess.start(settings);
                RawProducer hanging = new RawProducer(broker.port(), "hanging", false);
                RawProducer healthy = new RawProducer(broker.port(), "healthy", true)) {
            address = broker.bootstrapServers();
            broker.clients().createTopic(TOPIC, 1, Map.of());
            // The first never tells its coordinator of the partition.
            assertThat(List.of(
                            hanging.init(TIMEOUT_MS),
                            hanging.write(TOPIC, 0, "stuck"),
                            healthy.init(TIMEOUT_MS),
                            healthy.write(TOPIC, 0, "wanted")))
                    .containsOnly(Errors.NONE);

            assertThat(rows("list"))
                    .containsExactlyInAnyOrder(
                            "hanging 0 " + hanging.producerId + " Empty",
                            "healthy 0 " + healthy.producerId + " Ongoing");
            assertThat(rows("describe", "--transactional-id", "healthy"))
                    .singleElement()
                    .asString()
                    .matches("0 healthy " + healthy.producerId + " 0 Ongoing " + TIMEOUT_MS + " \\d{13} N orders-0");
            assertThat(rows("describe-producers", "--topic", TOPIC, "--partition", 0))
                    .hasSize(2)
                    .anyMatch(row -> row.matches(hanging.producerId + " 0 -1 0 \\d{13} 0"));
            assertThat(rows("find-hanging", "--broker-id", 0, "--max-transaction-timeout", 0))
                    .singleElement()
                    .asString()
                    .matches("orders 0 " + hanging.producerId + " 0 -1 0 \\d{13} N");

            assertThat(healthy.end(true)).isEqualTo(Errors.NONE);
            compareFormatters();
            Object[] abort = {
                "--bootstrap-server", address, "abort", "--topic", TOPIC, "--partition", 0, "--start-offset"
            };
            assertThat(TOOL.stock(abort).and(0).output()).isEmpty();
            assertThat(hanging.write(TOPIC, 1, "stuck again")).isEqualTo(Errors.NONE);
            assertThat(TOOL.ours(abort).and(4).output()).isEmpty();
            try (Consumer<String, String> consumer =
                    broker.clients().consumer(Map.of("isolation.level", "read_committed"))) {
                consumer.assign(List.of(new TopicPartition(TOPIC, 0)));
                assertThat(Clients.poll(consumer, 1))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("wanted");
            }

            broker.stop();
            assertThat(dump(broker, "orders-0", "txnindex"))
                    .contains(
                            "producerId: " + hanging.producerId + " firstOffset: 0 lastOffset: 3 lastStableOffset: 4",
                            "producerId: " + hanging.producerId + " firstOffset: 4 lastOffset: 5 lastStableOffset: 6");
            assertThat(dump(broker, "orders-0", "log", "--deep-iteration"))
                    .containsSubsequence("endTxnMarker: COMMIT", "endTxnMarker: ABORT");
            assertThat(dump(broker, "__transaction_state-0", "log", "--transaction-log-decoder"))
                    .contains(
                            "\"transactionalId\":\"healthy\"",
                            "headerKeys: [klamm.txn]",
                            "{\"topic\":\"orders\",\"partitionIds\":[0]}")
                    .containsSubsequence("\"transactionStatus\":\"Ongoing", "PrepareCommit", "CompleteCommit")
                    .doesNotContain("Error", "Unknown");
        }
    }

    /** The console consumer's formatter for the transaction log, in the shapes of both releases. */
    private void compareFormatters() throws Exception {
        Map<String, String> formatters = Map.of(
                "4.4.0", "org.apache.kafka.tools.consumer.TransactionLogMessageFormatter",
                "2.3.1", "kafka.coordinator.transaction.TransactionLog$TransactionLogMessageFormatter");
        for (Map.Entry<String, String> formatter : formatters.entrySet()) {
            // Kafka 4.4.0 puts nothing between two records.
            assertThat(new SideBySide("kafka-console-consumer", formatter.getKey())
                            .same(
                                    text -> text.replace("\n", ""),
                                    "--bootstrap-server",
                                    address,
                                    "--topic",
                                    "__transaction_state",
                                    "--from-beginning",
                                    "--max-messages",
                                    4,
                                    "--formatter",
                                    formatter.getValue()))
                    .contains("PrepareCommit");
        }
    }

    /** The table that both tools print, without its heading, in order, and with N for a transaction's growing duration. */
    private List<String> rows(Object... arguments) throws Exception {
        String table = TOOL.same(
                text -> SideBySide.sortedRows(text.replaceAll("\\d+\\s+orders-0", "N orders-0")
                        .replaceAll("(?m)^(orders\\s.*\\t)\\d+ *\\t?$", "$1N")
                        .replace('\t', '|')),
                Stream.concat(Stream.of("--bootstrap-server", address), Stream.of(arguments))
                        .toArray());
        return SideBySide.rows(table.replace('|', ' ')).stream()
                .filter(row -> !row.contains("ProducerId"))
                .toList();
    }

    private static String dump(BrokerProcess broker, String partition, String suffix, Object... options)
            throws Exception {
        Path file = broker.logDir().resolve(partition).resolve("0".repeat(20) + "." + suffix);
        SideBySide tool = SideBySide.of("kafka-dump-log");
        Command.Result result = tool.stock("--files", file).and(options).run();
        assertThat(tool.ours("--files", file).and(options).output()).isEqualTo(result.out());
        assertThat(result.err()).isEmpty();
        assertThat(result.exitCode()).isZero();
        return result.out();
    }
}
