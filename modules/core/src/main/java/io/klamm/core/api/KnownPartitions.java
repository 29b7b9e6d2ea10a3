package io.klamm.core.api;

import org.apache.kafka.common.TopicPartition;

/** The partitions of the cluster, wherever their replicas are. Any thread may ask. */
public interface KnownPartitions {
    boolean exists(TopicPartition partition);
}
