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
 * @param compacted by broker and then by partition, the offset up to which a replica has said that it is compacted
 */
public record TopicImage(
        String name,
        Uuid id,
        List<PartitionImage> partitions,
        Map<String, String> config,
        Map<Integer, Map<Integer, Long>> compacted) {
    public TopicImage {
        partitions = List.copyOf(partitions);
        config = Map.copyOf(config);
    }

    /** Null if the topic has no such partition. */
    public @Nullable PartitionImage partition(int index) {
        return index >= 0 && index < partitions.size() ? partitions.get(index) : null;
    }

    /** The offset up to which every replica of {@code partition} but that of {@code brokerId} is compacted. */
    public long compactedByOthers(PartitionImage partition, int brokerId) {
        long offset = Long.MAX_VALUE;
        for (int other : partition.replicas()) {
            if (other != brokerId) {
                offset =
                        Math.min(offset, compacted.getOrDefault(other, Map.of()).getOrDefault(partition.index(), 0L));
            }
        }
        return offset;
    }
}
