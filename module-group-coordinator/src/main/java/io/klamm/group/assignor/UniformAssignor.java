package io.klamm.group.assignor;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import io.klamm.metadata.PartitionId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.internals.Topic;

/**
 * Evens out the number of partitions, and otherwise leaves them where they are. In the end no member has a partition
 * that a subscriber with at least two fewer could take.
 *
 * <p>Topics with the same subscribers form a pool. Where all subscribe alike there is one, and it moves the fewest
 * partitions possible. Otherwise a move in one pool may unsettle another, so they are evened out in rounds.
 */
final class UniformAssignor implements Assignor {
    /** Bounds the work for a long chain of overlapping subscriptions. The next assignment goes on from there. */
    private static final int MAX_ROUNDS = 100;

    @Override
    public List<Set<PartitionId>> assign(List<Candidate> members) {
        int[] loads = new int[members.size()];
        Map<Uuid, Pool> poolByTopic = new HashMap<>();
        List<Pool> pools = pools(members, loads, poolByTopic);
        for (int member = 0; member < members.size(); member++) {
            for (PartitionId partition : members.get(member).previous()) {
                Pool pool = poolByTopic.get(partition.topicId());
                if (pool != null) {
                    pool.keep(member, partition);
                }
            }
        }
        pools.forEach(Pool::dealUnowned);
        boolean moved = true;
        for (int round = 0; moved && round < MAX_ROUNDS; round++) {
            moved = false;
            for (Pool pool : pools) {
                moved |= pool.evenOut();
            }
        }
        List<Set<PartitionId>> targets = new ArrayList<>();
        members.forEach(member -> targets.add(new HashSet<>()));
        pools.forEach(pool -> pool.addTo(targets));
        return targets;
    }

    /** Those with the fewest subscribers first, since they leave the least choice. */
    private static List<Pool> pools(List<Candidate> members, int[] loads, Map<Uuid, Pool> poolByTopic) {
        Map<Set<Topic>, List<Integer>> alike = new LinkedHashMap<>();
        for (int member = 0; member < members.size(); member++) {
            alike.computeIfAbsent(members.get(member).topics(), first -> new ArrayList<>())
                    .add(member);
        }
        List<List<Integer>> cohorts = new ArrayList<>();
        Map<Topic, List<Integer>> cohortsByTopic = new TreeMap<>(comparing(Topic::id));
        alike.forEach((topics, cohort) -> {
            topics.forEach(topic -> cohortsByTopic
                    .computeIfAbsent(topic, first -> new ArrayList<>())
                    .add(cohorts.size()));
            cohorts.add(cohort);
        });
        Map<List<Integer>, Pool> pools = new LinkedHashMap<>();
        cohortsByTopic.forEach((topic, its) -> {
            Pool pool = pools.computeIfAbsent(
                    its,
                    first -> new Pool(
                            its.stream()
                                    .flatMap(cohort -> cohorts.get(cohort).stream())
                                    .toList(),
                            loads));
            pool.add(topic);
            poolByTopic.put(topic.id(), pool);
        });
        return pools.values().stream().sorted(comparingInt(Pool::subscribers)).toList();
    }
}
