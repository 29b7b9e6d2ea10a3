package io.klamm.group.assignor;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.klamm.metadata.PartitionId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;

/** The partitions of topics that have the same subscribers, who are known by their places in the group's list. */
final class Pool {
    /** A member gives up its last, so that it loses a little of each topic rather than all of one. */
    private static final Comparator<PartitionId> ACROSS_TOPICS =
            comparingInt(PartitionId::index).thenComparing(PartitionId::topicId);

    private final Set<PartitionId> unowned = new LinkedHashSet<>();
    private final Map<Integer, List<PartitionId>> shares = new HashMap<>();
    private final int[] loads;
    private final Comparator<Integer> byLoad;

    /** {@code loads} counts each member's partitions in all pools. */
    Pool(List<Integer> subscribers, int[] loads) {
        this.loads = loads;
        this.byLoad = Comparator.<Integer>comparingInt(member -> loads[member]).thenComparingInt(member -> member);
        subscribers.forEach(member -> shares.put(member, new ArrayList<>()));
    }

    int subscribers() {
        return shares.size();
    }

    void add(Assignor.Topic topic) {
        for (int index = 0; index < topic.partitions(); index++) {
            unowned.add(new PartitionId(topic.id(), index));
        }
    }

    /** Does nothing unless the member subscribes, and the partition exists and is free. */
    void keep(int member, PartitionId partition) {
        if (shares.containsKey(member) && unowned.remove(partition)) {
            give(member, partition);
        }
    }

    void dealUnowned() {
        shares.values().forEach(share -> share.sort(ACROSS_TOPICS));
        Queue<Integer> takers = new PriorityQueue<>(byLoad);
        takers.addAll(shares.keySet());
        for (PartitionId partition : unowned) {
            int taker = takers.remove();
            give(taker, partition);
            takers.add(taker);
        }
        unowned.clear();
    }

    /** Moves partitions from the busiest owners to the idlest subscribers. Returns whether it moved any. */
    boolean evenOut() {
        NavigableSet<Integer> takers = new TreeSet<>(byLoad);
        NavigableSet<Integer> givers = new TreeSet<>(byLoad);
        shares.keySet().forEach(member -> rank(member, takers, givers));
        boolean moved = false;
        while (!givers.isEmpty() && loads[givers.last()] > loads[takers.first()] + 1) {
            int giver = givers.last();
            int taker = takers.first();
            for (Integer member : List.of(giver, taker)) {
                takers.remove(member);
                givers.remove(member);
            }
            loads[giver]--;
            give(taker, share(giver).remove(share(giver).size() - 1));
            rank(giver, takers, givers);
            rank(taker, takers, givers);
            moved = true;
        }
        return moved;
    }

    void addTo(List<Set<PartitionId>> targets) {
        shares.forEach((member, share) -> targets.get(member).addAll(share));
    }

    private void rank(int member, Set<Integer> takers, Set<Integer> givers) {
        takers.add(member);
        if (!share(member).isEmpty()) {
            givers.add(member);
        }
    }

    private void give(int member, PartitionId partition) {
        share(member).add(partition);
        loads[member]++;
    }

    private List<PartitionId> share(int member) {
        return requireNonNull(shares.get(member));
    }
}
