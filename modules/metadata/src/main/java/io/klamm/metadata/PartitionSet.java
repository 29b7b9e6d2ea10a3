package io.klamm.metadata;

import java.util.Set;

/**
 * Partitions that a broker cannot vouch for, in a form that fits a znode.
 *
 * @param all whether there were too many to list, so that the set stands for every partition
 */
public record PartitionSet(boolean all, Set<PartitionId> listed) {
    public static final PartitionSet NONE = new PartitionSet(false, Set.of());

    private static final int MAX_BYTES = 150_000;
    private static final int BYTES_PER_TOPIC = 27;
    private static final int BYTES_PER_PARTITION = 6;

    public static PartitionSet of(Set<PartitionId> partitions) {
        long topics = partitions.stream().map(PartitionId::topicId).distinct().count();
        return topics * BYTES_PER_TOPIC + (long) partitions.size() * BYTES_PER_PARTITION > MAX_BYTES
                ? new PartitionSet(true, Set.of())
                : new PartitionSet(false, Set.copyOf(partitions));
    }

    public boolean contains(PartitionId partition) {
        return all || listed.contains(partition);
    }
}
