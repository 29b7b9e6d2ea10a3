package io.klamm.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.Closer;
import io.klamm.benchmarks.host.CpuReading;
import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.report.Figure;
import io.klamm.benchmarks.servers.Cluster;
import io.klamm.benchmarks.servers.Distribution;
import io.klamm.benchmarks.workloads.Steady;
import io.klamm.benchmarks.workloads.Workload;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Starts one cluster for each entrant, warms them up one after the other, and races them while all stay up.
 *
 * @param warmShare the part of the time limit that warming up may take
 */
record SteadySuite(String name, int defaultSeconds, Cluster.Plan plan, double warmShare, List<Entry> entries)
        implements Suite {
    /** Per cent of a run's CPU time. */
    private static final double QUIET_JIT = 4;

    /** A workload, and the CPU time that each entrant may spend warming up on it. */
    record Entry(String name, double allowanceSeconds, Workload workload) {}

    @Override
    public List<String> workloads() {
        return entries.stream().map(Entry::name).toList();
    }

    @Override
    public void run(Heat heat) throws IOException {
        Map<String, Entry> byName = Maps.uniqueIndex(entries, Entry::name);
        Map<Distribution, Cluster> clusters = new HashMap<>();
        Moment allWarm = Moment.in(warmShare * heat.deadline.secondsUntil());
        try (Closer closer = Closer.create()) {
            // The last entrant goes first, so that the time which it does not need goes to its peers.
            for (Distribution entrant : Lists.reverse(heat.entrants)) {
                Moment warm = Moment.in(allWarm.secondsUntil() / (heat.entrants.size() - clusters.size()));
                System.err.print("warm-up, " + entrant.name() + ": ");
                Cluster cluster = new Cluster(entrant, plan, heat.venue);
                closer.register(cluster);
                clusters.put(entrant, cluster);
                cluster.start();
                Steady.requireValidation(cluster);
                CpuReading before = cluster.cpu();
                warmUp(cluster, heat.terms, warm);
                System.err.println(Math.round(cluster.cpu().since(before).seconds()) + " s of CPU");
            }
            heat.interleave(
                    workloads(),
                    heat.terms.rounds(),
                    heat.deadline,
                    (workload, entrant) -> requireNonNull(byName.get(workload))
                            .workload()
                            .measureOrExplain(requireNonNull(clusters.get(entrant))));
        }
    }

    /** The time until {@code deadline} is split as the allowances are, so that no workload goes without. */
    private void warmUp(Cluster cluster, Heat.Terms terms, Moment deadline) throws IOException {
        if (terms.warmth() == 0) {
            return;
        }
        List<Entry> chosen =
                entries.stream().filter(entry -> terms.includes(entry.name())).toList();
        double left = chosen.stream().mapToDouble(Entry::allowanceSeconds).sum();
        for (Entry entry : chosen) {
            Moment until = Moment.in(deadline.secondsUntil() * entry.allowanceSeconds() / left);
            left -= entry.allowanceSeconds();
            CpuReading before = cluster.cpu();
            boolean isQuiet;
            do {
                isQuiet = requireNonNull(
                                entry.workload().measureOrExplain(cluster).get(Figure.JIT))
                        <= QUIET_JIT;
            } while (!isQuiet
                    && !until.hasPassed()
                    && cluster.cpu().since(before).seconds() < entry.allowanceSeconds() * terms.warmth());
        }
    }
}
