package io.klamm.replica.partition;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;

/** What this broker's partitions count together. Any thread may call it. */
final class BrokerTraffic {
    final LongAdder replicationBytesIn = new LongAdder();
    final LongAdder replicationBytesOut = new LongAdder();
    final LongAdder reassignmentBytesIn = new LongAdder();
    final LongAdder reassignmentBytesOut = new LongAdder();
    final LongAdder isrShrinks = new LongAdder();
    final LongAdder isrExpands = new LongAdder();
    final LongAdder failedIsrUpdates = new LongAdder();

    private final Map<Flow, LongAdder> flows =
            new EnumMap<>(Maps.toMap(List.of(Flow.values()), flow -> new LongAdder()));
    private final Map<Uuid, TopicTraffic> topics = new ConcurrentHashMap<>();

    LongAdder of(Flow flow) {
        return requireNonNull(flows.get(flow));
    }

    TopicTraffic of(TopicIdPartition partition) {
        return topics.computeIfAbsent(partition.topicId(), id -> new TopicTraffic(partition.topic(), this));
    }

    void forget(Uuid topicId) {
        topics.remove(topicId);
    }

    List<TopicTraffic> activeTopics() {
        return topics.values().stream().filter(TopicTraffic::hasCarried).toList();
    }
}
