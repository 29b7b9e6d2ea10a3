package io.klamm.core.api;

import org.apache.kafka.common.Uuid;

/** The state of this broker's own replicas, which the image does not show. The replica module provides it. */
public interface LocalReplicas {
    /** Whether the partition has a replica here that its disk keeps from serving. It never blocks. */
    boolean isOffline(Uuid topicId, int partition);
}
