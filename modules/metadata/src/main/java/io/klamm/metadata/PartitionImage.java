package io.klamm.metadata;

import java.util.List;

/**
 * One partition's replicas and leadership.
 *
 * @param leader a broker id, or {@link #NO_LEADER}
 * @param partitionEpoch the state znode's version, which a change of leader or ISR must name; -1 while it is missing
 */
public record PartitionImage(
        int index, Assignment assignment, int leader, int leaderEpoch, Candidates candidates, int partitionEpoch) {
    public static final int NO_LEADER = -1;

    /** A partition that is assigned, but that the controller has not given its first leader yet. */
    public static PartitionImage unstarted(int index, Assignment assignment) {
        return new PartitionImage(index, assignment, NO_LEADER, -1, Candidates.NONE, -1);
    }

    public List<Integer> replicas() {
        return assignment.replicas();
    }

    public List<Integer> isr() {
        return candidates.isr();
    }

    public boolean isStarted() {
        return partitionEpoch >= 0;
    }
}
