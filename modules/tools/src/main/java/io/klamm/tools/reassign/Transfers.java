package io.klamm.tools.reassign;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Evens out the brokers' numbers of replicas with the fewest copies, as a minimum-cost flow by shortest paths.
 *
 * <p>The brokers are the nodes. An edge hands one replica from a broker to another, and costs the copies that this adds:
 * 1 for a replica that was at home, 0 for one that moves anyway, and -1 for one that comes home again. A chain of edges
 * takes a replica from its first broker and gives one to its last, so it gets round a rack or a partition that stands in
 * the way.
 */
final class Transfers {
    private static final int COSTS = 3;
    private static final int NONE = -1;

    /** The cheapest chains from one broker: for each other one, their weight and the broker before it. */
    @SuppressWarnings("ArrayRecordComponent") // Scratch space of one search, which is never compared.
    private record Chains(int from, long[] weights, int[] previous) {}

    private final List<List<Integer>> before;
    private final List<List<Integer>> after;
    private final Map<Integer, String> racks;
    private final List<Integer> brokers;
    private final int[] load;

    /** By giver, taker and cost plus 1, the partitions that can be handed over so. */
    private final BitSet[][][] edges;

    /** It changes {@code after}, whose replicas {@code counts} includes. */
    Transfers(
            List<List<Integer>> before,
            List<List<Integer>> after,
            Map<Integer, String> racks,
            Multiset<Integer> counts) {
        this.before = before;
        this.after = after;
        this.racks = racks;
        brokers = racks.keySet().stream().sorted().toList();
        load = brokers.stream().mapToInt(counts::count).toArray();
        edges = new BitSet[brokers.size()][brokers.size()][COSTS];
        Stream.of(edges).flatMap(Stream::of).forEach(byCost -> Arrays.setAll(byCost, cost -> new BitSet()));
    }

    /** Without {@code mayCopyMore}, only replicas that move anyway are handed on. */
    void evenOut(boolean mayCopyMore) {
        for (int partition = 0; partition < after.size(); partition++) {
            mark(partition, true, mayCopyMore);
        }
        boolean improved = true;
        while (improved) {
            improved = IntStream.range(0, brokers.size())
                    .boxed()
                    .sorted(comparingInt((Integer broker) -> -load[broker]))
                    .anyMatch(giver -> tryToGive(giver, mayCopyMore));
        }
    }

    /** A chain is worth it if it narrows a gap, or if it saves a copy and only swaps two counts. */
    private boolean tryToGive(int giver, boolean mayCopyMore) {
        Chains chains = chainsFrom(giver);
        Optional<Integer> taker = IntStream.range(0, brokers.size())
                .boxed()
                .filter(other -> chains.previous()[other] != NONE)
                .filter(other ->
                        load[other] + 1 < load[giver] || (load[other] < load[giver] && chains.weights()[other] < 0))
                .min(comparingInt((Integer other) -> load[other]).thenComparingLong(other -> chains.weights()[other]));
        taker.ifPresent(last -> follow(chains, last, mayCopyMore));
        return taker.isPresent();
    }

    /** Bellman-Ford. Of two chains that cost the same, the shorter weighs less, and only its edges are sure to fit together. */
    private Chains chainsFrom(int giver) {
        int count = brokers.size();
        Chains chains = new Chains(giver, new long[count], new int[count]);
        Arrays.fill(chains.weights(), Long.MAX_VALUE);
        Arrays.fill(chains.previous(), NONE);
        chains.weights()[giver] = 0;
        boolean changed = true;
        for (int round = 0; changed; round++) {
            if (round > count) {
                throw new IllegalStateException("A cycle of transfers saves copies, at loads " + Arrays.toString(load));
            }
            changed = false;
            for (int from = 0; from < count; from++) {
                for (int to = 0; to < count && chains.weights()[from] != Long.MAX_VALUE; to++) {
                    int cheapest = cheapest(from, to);
                    long weight = chains.weights()[from] + (cheapest - 1L) * (count + 1) + 1;
                    if (cheapest != NONE && weight < chains.weights()[to]) {
                        chains.weights()[to] = weight;
                        chains.previous()[to] = from;
                        changed = true;
                    }
                }
            }
        }
        return chains;
    }

    /** The index in {@link #edges} of the lowest cost that some partition has. */
    private int cheapest(int from, int to) {
        for (int cost = 0; cost < COSTS; cost++) {
            if (!edges[from][to][cost].isEmpty()) {
                return cost;
            }
        }
        return NONE;
    }

    private void follow(Chains chains, int last, boolean mayCopyMore) {
        record Step(int partition, int giver, int taker) {}
        List<Step> steps = new ArrayList<>();
        for (int to = last; to != chains.from(); to = chains.previous()[to]) {
            int from = chains.previous()[to];
            steps.add(new Step(edges[from][to][cheapest(from, to)].nextSetBit(0), brokers.get(from), brokers.get(to)));
        }
        for (Step step : steps) {
            mark(step.partition(), false, mayCopyMore);
            Collections.replaceAll(after.get(step.partition()), step.giver(), step.taker());
            mark(step.partition(), true, mayCopyMore);
        }
        load[chains.from()]--;
        load[last]++;
    }

    /** Enters or withdraws the edges that a partition offers as it stands. None may cost it a rack. */
    private void mark(int partition, boolean offered, boolean mayCopyMore) {
        List<Integer> home = before.get(partition);
        List<Integer> ids = after.get(partition);
        for (Integer giver : ids) {
            int from = Collections.binarySearch(brokers, giver);
            if (from < 0 || (!mayCopyMore && home.contains(giver))) {
                continue;
            }
            Set<String> otherRacks =
                    ids.stream().filter(id -> !id.equals(giver)).map(racks::get).collect(toSet());
            boolean holdsItsRackAlone = !otherRacks.contains(racks.get(giver));
            for (int to = 0; to < brokers.size(); to++) {
                Integer taker = brokers.get(to);
                if (!ids.contains(taker) && !(holdsItsRackAlone && otherRacks.contains(racks.get(taker)))) {
                    int cost = (home.contains(taker) ? 0 : 1) - (home.contains(giver) ? 0 : 1);
                    edges[from][to][cost + 1].set(partition, offered);
                }
            }
        }
    }
}
