package io.klamm.benchmarks.report;

import java.util.List;

/**
 * The rounds of one figure of one entrant.
 *
 * @param spreadPercent half their range, in per cent of the median
 */
record Summary(double median, double spreadPercent, int rounds) {
    /** There must be a value. */
    static Summary of(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        int count = sorted.size();
        double median = (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
        return new Summary(median, median == 0 ? 0 : 50 * (sorted.get(count - 1) - sorted.get(0)) / median, count);
    }
}
