package io.klamm.metadata;

import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;

/** A partition of one topic, and of none of its namesakes. */
public record PartitionId(Uuid topicId, int index) {
    public static PartitionId of(TopicIdPartition partition) {
        return new PartitionId(partition.topicId(), partition.partition());
    }
}
