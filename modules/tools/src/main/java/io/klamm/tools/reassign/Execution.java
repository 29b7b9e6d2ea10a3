package io.klamm.tools.reassign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.klamm.metadata.Assignment;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.frame.ToolException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;
import picocli.CommandLine.Option;

/** {@code --execute}: its own flags, its checks, and the start of the moves. */
final class Execution {
    static final List<String> FLAGS = List.of(
            "--throttle",
            "--replica-alter-log-dirs-throttle",
            "--additional",
            "--disallow-replication-factor-change",
            "--timeout");

    /** Kafka's value for "no throttle". */
    private static final long UNLIMITED = -1;

    @Option(
            names = "--throttle",
            paramLabel = "BYTES",
            description = "What each broker may copy in a second. It is removed when the reassignment ends.")
    long throttle = UNLIMITED;

    @Option(
            names = "--replica-alter-log-dirs-throttle",
            paramLabel = "BYTES",
            description =
                    "What each broker may copy in a second between its log dirs, until --wait or --verify sees the end.")
    long logDirThrottle = UNLIMITED;

    @Option(
            names = "--additional",
            description = "Goes ahead beside another reassignment, or changes the throttle of this one.")
    boolean additional;

    @Option(
            names = "--disallow-replication-factor-change",
            description = "Refuses a plan that changes a partition's number of replicas.")
    boolean keepsReplicationFactor;

    @Option(
            names = "--timeout",
            paramLabel = "MS",
            description = "How long a move between log dirs may take to begin; by default 10000.")
    long timeoutMs = 10_000;

    /** Returns where the partitions were. */
    Plan start(Plan plan, Site site, ReassignLines lines, boolean preservesThrottles) throws Exception {
        if (Stream.of(throttle, logDirThrottle).anyMatch(rate -> rate < 1 && rate != UNLIMITED)) {
            throw new ToolException("A throttle must be at least 1 byte a second.");
        }
        Map<TopicPartition, Assignment> moves = new HashMap<>(site.moves().ongoing());
        boolean repeats = requireRoom(plan, moves, lines.old());
        Map<TopicPartition, List<Integer>> origins = originsOf(plan, site, moves);
        Optional<LogDirs> logDirs = plan.logDirs().isEmpty() ? Optional.empty() : Optional.of(site.logDirs());
        Plan before = Plan.of(origins, lines.old() ? Map.of() : site.logDirs().current(origins));
        if (repeats) {
            lines.running();
        } else {
            lines.rollback(before);
        }
        plan.replicas()
                .forEach((partition, target) ->
                        moves.put(partition, ZooKeeperMoves.between(requireNonNull(origins.get(partition)), target)));
        Throttles throttles = site.throttles();
        try {
            limit(throttles, plan, moves, lines);
            site.moves().start(plan.replicas());
        } finally {
            // Also after a failure, which would otherwise leave a throttle behind.
            if (throttle != UNLIMITED && !preservesThrottles) {
                throttles.endWith(moves);
            }
        }
        if (logDirs.isPresent()) {
            logDirs.get().move(plan.logDirs(), Duration.ofMillis(timeoutMs));
        }
        if (!repeats) {
            lines.started(plan);
        }
        return before;
    }

    /** True where Kafka 2.3's way to change a throttle is used, which is to execute the running plan again. */
    private boolean requireRoom(Plan plan, Map<TopicPartition, Assignment> ongoing, boolean old) {
        if (ongoing.isEmpty() || additional) {
            return false;
        }
        if (old
                && ongoing.entrySet().stream()
                        .allMatch(move ->
                                move.getValue().target().equals(plan.replicas().get(move.getKey())))) {
            return true;
        }
        throw new ToolException(
                ongoing.size() + " partition(s) are being reassigned already; wait for that, or give --additional.");
    }

    private Map<TopicPartition, List<Integer>> originsOf(Plan plan, Site site, Map<TopicPartition, Assignment> ongoing)
            throws Exception {
        Map<TopicPartition, TopicState.Partition> present = site.partitionsOf(plan.topics());
        Set<Integer> live = site.topics().brokers().keySet();
        Map<TopicPartition, List<Integer>> origins = new HashMap<>();
        plan.replicas().forEach((partition, target) -> {
            TopicState.Partition now = present.get(partition);
            if (now == null) {
                throw new ToolException("The partition " + partition + " does not exist.");
            }
            List<Integer> origin = ongoing.getOrDefault(partition, Assignment.of(now.replicas()))
                    .origin();
            for (int id : target) {
                if (!live.contains(id) && !now.replicas().contains(id)) {
                    throw new ToolException(
                            "The plan sends " + partition + " to broker " + id + ", which is not running.");
                }
            }
            if (keepsReplicationFactor && origin.size() != target.size()) {
                throw new ToolException("The plan changes the replication factor of " + partition + " from "
                        + origin.size() + " to " + target.size() + ".");
            }
            origins.put(partition, origin);
        });
        return origins;
    }

    private void limit(Throttles throttles, Plan plan, Map<TopicPartition, Assignment> moves, ReassignLines lines)
            throws Exception {
        if (throttle != UNLIMITED) {
            throttles.limit(moves, throttle);
            lines.throttled("inter-broker", throttle);
        }
        if (logDirThrottle != UNLIMITED) {
            throttles.limitLogDirs(
                    plan.logDirs().keySet().stream()
                            .map(TopicPartitionReplica::brokerId)
                            .collect(toSet()),
                    logDirThrottle);
            lines.throttled("replica-alter-dir", logDirThrottle);
        }
    }
}
