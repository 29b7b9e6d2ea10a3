package io.klamm.integration.exactlyonce;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds every way in which a {@link History} is not exactly-once. */
final class ExactlyOnceChecker {
    enum Kind {
        /** An input has no copy, or a transaction whose commit was acknowledged has none. */
        LOST,
        /** An input has several copies in one topic. */
        DOUBLED,
        /** A transaction that was never to be committed can be read. */
        ABORTED_READ,
        /** Some of a transaction's copies can be read, and others cannot. */
        HALF_VISIBLE,
        /** A copy is of an input or a transaction that there never was. */
        INVENTED
    }

    record Violation(Kind kind, String subject) {}

    private final History history;
    private final List<Violation> violations = new ArrayList<>();

    private ExactlyOnceChecker(History history) {
        this.history = history;
    }

    static List<Violation> check(History history) {
        ExactlyOnceChecker checker = new ExactlyOnceChecker(history);
        history.copies().forEach(checker::checkTopic);
        checker.checkTransactions();
        return checker.violations;
    }

    private void checkTopic(String topic, List<History.Copy> copies) {
        Map<Integer, Long> counts = copies.stream().collect(groupingBy(History.Copy::input, counting()));
        for (int input = 0; input < history.inputs(); input++) {
            long count = counts.getOrDefault(input, 0L);
            if (count != 1) {
                violations.add(new Violation(count == 0 ? Kind.LOST : Kind.DOUBLED, "input " + input + " in " + topic));
            }
        }
    }

    private void checkTransactions() {
        Map<History.Copy, Set<String>> topicsOf = new HashMap<>();
        history.copies()
                .forEach((topic, copies) ->
                        copies.forEach(copy -> topicsOf.computeIfAbsent(copy, absent -> new HashSet<>())
                                .add(topic)));
        for (History.Transaction transaction : history.transactions()) {
            int visible = 0;
            for (int input : transaction.inputs()) {
                Set<String> topics =
                        input < history.inputs() ? topicsOf.remove(new History.Copy(transaction.name(), input)) : null;
                visible += topics == null ? 0 : topics.size();
            }
            judge(transaction, visible);
        }
        topicsOf.keySet().forEach(copy -> violations.add(new Violation(Kind.INVENTED, copy.toString())));
    }

    private void judge(History.Transaction transaction, int visible) {
        if (visible > 0
                && visible < transaction.inputs().size() * history.copies().size()) {
            violations.add(new Violation(Kind.HALF_VISIBLE, transaction.name()));
        }
        if (visible > 0 && transaction.outcome() == History.Outcome.ABANDONED) {
            violations.add(new Violation(Kind.ABORTED_READ, transaction.name()));
        }
        if (visible == 0 && transaction.outcome() == History.Outcome.COMMITTED) {
            violations.add(new Violation(Kind.LOST, transaction.name()));
        }
    }
}
