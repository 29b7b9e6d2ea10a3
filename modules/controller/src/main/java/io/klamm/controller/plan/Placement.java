package io.klamm.controller.plan;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.klamm.metadata.BrokerImage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the brokers for new partitions. It does no I/O.
 *
 * <p>A partition's replicas lie in as many racks as there are. A topic's leaders and replicas are spread evenly, and
 * what does not divide goes to the brokers that have the least in all. One broker's partitions have different second
 * replicas, so that its failure loads the others alike.
 */
public final class Placement {
    private record Pair(int leader, int successor) {}

    private final List<BrokerImage> brokers;
    private final Multiset<Integer> allLeaders = HashMultiset.create();
    private final Multiset<Integer> allReplicas = HashMultiset.create();
    private final Multiset<Pair> allPairs = HashMultiset.create();

    public Placement(Collection<BrokerImage> brokers) {
        this.brokers = brokers.stream()
                .sorted(Comparator.comparingInt(BrokerImage::id))
                .toList();
    }

    /** Takes note of a partition that exists. */
    public void count(List<Integer> replicas) {
        countLoad(replicas);
        countPair(replicas);
    }

    private void countLoad(List<Integer> replicas) {
        allLeaders.add(replicas.get(0));
        allReplicas.addAll(replicas);
    }

    private void countPair(List<Integer> replicas) {
        if (replicas.size() > 1) {
            allPairs.add(new Pair(replicas.get(0), replicas.get(1)));
        }
    }

    /** Places {@code partitions} more, for a topic that has {@code present}. */
    public List<List<Integer>> place(int partitions, int replicationFactor, List<List<Integer>> present) {
        Multiset<Integer> leaders = HashMultiset.create();
        Multiset<Integer> replicas = HashMultiset.create();
        present.forEach(ids -> leaders.add(ids.get(0)));
        present.forEach(replicas::addAll);

        List<BrokerImage> chosen = new ArrayList<>();
        for (int index = 0; index < partitions; index++) {
            BrokerImage leader = Collections.min(brokers, fewest(leaders).thenComparing(fewest(allLeaders)));
            leaders.add(leader.id());
            replicas.add(leader.id());
            chosen.add(leader);
        }
        List<List<Integer>> placed = new ArrayList<>();
        for (BrokerImage leader : chosen) {
            List<Integer> ids = new ArrayList<>(withFollowers(leader, replicationFactor, replicas));
            countPair(ids);
            placed.add(ids);
        }
        Lists.reverse(placed).forEach(ids -> evenOut(ids, replicas));
        // Only now, or the order within this topic would overrule the choice of second replicas.
        placed.forEach(this::countLoad);
        return placed.stream().map(List::copyOf).toList();
    }

    /** The last partitions may have had no use for the brokers with the least, which then take over from others. */
    private void evenOut(List<Integer> ids, Multiset<Integer> replicas) {
        for (int slot = ids.size() - 1; slot > 0; slot--) {
            int busy = ids.get(slot);
            Multiset<String> racks = HashMultiset.create();
            brokers.stream()
                    .filter(broker -> broker.id() != busy && ids.contains(broker.id()))
                    .forEach(broker -> racks.add(rackOf(broker)));
            BrokerImage best = brokers.stream()
                    .filter(broker -> broker.id() == busy || !ids.contains(broker.id()))
                    .min(Comparator.comparingInt((BrokerImage broker) -> racks.count(rackOf(broker)))
                            .thenComparing(fewest(replicas)))
                    .orElseThrow();
            if (replicas.count(best.id()) + 1 < replicas.count(busy)) {
                replicas.remove(busy);
                replicas.add(best.id());
                ids.set(slot, best.id());
            }
        }
    }

    private List<Integer> withFollowers(BrokerImage leader, int replicationFactor, Multiset<Integer> replicas) {
        Comparator<BrokerImage> rarestSuccessor = Comparator.comparingInt(
                        (BrokerImage broker) -> allPairs.count(new Pair(leader.id(), broker.id())))
                .thenComparing(broker -> broker.id() < leader.id());
        Multiset<String> racks = HashMultiset.create(List.of(rackOf(leader)));
        List<BrokerImage> free = new ArrayList<>(brokers);
        free.remove(leader);
        List<BrokerImage> followers = new ArrayList<>();
        while (followers.size() + 1 < replicationFactor) {
            BrokerImage follower = Collections.min(
                    free,
                    Comparator.comparingInt((BrokerImage broker) -> racks.count(rackOf(broker)))
                            .thenComparing(fewest(replicas))
                            .thenComparing(fewest(allReplicas))
                            .thenComparing(rarestSuccessor));
            free.remove(follower);
            followers.add(follower);
            racks.add(rackOf(follower));
            replicas.add(follower.id());
        }
        return Stream.concat(Stream.of(leader), followers.stream().sorted(rarestSuccessor))
                .map(BrokerImage::id)
                .toList();
    }

    private static Comparator<BrokerImage> fewest(Multiset<Integer> counts) {
        return Comparator.comparingInt(broker -> counts.count(broker.id()));
    }

    /** Brokers without a rack count as sharing one. */
    private static String rackOf(BrokerImage broker) {
        return Strings.nullToEmpty(broker.rack());
    }
}
