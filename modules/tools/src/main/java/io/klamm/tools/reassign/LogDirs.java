package io.klamm.tools.reassign;

import io.klamm.tools.frame.ToolException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeReplicaLogDirsResult.ReplicaLogDirInfo;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;
import org.apache.kafka.common.errors.ReplicaNotAvailableException;

/** The replicas on the brokers' disks, which only the brokers know about. Those of a broker that is down are left out. */
record LogDirs(Admin admin, Set<Integer> liveBrokers) {
    private static final long PAUSE_MS = 100;

    Map<TopicPartitionReplica, ReplicaLogDirInfo> of(Collection<TopicPartitionReplica> replicas) throws Exception {
        return admin.describeReplicaLogDirs(replicas.stream()
                        .filter(replica -> liveBrokers.contains(replica.brokerId()))
                        .toList())
                .all()
                .get();
    }

    /** The log dir that each replica is in now. */
    Map<TopicPartitionReplica, String> current(Map<TopicPartition, List<Integer>> assignment) throws Exception {
        List<TopicPartitionReplica> replicas = new ArrayList<>();
        assignment.forEach((partition, ids) -> ids.forEach(id -> replicas.add(Plan.replicaOf(partition, id))));
        Map<TopicPartitionReplica, String> dirs = new HashMap<>();
        of(replicas)
                .forEach((replica, info) ->
                        Optional.ofNullable(info.getCurrentReplicaLogDir()).ifPresent(dir -> dirs.put(replica, dir)));
        return dirs;
    }

    Map<TopicPartitionReplica, Long> sizes() throws Exception {
        Map<TopicPartitionReplica, Long> sizes = new HashMap<>();
        admin.describeLogDirs(liveBrokers)
                .allDescriptions()
                .get()
                .forEach((id, dirs) -> dirs.values()
                        .forEach(dir -> dir.replicaInfos()
                                .forEach((partition, replica) ->
                                        sizes.merge(Plan.replicaOf(partition, id), replica.size(), Math::max))));
        return sizes;
    }

    /** Begins the moves. A broker that a partition is only just coming to gets {@code patience} to learn of it. */
    void move(Map<TopicPartitionReplica, String> dirs, Duration patience) throws InterruptedException {
        Map<TopicPartitionReplica, String> waiting = new HashMap<>(dirs);
        long startNanos = System.nanoTime();
        while (true) {
            boolean overdue = Duration.ofNanos(System.nanoTime() - startNanos).compareTo(patience) >= 0;
            for (Map.Entry<TopicPartitionReplica, KafkaFuture<Void>> reply :
                    admin.alterReplicaLogDirs(Map.copyOf(waiting)).values().entrySet()) {
                try {
                    reply.getValue().get();
                    waiting.remove(reply.getKey());
                } catch (ExecutionException e) {
                    if (overdue || !(e.getCause() instanceof ReplicaNotAvailableException)) {
                        throw new ToolException(
                                "The replica " + reply.getKey() + " cannot be moved to " + dirs.get(reply.getKey()), e);
                    }
                }
            }
            if (waiting.isEmpty()) {
                return;
            }
            Thread.sleep(PAUSE_MS);
        }
    }
}
