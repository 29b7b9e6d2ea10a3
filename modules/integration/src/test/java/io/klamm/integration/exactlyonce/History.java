package io.klamm.integration.exactlyonce;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a copying loop did and what a {@code read_committed} reader saw of it. Each transaction copies some numbered
 * inputs to every output topic.
 *
 * @param inputs how many were written; they are numbered from 0
 * @param copies by output topic, in the order in which they were read
 */
record History(int inputs, List<Transaction> transactions, Map<String, List<Copy>> copies) {
    /** What its producer knows. */
    enum Outcome {
        /** It never asked to commit: it aborted, failed or was killed before. */
        ABANDONED,
        /** It asked to commit, and heard no yes. */
        UNKNOWN,
        COMMITTED
    }

    record Transaction(String name, List<Integer> inputs, Outcome outcome) {}

    record Copy(String transaction, int input) {
        /** {@code value} is as {@link CopyLoop} writes it. */
        static Copy parse(String value) {
            int blank = value.indexOf(' ');
            return new Copy(value.substring(0, blank), Integer.parseInt(value.substring(blank + 1)));
        }
    }

    /** {@code journal} is what {@link CopyLoop} prints. */
    static List<Transaction> transactionsIn(String journal) {
        Map<String, Transaction> byName = new LinkedHashMap<>();
        for (String line : journal.lines().toList()) {
            List<String> words = List.of(line.split(" "));
            Outcome outcome = switch (words.get(0)) {
                case CopyLoop.BEGUN -> Outcome.ABANDONED;
                case CopyLoop.COMMITTING -> Outcome.UNKNOWN;
                case CopyLoop.COMMITTED -> Outcome.COMMITTED;
                default -> throw new IllegalArgumentException("No journal has the line " + line);
            };
            byName.put(
                    words.get(1),
                    new Transaction(
                            words.get(1),
                            words.stream().skip(2).map(Integer::valueOf).toList(),
                            outcome));
        }
        return List.copyOf(byName.values());
    }
}
