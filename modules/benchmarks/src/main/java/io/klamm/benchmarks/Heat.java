package io.klamm.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.report.Figure;
import io.klamm.benchmarks.report.Sample;
import io.klamm.benchmarks.report.Table;
import io.klamm.benchmarks.servers.Distribution;
import io.klamm.benchmarks.servers.Venue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One run of a suite: who takes part, within what limits, and the samples so far. */
final class Heat {
    /** Measures a workload for one entrant. */
    interface Turn {
        Map<Figure, Double> take(String workload, Distribution entrant) throws IOException;
    }

    /**
     * What the command line asks for.
     *
     * @param only the workloads to run; empty for all
     * @param warmth multiplies the warm-up allowances
     */
    record Terms(Set<String> only, int rounds, double warmth) {
        boolean includes(String workload) {
            return only.isEmpty() || only.contains(workload);
        }
    }

    final List<Distribution> entrants;
    final Venue venue;
    final Terms terms;
    final Moment deadline;
    final List<Sample> samples = new ArrayList<>();

    /** Why something failed, by what it was. */
    final Map<String, String> failures = new LinkedHashMap<>();

    Heat(List<Distribution> entrants, Venue venue, Terms terms, double seconds) {
        this.entrants = entrants;
        this.venue = venue;
        this.terms = terms;
        deadline = Moment.in(seconds);
    }

    /** Rotates who goes first. It does at least one round, and starts no other that would end after {@code until}. */
    void interleave(List<String> workloads, int rounds, Moment until, Turn turn) {
        List<Distribution> order = new ArrayList<>(entrants);
        for (int round = 1; round <= rounds; round++) {
            Moment started = Moment.now();
            for (String workload : workloads.stream().filter(terms::includes).toList()) {
                for (Distribution entrant : order) {
                    measure(round, workload, entrant, turn);
                }
            }
            if (started.secondsSince() > until.secondsUntil()) {
                return;
            }
            Collections.rotate(order, -1);
        }
    }

    /** A workload that fails for an entrant is not repeated, and the others go on. */
    private void measure(int round, String workload, Distribution entrant, Turn turn) {
        String what = workload + " on " + entrant.name();
        if (failures.containsKey(what)) {
            return;
        }
        System.err.print("round " + round + ", " + what + ": ");
        try {
            note(workload, entrant, new TreeMap<>(turn.take(workload, entrant)));
        } catch (IOException | RuntimeException e) {
            fail(what, e);
        }
    }

    /** Throws if the cause is that the whole race was stopped. */
    void fail(String what, Exception cause) {
        checkState(!venue.sandbox().isClosed(), "The race was stopped");
        System.err.print(Throwables.getStackTraceAsString(cause));
        failures.put(what, cause.toString().lines().findFirst().orElseThrow());
    }

    private void note(String workload, Distribution entrant, Map<Figure, Double> figures) {
        figures.forEach((figure, value) -> samples.add(new Sample(workload, figure, entrant.name(), value)));
        System.err.println(figures.entrySet().stream()
                .map(each -> each.getKey().label() + " " + Table.number(each.getValue()))
                .collect(joining("; ")));
    }
}
