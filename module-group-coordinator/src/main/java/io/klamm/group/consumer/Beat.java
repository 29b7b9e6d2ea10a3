package io.klamm.group.consumer;

import com.google.common.collect.ImmutableSet;
import io.klamm.group.records.Subscriber;
import io.klamm.metadata.PartitionId;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.jspecify.annotations.Nullable;

/**
 * A ConsumerGroupHeartbeat that has passed the checks which need no state. What is null in {@code data} is as it was in
 * the member's last one.
 *
 * @param memberId the sender's, or a new one if it joins with version 0
 * @param patternBytes what its regular expression takes once it is compiled
 * @param seesTopic whether the sender may describe a topic
 */
record Beat(
        ConsumerGroupHeartbeatRequestData data,
        String memberId,
        String clientId,
        String clientHost,
        long patternBytes,
        Predicate<String> seesTopic) {
    static final int JOIN = 0;
    static final int LEAVE = -1;

    /** A static member stops, and its partitions wait for its next instance. */
    static final int PAUSE = -2;

    static final int UNCHANGED_TIMEOUT = -1;

    private static final Subscriber NOBODY = new Subscriber(null, null, "", "", ImmutableSet.of(), "", 0, null, null);

    int epoch() {
        return data.memberEpoch();
    }

    /** A client says everything again when it is not sure that it has had the last reply. */
    boolean saysAll() {
        return data.rebalanceTimeoutMs() != UNCHANGED_TIMEOUT
                && (data.subscribedTopicNames() != null || data.subscribedTopicRegex() != null)
                && data.topicPartitions() != null;
    }

    /** Null if it does not say. */
    @Nullable
    List<PartitionId> owned() {
        return data.topicPartitions() == null
                ? null
                : data.topicPartitions().stream()
                        .flatMap(topic ->
                                topic.partitions().stream().map(index -> new PartitionId(topic.topicId(), index)))
                        .toList();
    }

    /** The sender as it describes itself when it joins. */
    Subscriber subscriber() {
        return applyTo(NOBODY);
    }

    Subscriber applyTo(Subscriber last) {
        return new Subscriber(
                data.instanceId() == null ? last.instanceId() : data.instanceId(),
                data.rackId() == null ? last.rackId() : data.rackId(),
                clientId,
                clientHost,
                data.subscribedTopicNames() == null ? last.topics() : ImmutableSet.copyOf(data.subscribedTopicNames()),
                data.subscribedTopicRegex() == null ? last.regex() : data.subscribedTopicRegex(),
                data.rebalanceTimeoutMs() == UNCHANGED_TIMEOUT ? last.rebalanceTimeoutMs() : data.rebalanceTimeoutMs(),
                data.serverAssignor() == null ? last.assignor() : data.serverAssignor(),
                null);
    }
}
