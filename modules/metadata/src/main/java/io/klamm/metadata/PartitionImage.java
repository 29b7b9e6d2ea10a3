package io.klamm.metadata;

import java.util.List;

/**
 * One partition's replicas and leadership.
 *
 * @param replicas broker ids, the preferred leader first
 * @param leader a broker id, or {@link #NO_LEADER}
 * @param partitionEpoch the state znode's version, which a change of leader or ISR must name; -1 while it is missing
 */
public record PartitionImage(
        int index, List<Integer> replicas, int leader, int leaderEpoch, List<Integer> isr, int partitionEpoch) {
    public static final int NO_LEADER = -1;

    public PartitionImage {
        replicas = List.copyOf(replicas);
        isr = List.copyOf(isr);
    }

    /** A partition that is assigned, but that the controller has not given its first leader yet. */
    public static PartitionImage unstarted(int index, List<Integer> replicas) {
        return new PartitionImage(index, replicas, NO_LEADER, -1, List.of(), -1);
    }

    public boolean isStarted() {
        return partitionEpoch >= 0;
    }
}
