package io.klamm.tools.transactions;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Partitions;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;

/** The tables of {@code kafka-transactions}, in which each cell is padded, and ends with a tab. */
record Reports(PrintStream out, JsonOutput json) {
    void list(Map<Integer, Collection<TransactionListing>> byCoordinator) {
        List<List<Object>> rows = new ArrayList<>();
        byCoordinator.forEach((coordinator, listings) -> listings.forEach(
                txn -> rows.add(List.of(txn.transactionalId(), coordinator, txn.producerId(), txn.state()))));
        rows.sort(comparing(row -> row.get(0).toString()));
        print(List.of("TransactionalId", "Coordinator", "ProducerId", "TransactionState"), rows);
    }

    void describe(String id, TransactionDescription txn) {
        Optional<Long> startMs = boxed(txn.transactionStartTimeMs());
        print(
                List.of(
                        "CoordinatorId",
                        "TransactionalId",
                        "ProducerId",
                        "ProducerEpoch",
                        "TransactionState",
                        "TransactionTimeoutMs",
                        "CurrentTransactionStartTimeMs",
                        "TransactionDurationMs",
                        "TopicPartitions"),
                List.of(List.of(
                        txn.coordinatorId(),
                        id,
                        txn.producerId(),
                        txn.producerEpoch(),
                        txn.state(),
                        txn.transactionTimeoutMs(),
                        startMs,
                        startMs.map(since -> System.currentTimeMillis() - since),
                        txn.topicPartitions().stream()
                                .sorted(Partitions.IN_ORDER)
                                .toList())));
    }

    void producers(List<ProducerState> producers) {
        print(
                List.of(
                        "ProducerId",
                        "ProducerEpoch",
                        "LatestCoordinatorEpoch",
                        "LastSequence",
                        "LastTimestamp",
                        "CurrentTransactionStartOffset"),
                producers.stream()
                        .sorted(comparingLong(ProducerState::producerId))
                        .map(producer -> List.<Object>of(
                                producer.producerId(),
                                producer.producerEpoch(),
                                producer.coordinatorEpoch().orElse(-1),
                                producer.lastSequence(),
                                producer.lastTimestamp(),
                                boxed(producer.currentTransactionStartOffset())))
                        .toList());
    }

    void hanging(List<Hanging> found) {
        List<List<Object>> rows = new ArrayList<>();
        for (Hanging hanging : found) {
            ProducerState producer = hanging.producer();
            rows.add(List.of(
                    hanging.partition().topic(),
                    hanging.partition().partition(),
                    producer.producerId(),
                    producer.producerEpoch(),
                    producer.coordinatorEpoch().orElse(-1),
                    boxed(producer.currentTransactionStartOffset()),
                    producer.lastTimestamp(),
                    MILLISECONDS.toMinutes(System.currentTimeMillis() - producer.lastTimestamp())));
        }
        print(
                List.of(
                        "Topic",
                        "Partition",
                        "ProducerId",
                        "ProducerEpoch",
                        "CoordinatorEpoch",
                        "StartOffset",
                        "LastTimestamp",
                        "Duration(min)"),
                rows);
    }

    private void print(List<String> titles, List<List<Object>> rows) {
        json.print(out, Lists.transform(rows, row -> asObject(titles, row)), () -> {
            List<List<String>> lines = new ArrayList<>(List.of(titles));
            rows.forEach(row -> lines.add(row.stream().map(Reports::text).toList()));
            int[] widths = new int[titles.size()];
            Arrays.setAll(
                    widths,
                    column -> lines.stream()
                            .mapToInt(line -> line.get(column).length())
                            .max()
                            .orElseThrow());
            for (List<String> line : lines) {
                out.println(IntStream.range(0, widths.length)
                        .mapToObj(i -> Strings.padEnd(line.get(i), widths[i], ' ') + '\t')
                        .collect(joining()));
            }
        });
    }

    private static Map<String, Object> asObject(List<String> titles, List<Object> row) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < titles.size(); i++) {
            fields.put(
                    CaseFormat.UPPER_CAMEL.to(
                            CaseFormat.LOWER_CAMEL, titles.get(i).replace("(min)", "Minutes")),
                    row.get(i));
        }
        return fields;
    }

    private static String text(Object cell) {
        if (cell instanceof Optional<?> optional) {
            return optional.map(String::valueOf).orElse("None");
        }
        return cell instanceof List<?> items ? Joiner.on(',').join(items) : cell.toString();
    }

    private static Optional<Long> boxed(OptionalLong number) {
        return number.stream().boxed().findFirst();
    }
}
