package io.klamm.doctor.facts;

import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ListOffsetsRequest;

/** Asks leaders for offsets. A partition that gave none is left out, and {@code missed} hears why. */
public record Offsets(Wire wire, Layout layout, Consumer<Unanswered> missed) {
    public Map<TopicPartition, Long> starts(Collection<TopicPartition> partitions) {
        return list(partitions, ListOffsetsRequest.EARLIEST_TIMESTAMP, IsolationLevel.READ_UNCOMMITTED);
    }

    public Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
        return list(partitions, ListOffsetsRequest.LATEST_TIMESTAMP, IsolationLevel.READ_UNCOMMITTED);
    }

    /** Where the oldest open transaction begins, or else the end. */
    Map<TopicPartition, Long> stableEnds(Collection<TopicPartition> partitions) {
        return list(partitions, ListOffsetsRequest.LATEST_TIMESTAMP, IsolationLevel.READ_COMMITTED);
    }

    /** Of the first record at or after that time; -1 if there is none. */
    public Map<TopicPartition, Long> at(long timeMs, Collection<TopicPartition> partitions) {
        return list(partitions, timeMs, IsolationLevel.READ_UNCOMMITTED);
    }

    private Map<TopicPartition, Long> list(Collection<TopicPartition> partitions, long time, IsolationLevel isolation) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        Map<Node, ListOffsetsRequestData> questions =
                layout.toLeaders(partitions, share -> question(share, time, isolation), missed);
        for (ListOffsetsResponseData reply :
                wire.askEach(questions, ListOffsetsResponseData.class, missed).values()) {
            reply.topics()
                    .forEach(topic -> topic.partitions().forEach(partition -> {
                        if (partition.errorCode() == Errors.NONE.code()) {
                            offsets.put(
                                    new TopicPartition(topic.name(), partition.partitionIndex()), partition.offset());
                        } else {
                            missed.accept(Unanswered.of(partition.errorCode(), "some partitions' offsets"));
                        }
                    }));
        }
        return offsets;
    }

    private static ListOffsetsRequestData question(
            Map<String, List<Integer>> share, long time, IsolationLevel isolation) {
        ListOffsetsRequestData question = new ListOffsetsRequestData()
                .setReplicaId(ListOffsetsRequest.CONSUMER_REPLICA_ID)
                .setIsolationLevel(isolation.id());
        share.forEach((topic, indexes) -> question.topics()
                .add(new ListOffsetsTopic()
                        .setName(topic)
                        .setPartitions(indexes.stream()
                                .map(index -> new ListOffsetsPartition()
                                        .setPartitionIndex(index)
                                        .setTimestamp(time))
                                .toList())));
        return question;
    }
}
