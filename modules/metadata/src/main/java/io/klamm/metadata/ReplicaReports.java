package io.klamm.metadata;

import java.util.Map;
import org.apache.kafka.common.Uuid;

/** What this broker's replicas write to ZooKeeper. No method blocks, and any thread may call them. */
public interface ReplicaReports {
    /**
     * Tries {@code change} until the image shows that it has happened or never can, and then runs {@code settled}.
     * Until then its outcome is unknown.
     */
    void changeIsr(IsrChange change, Runnable settled);

    /** Publishes how far this broker has compacted the topic's partitions, by index. A later call overtakes it. */
    void compacted(Uuid topicId, Map<Integer, Long> offsets);
}
