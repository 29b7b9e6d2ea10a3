package io.klamm.group.records;

import io.klamm.metadata.PartitionId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.Uuid;

/** Sorts partitions into the shape that records and replies have them in. */
public final class ByTopic {
    private ByTopic() {}

    /** Topics and their partitions' indexes, both in order. */
    public static Map<Uuid, List<Integer>> of(Collection<PartitionId> partitions) {
        Map<Uuid, List<Integer>> byTopic = new TreeMap<>();
        for (PartitionId partition : partitions) {
            byTopic.computeIfAbsent(partition.topicId(), id -> new ArrayList<>())
                    .add(partition.index());
        }
        byTopic.values().forEach(Collections::sort);
        return byTopic;
    }
}
