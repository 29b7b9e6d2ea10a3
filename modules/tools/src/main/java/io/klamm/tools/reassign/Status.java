package io.klamm.tools.reassign;

import com.google.common.collect.Maps;
import io.klamm.metadata.Assignment;
import io.klamm.tools.cluster.TopicState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.DescribeReplicaLogDirsResult.ReplicaLogDirInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;
import org.jspecify.annotations.Nullable;

/**
 * How far a plan has come.
 *
 * @param clusterAtRest whether no partition at all is moving, in this plan or another
 * @param bytes null if that is not known, or nothing is being copied
 */
record Status(
        List<OfPartition> partitions,
        List<OfReplica> logDirs,
        boolean clusterAtRest,
        @Nullable Bytes bytes) {
    /** {@code DIFFERENT} is at rest, and not where the plan wants it. */
    enum State {
        COMPLETED,
        IN_PROGRESS,
        DIFFERENT
    }

    record OfPartition(TopicPartition partition, State state, List<Integer> replicas, List<Integer> target) {}

    record OfReplica(
            TopicPartitionReplica replica,
            State state,
            @Nullable String logDir,
            String target) {}

    /** What the new replicas of the moving partitions hold, of what their leaders do. */
    record Bytes(long copied, long total) {}

    static Status of(Plan plan, Site site) throws Exception {
        // In this order, a move that ends in between still counts as going on.
        Map<TopicPartition, Assignment> ongoing = site.moves().ongoing();
        Map<TopicPartition, TopicState.Partition> present = site.partitionsOf(plan.topics());
        List<OfPartition> partitions = new ArrayList<>();
        plan.replicas().forEach((partition, target) -> {
            List<Integer> replicas = Optional.ofNullable(present.get(partition))
                    .map(TopicState.Partition::replicas)
                    .orElse(List.of());
            partitions.add(new OfPartition(
                    partition, stateOf(ongoing.containsKey(partition), replicas.equals(target)), replicas, target));
        });
        Map<TopicPartition, Assignment> own = Maps.filterKeys(ongoing, plan.replicas()::containsKey);
        return new Status(
                partitions,
                replicasOf(plan, site, ongoing.keySet()),
                ongoing.isEmpty(),
                site.admin() == null || own.isEmpty()
                        ? null
                        : bytesOf(own, present, site.logDirs().sizes()));
    }

    private static State stateOf(boolean moving, boolean there) {
        if (moving) {
            return State.IN_PROGRESS;
        }
        return there ? State.COMPLETED : State.DIFFERENT;
    }

    private static List<OfReplica> replicasOf(Plan plan, Site site, Set<TopicPartition> moving) throws Exception {
        Map<TopicPartitionReplica, ReplicaLogDirInfo> found = plan.logDirs().isEmpty()
                ? Map.of()
                : site.logDirs().of(plan.logDirs().keySet());
        List<OfReplica> replicas = new ArrayList<>();
        plan.logDirs().forEach((replica, target) -> {
            ReplicaLogDirInfo info = found.get(replica);
            String dir = info == null ? null : info.getCurrentReplicaLogDir();
            boolean arriving = dir == null && moving.contains(new TopicPartition(replica.topic(), replica.partition()));
            replicas.add(new OfReplica(
                    replica,
                    stateOf(arriving || (info != null && info.getFutureReplicaLogDir() != null), target.equals(dir)),
                    dir,
                    target));
        });
        return replicas;
    }

    private static Bytes bytesOf(
            Map<TopicPartition, Assignment> moves,
            Map<TopicPartition, TopicState.Partition> present,
            Map<TopicPartitionReplica, Long> sizes) {
        long copied = 0;
        long total = 0;
        for (Map.Entry<TopicPartition, Assignment> move : moves.entrySet()) {
            TopicState.Partition partition = present.get(move.getKey());
            long full =
                    partition == null ? 0 : sizes.getOrDefault(Plan.replicaOf(move.getKey(), partition.leader()), 0L);
            for (int id : move.getValue().adding()) {
                copied += Math.min(full, sizes.getOrDefault(Plan.replicaOf(move.getKey(), id), 0L));
                total += full;
            }
        }
        return new Bytes(copied, total);
    }

    boolean has(State state) {
        return partitions.stream().anyMatch(each -> each.state() == state)
                || logDirs.stream().anyMatch(each -> each.state() == state);
    }

    /** One line for a person who waits. */
    String progress() {
        long moved = partitions.stream()
                .filter(each -> each.state() == State.COMPLETED)
                .count();
        long stored =
                logDirs.stream().filter(each -> each.state() == State.COMPLETED).count();
        return "Progress: " + moved + " of " + partitions.size() + " partitions are in place"
                + (logDirs.isEmpty() ? "" : ", and " + stored + " of " + logDirs.size() + " replicas in their log dirs")
                + (bytes == null
                        ? "."
                        : String.format(
                                Locale.ROOT,
                                "; the others have copied %.1f of %.1f MB.",
                                bytes.copied() / 1e6,
                                bytes.total() / 1e6));
    }
}
