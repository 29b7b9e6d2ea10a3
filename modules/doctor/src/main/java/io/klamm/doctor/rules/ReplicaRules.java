package io.klamm.doctor.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.klamm.doctor.facts.Candidates;
import io.klamm.doctor.facts.Configs;
import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.Partition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** Partitions that lack a leader or replicas. Those with one cause make one finding. */
final class ReplicaRules {
    /** Why a replica is out of sync. */
    private enum Absence {
        DOWN,
        FAILED_DIR,
        BEHIND
    }

    private record Cause(int brokerId, Absence absence) {
        static Cause of(Facts facts, Partition partition, int brokerId) {
            if (!facts.layout().brokers().containsKey(brokerId)) {
                return new Cause(brokerId, Absence.DOWN);
            }
            return new Cause(brokerId, partition.offline().contains(brokerId) ? Absence.FAILED_DIR : Absence.BEHIND);
        }

        String why() {
            return switch (absence) {
                case DOWN -> "broker " + brokerId + " is down";
                case FAILED_DIR -> "a log dir of broker " + brokerId + " has failed";
                case BEHIND -> "broker " + brokerId + " is up but not in sync";
            };
        }

        String remedy() {
            return switch (absence) {
                case DOWN -> "Start broker " + brokerId + ".";
                case FAILED_DIR -> "Repair the log dir of broker " + brokerId + ", and restart it.";
                case BEHIND ->
                    "If broker " + brokerId + " has just started, let it catch up. Otherwise read its log, and see"
                            + " whether it reaches the leaders on the listener between brokers, and whether a throttle holds it back.";
            };
        }
    }

    private ReplicaRules() {}

    static void offline(Facts facts, Verdict verdict) {
        byKey(
                        facts.layout().partitions().filter(partition -> !partition.isLed()),
                        partition -> awaited(facts, partition))
                .forEach((causes, partitions) -> {
                    String what = Words.count(partitions.size(), "partition", "is", "are") + " offline: "
                            + Words.ids(partitions);
                    TopicPartition first = partitions.get(0).id();
                    String[] election = partitions
                                    .get(0)
                                    .offline()
                                    .containsAll(partitions.get(0).replicas())
                            ? new String[0]
                            : new String[] {
                                verdict.command(
                                        "kafka-leader-election",
                                        "--election-type",
                                        "unclean",
                                        "--topic",
                                        first.topic(),
                                        "--partition",
                                        first.partition())
                            };
                    String lastResort = election.length == 0
                            ? ""
                            : " As a last resort, which may lose records, elect a replica that is up, for each partition.";
                    if (causes.isEmpty()) {
                        verdict.critical(
                                what,
                                "No replica that is up is known to have every record, or the leader lacks the listener that this client uses.",
                                "Give every broker the same listeners, and read the controller's log." + lastResort,
                                election);
                    } else {
                        verdict.critical(
                                what,
                                "Nobody can read or write there until a replica with every record is back: "
                                        + whyOf(causes) + ".",
                                remedyOf(causes) + lastResort,
                                election);
                    }
                });
    }

    /** Why the replicas that could lead it do not. */
    private static List<Cause> awaited(Facts facts, Partition partition) {
        Candidates candidates = facts.candidates().get(partition.id());
        Set<Integer> awaited = new TreeSet<>();
        if (candidates != null) {
            awaited.addAll(candidates.eligible());
            awaited.addAll(candidates.doubted());
        }
        if (awaited.isEmpty()) {
            awaited.addAll(partition.replicas());
        }
        return causes(facts, partition, awaited).stream()
                .filter(cause -> cause.absence() != Absence.BEHIND)
                .toList();
    }

    static void underReplicated(Facts facts, Verdict verdict) {
        Map<Cause, List<Partition>> byCause = new LinkedHashMap<>();
        Map<TopicPartition, List<Integer>> adding = facts.adding().orElse(Map.of());
        facts.layout().partitions().filter(Partition::isLed).forEach(partition -> {
            for (Cause cause : causes(facts, partition, partition.outOfSync())) {
                // A replica that a reassignment is filling is meant to be behind.
                if (cause.absence() != Absence.BEHIND
                        || !adding.getOrDefault(partition.id(), List.of()).contains(cause.brokerId())) {
                    byCause.computeIfAbsent(cause, first -> new ArrayList<>()).add(partition);
                }
            }
        });
        byCause.forEach((cause, partitions) -> verdict.warn(
                Words.count(partitions.size(), "partition", "is", "are") + " under-replicated: "
                        + Words.ids(partitions),
                Words.sentence(cause.why()),
                cause.remedy() + " This lists them until they are whole.",
                verdict.command("kafka-topics", "--describe", "--under-replicated-partitions")));
    }

    static void minIsr(Facts facts, Verdict verdict) {
        List<Partition> refusing = new ArrayList<>();
        facts.topicConfigs().forEach((topic, config) -> {
            Configs.Value setting = config.get(Facts.MIN_ISR);
            int minIsr = setting == null ? 1 : Integer.parseInt(requireNonNullElse(setting.value(), "1"));
            List<Partition> partitions = facts.layout().topics().getOrDefault(topic, List.of());
            partitions.stream()
                    .filter(partition -> partition.isLed()
                            && partition.isr().size()
                                    < Math.min(minIsr, partition.replicas().size()))
                    .forEach(refusing::add);
            int replicas = partitions.stream()
                    .mapToInt(partition -> partition.replicas().size())
                    .min()
                    .orElse(minIsr);
            if (replicas < minIsr) {
                verdict.warn(
                        "Topic " + topic + " has " + Words.count(replicas, "replica") + ", so its min ISR of " + minIsr
                                + " can never be met",
                        "Writes with acks=all are acknowledged with fewer copies than " + Facts.MIN_ISR + " promises.",
                        "Give it more replicas by a reassignment, or lower the setting.",
                        verdict.command(
                                "kafka-configs",
                                "--alter",
                                "--entity-type",
                                "topics",
                                "--entity-name",
                                topic,
                                "--add-config",
                                Facts.MIN_ISR + "=" + replicas));
            }
        });
        byKey(refusing.stream(), partition -> causes(facts, partition, partition.outOfSync()))
                .forEach((causes, partitions) -> verdict.critical(
                        Words.count(partitions.size(), "partition", "is", "are") + " below min ISR: "
                                + Words.ids(partitions),
                        "Writes with acks=all are refused, and consumers see no new records, because " + whyOf(causes)
                                + ".",
                        remedyOf(causes) + " Lowering " + Facts.MIN_ISR + " lets writes go on, with fewer copies.",
                        verdict.command("kafka-topics", "--describe", "--under-min-isr-partitions")));
    }

    private static List<Cause> causes(Facts facts, Partition partition, Collection<Integer> brokerIds) {
        return brokerIds.stream()
                .sorted()
                .map(id -> Cause.of(facts, partition, id))
                .toList();
    }

    private static <K> Map<K, List<Partition>> byKey(Stream<Partition> partitions, Function<Partition, K> key) {
        return partitions.collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    private static String whyOf(List<Cause> causes) {
        return causes.stream().map(Cause::why).collect(joining(", and "));
    }

    private static String remedyOf(List<Cause> causes) {
        return causes.stream().map(Cause::remedy).collect(joining(" "));
    }
}
