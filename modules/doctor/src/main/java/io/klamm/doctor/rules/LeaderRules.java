package io.klamm.doctor.rules;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Joiner;
import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.Partition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Whether the brokers share the leading. A handful of partitions is never skew. */
final class LeaderRules {
    private static final int LEAST_DISPLACED = 3;
    private static final double DISPLACED_SHARE = 0.1;
    private static final int LEAST_EXCESS = 5;
    private static final double EXCESS_FACTOR = 1.5;

    private LeaderRules() {}

    static void judge(Facts facts, Verdict verdict) {
        Map<Integer, List<Partition>> byPreferred = facts.layout()
                .partitions()
                .filter(partition -> !partition.replicas().isEmpty())
                .collect(groupingBy(partition -> partition.replicas().get(0), TreeMap::new, Collectors.toList()));
        byPreferred.forEach((id, partitions) -> displaced(id, partitions, verdict));
        int brokers =
                facts.layout().brokers().size() + facts.layout().brokersDown().size();
        long total = facts.layout().partitions().count();
        double even = (double) total / brokers;
        byPreferred.forEach((id, partitions) -> {
            if (partitions.size() >= even + LEAST_EXCESS && partitions.size() > even * EXCESS_FACTOR) {
                verdict.warn(
                        "Broker " + id + " is the preferred leader of " + partitions.size() + " of "
                                + Words.count(total, "partition"),
                        "An even share is " + Math.round(even)
                                + ". Leaders serve all writes, and no election changes who is preferred.",
                        "Name the topics in topics.json, make a plan with this, and execute it.",
                        verdict.command(
                                "kafka-reassign-partitions",
                                "--generate",
                                "--topics-to-move-json-file",
                                "topics.json",
                                "--broker-list",
                                Joiner.on(',').join(facts.layout().brokers().keySet())));
            }
        });
    }

    private static void displaced(int brokerId, List<Partition> preferring, Verdict verdict) {
        List<Partition> displaced = preferring.stream()
                .filter(partition -> partition.isLed()
                        && partition.leader() != brokerId
                        && partition.isr().contains(brokerId))
                .toList();
        if (displaced.size() >= LEAST_DISPLACED && displaced.size() > preferring.size() * DISPLACED_SHARE) {
            verdict.warn(
                    "Others lead " + displaced.size() + " of the " + preferring.size()
                            + " partitions that prefer broker " + brokerId + ": " + Words.ids(displaced),
                    "A broker comes back from a restart as a follower. It is in sync again, and the others still carry its load.",
                    "Wait for auto.leader.rebalance.enable, if that is on, or elect the preferred leaders now.",
                    verdict.command("kafka-leader-election", "--election-type", "preferred", "--all-topic-partitions"));
        }
    }
}
