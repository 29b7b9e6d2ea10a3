package io.klamm.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * All that one run of a suite found.
 *
 * @param entrants the last is compared with the others
 * @param busyPercent how much of the machine other work took meanwhile
 * @param failures why something failed, by what it was
 */
public record SuiteResult(
        String suite,
        List<String> entrants,
        String machine,
        double seconds,
        double busyPercent,
        Map<String, String> failures,
        List<Sample> samples) {
    private static final double QUIET_MACHINE_PERCENT = 25;
    private static final double COLD_JIT_PERCENT = 25;

    /** In the order in which they were first measured. */
    List<Row> rows() {
        return samples.stream()
                .map(sample -> Map.entry(sample.workload(), sample.figure()))
                .distinct()
                .map(key -> row(key.getKey(), key.getValue()))
                .toList();
    }

    private Row row(String workload, Figure figure) {
        Predicate<Sample> inRow = sample -> sample.workload().equals(workload) && sample.figure() == figure;
        return new Row(
                workload,
                figure,
                entrants.stream().map(entrant -> summary(entrant, inRow)).toList());
    }

    /** The reasons not to trust the ratios. A busy machine hurts Kafka more than a lean broker, and so does a cold JIT. */
    List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        failures.forEach((what, why) -> doubts.add(what + " failed with " + why));
        if (busyPercent > QUIET_MACHINE_PERCENT) {
            doubts.add("the machine was busy");
        }
        for (String peer : entrants.subList(0, entrants.size() - 1)) {
            summary(peer, sample -> sample.figure() == Figure.JIT)
                    .filter(jit -> jit.median() > COLD_JIT_PERCENT)
                    .ifPresent(jit -> doubts.add(peer + " was still cold"));
        }
        return doubts;
    }

    private Optional<Summary> summary(String entrant, Predicate<Sample> wanted) {
        List<Double> values = samples.stream()
                .filter(wanted)
                .filter(sample -> sample.entrant().equals(entrant))
                .map(Sample::value)
                .toList();
        return values.isEmpty() ? Optional.empty() : Optional.of(Summary.of(values));
    }
}
