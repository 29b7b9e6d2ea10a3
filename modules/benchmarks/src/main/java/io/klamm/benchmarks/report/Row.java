package io.klamm.benchmarks.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One figure of one workload.
 *
 * @param summaries one for each entrant, in their order; empty for one that lacks the figure
 */
record Row(String workload, Figure figure, List<Optional<Summary>> summaries) {
    /** How many times better the last entrant is than the best of the others. Above 1 is always better. */
    OptionalDouble ratio() {
        Optional<Summary> last = summaries.get(summaries.size() - 1);
        DoubleSummaryStatistics others = summaries.subList(0, summaries.size() - 1).stream()
                .flatMap(Optional::stream)
                .mapToDouble(Summary::median)
                .filter(median -> median > 0)
                .summaryStatistics();
        if (last.isEmpty() || last.get().median() <= 0 || others.getCount() == 0) {
            return OptionalDouble.empty();
        }
        return switch (figure.better) {
            case LOWER -> OptionalDouble.of(others.getMin() / last.get().median());
            case HIGHER -> OptionalDouble.of(last.get().median() / others.getMax());
            case NEITHER -> OptionalDouble.empty();
        };
    }

    /** Empty also where there is no ratio to hold against it. */
    OptionalDouble target() {
        return ratio().isPresent() ? Targets.of(workload, figure) : OptionalDouble.empty();
    }

    /** There must be a target. */
    boolean meetsTarget() {
        return ratio().orElseThrow() >= target().orElseThrow();
    }
}
