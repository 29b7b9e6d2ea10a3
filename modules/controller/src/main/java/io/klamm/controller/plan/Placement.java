package io.klamm.controller.plan;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the brokers for new partitions. It does no I/O. */
public final class Placement {
    private Placement() {}

    /** Goes round the brokers, from the one at {@code start}. */
    public static List<List<Integer>> spread(Collection<Integer> brokers, int partitions, int replicas, int start) {
        List<Integer> ring = brokers.stream().sorted().toList();
        return IntStream.range(0, partitions)
                .mapToObj(partition -> IntStream.range(0, replicas)
                        .mapToObj(replica -> ring.get(Math.floorMod((long) start + partition + replica, ring.size())))
                        .toList())
                .toList();
    }
}
