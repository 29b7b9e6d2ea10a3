package io.klamm.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.servers.Cluster;
import io.klamm.benchmarks.servers.Distribution;
import io.klamm.benchmarks.servers.KafkaJars;
import io.klamm.benchmarks.workloads.Workload;
import java.util.List;

/**
 * Gives every measurement a new cluster. Its stages run one after the other.
 *
 * @param admitsKafka whether the Kafka releases among the entrants take part
 */
record FreshSuite(String name, int defaultSeconds, boolean admitsKafka, List<Stage> stages) implements Suite {
    /**
     * Workloads whose rounds are interleaved.
     *
     * @param endShare the part of the suite's time limit by which the stage is over
     */
    record Stage(Cluster.Plan plan, int maxRounds, double endShare, ImmutableMap<String, Workload> workloads) {}

    @Override
    public List<String> workloads() {
        return stages.stream()
                .flatMap(stage -> stage.workloads().keySet().stream())
                .toList();
    }

    @Override
    public List<Distribution> admit(List<Distribution> entrants) {
        return entrants.stream()
                .filter(entrant -> admitsKafka || !(entrant instanceof KafkaJars))
                .toList();
    }

    @Override
    public void run(Heat heat) {
        double seconds = heat.deadline.secondsUntil();
        for (Stage stage : stages) {
            Moment until = Moment.in(heat.deadline.secondsUntil() - (1 - stage.endShare()) * seconds);
            int rounds = Math.min(heat.terms.rounds(), stage.maxRounds());
            heat.interleave(stage.workloads().keySet().asList(), rounds, until, (workload, entrant) -> {
                try (Cluster cluster = new Cluster(entrant, stage.plan(), heat.venue)) {
                    return requireNonNull(stage.workloads().get(workload)).measureOrExplain(cluster);
                }
            });
        }
    }
}
