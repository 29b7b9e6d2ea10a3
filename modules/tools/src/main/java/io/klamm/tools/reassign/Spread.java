package io.klamm.tools.reassign;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;

/**
 * Places partitions on a set of brokers, and copies as few replicas as that allows. It does no I/O.
 *
 * <p>Each partition first gets valid replicas with the fewest changes: all on those brokers, and in as many racks as
 * there are. {@link Transfers} then evens out the brokers.
 */
final class Spread {
    private final List<TopicPartition> partitions;
    private final List<List<Integer>> before = new ArrayList<>();
    private final List<List<Integer>> after = new ArrayList<>();
    private final Map<Integer, String> racks;
    private final Multiset<Integer> load = HashMultiset.create();

    private Spread(
            Map<TopicPartition, List<Integer>> current,
            Predicate<List<Integer>> mayChange,
            Map<Integer, String> racks) {
        this.racks = racks;
        Multiset<String> sizes = HashMultiset.create(Iterables.transform(current.keySet(), TopicPartition::topic));
        // Transfers take the first partition that will do, so this order takes from every topic in proportion.
        partitions = current.keySet().stream()
                .filter(partition -> mayChange.test(current.get(partition)))
                .sorted(Comparator.comparingDouble((TopicPartition partition) ->
                                (partition.partition() + 0.5) / sizes.count(partition.topic()))
                        .thenComparing(TopicPartition::topic))
                .toList();
        partitions.forEach(partition -> before.add(requireNonNull(current.get(partition))));
        current.values().forEach(load::addAll);
    }

    /** Every partition ends on the brokers of {@code racks}, whose numbers of replicas are as even as racks allow. */
    static Map<TopicPartition, List<Integer>> evenly(
            Map<TopicPartition, List<Integer>> current, Map<Integer, String> racks) {
        Spread spread = new Spread(current, ids -> true, racks);
        for (int index = 0; index < spread.partitions.size(); index++) {
            spread.replace(index, id -> !racks.containsKey(id));
            spread.coverRacks(index);
        }
        return spread.finish(current, true);
    }

    /** Only the replicas on {@code drained} move, each to a broker of {@code racks}. It returns only their partitions. */
    static Map<TopicPartition, List<Integer>> draining(
            Map<TopicPartition, List<Integer>> current, Set<Integer> drained, Map<Integer, String> racks) {
        Spread spread = new Spread(current, ids -> !Collections.disjoint(ids, drained), racks);
        for (int index = 0; index < spread.partitions.size(); index++) {
            spread.replace(index, drained::contains);
        }
        return spread.finish(current, false);
    }

    private void replace(int index, IntPredicate leaves) {
        List<Integer> was = before.get(index);
        List<Integer> ids =
                new ArrayList<>(was.stream().filter(id -> !leaves.test(id)).toList());
        while (ids.size() < was.size()) {
            ids.add(bestBeside(ids)
                    .orElseThrow(() -> new ToolException("The partition " + partitions.get(index) + " has " + was.size()
                            + " replicas, and there are only " + racks.size() + " broker(s) to put them on.")));
            load.add(ids.get(ids.size() - 1));
        }
        after.add(ids);
    }

    private void coverRacks(int index) {
        List<Integer> ids = after.get(index);
        for (Optional<Integer> next = bestBeside(ids);
                next.isPresent() && rackMates(next.get(), ids) == 0;
                next = bestBeside(ids)) {
            Optional<Integer> crowded =
                    ids.stream().filter(id -> rackMates(id, ids) > 1).max(comparingInt(load::count));
            if (crowded.isEmpty()) {
                return;
            }
            ids.set(ids.indexOf(crowded.get()), next.get());
            load.remove(crowded.get());
            load.add(next.get());
        }
    }

    private Optional<Integer> bestBeside(List<Integer> ids) {
        return racks.keySet().stream()
                .filter(id -> !ids.contains(id))
                .min(comparingLong((Integer id) -> rackMates(id, ids)).thenComparingInt(load::count));
    }

    private long rackMates(int broker, List<Integer> ids) {
        return ids.stream()
                .filter(id -> Objects.equals(racks.get(id), racks.get(broker)))
                .count();
    }

    private Map<TopicPartition, List<Integer>> finish(Map<TopicPartition, List<Integer>> current, boolean mayCopyMore) {
        new Transfers(before, after, racks, load).evenOut(mayCopyMore);
        Map<TopicPartition, List<Integer>> proposed = new LinkedHashMap<>();
        for (int index = 0; index < partitions.size(); index++) {
            proposed.put(partitions.get(index), inOldOrder(before.get(index), after.get(index)));
        }
        Multiset<Integer> leaders = HashMultiset.create();
        current.forEach((partition, ids) ->
                leaders.add(proposed.getOrDefault(partition, ids).get(0)));
        proposed.forEach((partition, ids) -> {
            if (!ids.equals(current.get(partition))) {
                preferTheLeastBusy(ids, leaders);
            }
        });
        return proposed;
    }

    /** A new replica takes the place of one that goes. */
    private static List<Integer> inOldOrder(List<Integer> was, List<Integer> ids) {
        Iterator<Integer> arrivals =
                ids.stream().filter(id -> !was.contains(id)).iterator();
        List<Integer> ordered = new ArrayList<>();
        was.forEach(id -> ordered.add(ids.contains(id) ? id : arrivals.next()));
        return ordered;
    }

    /** A partition that moves anyway can change its preferred leader at no cost, so a new broker gets some to lead. */
    private static void preferTheLeastBusy(List<Integer> ids, Multiset<Integer> leaders) {
        Integer idlest = Collections.min(ids, comparingInt(leaders::count));
        if (leaders.count(idlest) + 1 < leaders.count(ids.get(0))) {
            leaders.remove(ids.get(0));
            leaders.add(idlest);
            Collections.swap(ids, 0, ids.indexOf(idlest));
        }
    }
}
