package io.klamm.doctor.facts;

import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.DescribeLogDirsRequestData;
import org.apache.kafka.common.message.DescribeLogDirsResponseData;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsResult;
import org.apache.kafka.common.protocol.Errors;

/**
 * One broker's log dir.
 *
 * @param totalBytes of its volume; -1 if unknown, as is {@code usableBytes}
 * @param replicaBytes the size of each replica in it
 */
public record LogDir(
        int brokerId,
        String path,
        boolean online,
        long totalBytes,
        long usableBytes,
        Map<TopicPartition, Long> replicaBytes) {
    public static List<LogDir> read(
            Wire wire, Layout layout, Map<Integer, Greeting> greetings, Consumer<Unanswered> missed) {
        if (Greeting.deniesCluster(greetings)) {
            missed.accept(Greeting.clusterDenied());
            return List.of();
        }
        List<LogDir> dirs = new ArrayList<>();
        wire.askEach(
                        layout.toAll(broker -> new DescribeLogDirsRequestData().setTopics(null)),
                        DescribeLogDirsResponseData.class,
                        missed)
                .forEach((broker, reply) -> {
                    if (reply.errorCode() != Errors.NONE.code()) {
                        missed.accept(Unanswered.of(reply.errorCode(), "the log dirs of broker " + broker.id()));
                    }
                    reply.results().forEach(dir -> dirs.add(of(broker.id(), dir)));
                });
        return dirs;
    }

    private static LogDir of(int brokerId, DescribeLogDirsResult dir) {
        Map<TopicPartition, Long> sizes = new HashMap<>();
        dir.topics()
                .forEach(topic -> topic.partitions().stream()
                        .filter(replica -> !replica.isFutureKey())
                        .forEach(replica -> sizes.put(
                                new TopicPartition(topic.name(), replica.partitionIndex()), replica.partitionSize())));
        return new LogDir(
                brokerId,
                dir.logDir(),
                dir.errorCode() == Errors.NONE.code(),
                dir.totalBytes(),
                dir.usableBytes(),
                sizes);
    }

    public long logBytes() {
        return replicaBytes.values().stream().mapToLong(Long::longValue).sum();
    }
}
