package io.klamm.metadata;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * One topic. A topic that is deleted and created again has the same name and another id.
 *
 * @param partitions each at its own index, with no gaps
 * @param config the topic's overrides as they are stored, unchecked: other tools write them too
 */
public record TopicImage(String name, Uuid id, List<PartitionImage> partitions, Map<String, String> config) {
    public TopicImage {
        partitions = List.copyOf(partitions);
        config = Map.copyOf(config);
    }

    /** Null if the topic has no such partition. */
    public @Nullable PartitionImage partition(int index) {
        return index >= 0 && index < partitions.size() ? partitions.get(index) : null;
    }
}
