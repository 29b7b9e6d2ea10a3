package io.klamm.tools.reassign;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.klamm.seeds.Seeds;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class SpreadTest {
    /** What a placement is judged by: first how uneven it is, then how much it copies. */
    private record Score(int unevenness, int copies) {
        static final Comparator<Score> ORDER = comparingInt(Score::unevenness).thenComparingInt(Score::copies);

        static Score of(List<List<Integer>> before, List<List<Integer>> after) {
            Multiset<Integer> load = HashMultiset.create(Iterables.concat(after));
            int copies = IntStream.range(0, before.size())
                    .map(index -> (int) after.get(index).stream()
                            .filter(id -> !before.get(index).contains(id))
                            .count())
                    .sum();
            return new Score(
                    load.entrySet().stream()
                            .mapToInt(each -> each.getCount() * each.getCount())
                            .sum(),
                    copies);
        }
    }

    @Test
    void noPlacementIsMoreEvenOrAsEvenWithFewerCopies() {
        Seeds.forEach(300, random -> {
            Map<Integer, String> racks = new TreeMap<>();
            int rackCount = 1 + random.nextInt(3);
            some(random, 3 + random.nextInt(2)).forEach(id -> racks.put(id, "rack-" + random.nextInt(rackCount)));
            List<List<Integer>> before = Stream.generate(() -> some(random, 1 + random.nextInt(3)))
                    .limit(1 + random.nextInt(5))
                    .toList();
            List<List<List<Integer>>> choices =
                    before.stream().map(ids -> validSets(ids.size(), racks)).toList();

            Map<TopicPartition, List<Integer>> proposed = Spread.evenly(topic("t", before), racks);

            List<List<Integer>> after = IntStream.range(0, before.size())
                    .mapToObj(index -> proposed.get(new TopicPartition("t", index)))
                    .toList();
            Streams.forEachPair(
                    after.stream(),
                    choices.stream(),
                    (ids, valid) ->
                            assertThat(valid).contains(ids.stream().sorted().toList()));
            assertThat(Score.of(before, after))
                    .as("%s to %s in %s", before, after, racks)
                    .isEqualTo(Lists.cartesianProduct(choices).stream()
                            .map(each -> Score.of(before, each))
                            .min(Score.ORDER)
                            .orElseThrow());
        });
    }

    private static List<Integer> some(RandomGenerator random, int count) {
        return random.ints(1, 6).distinct().limit(count).boxed().toList();
    }

    private static List<List<Integer>> validSets(int size, Map<Integer, String> racks) {
        long needed = Math.min(size, Set.copyOf(racks.values()).size());
        return Sets.combinations(racks.keySet(), size).stream()
                .filter(ids -> ids.stream().map(racks::get).distinct().count() == needed)
                .map(ids -> ids.stream().sorted().toList())
                .toList();
    }

    private static Map<TopicPartition, List<Integer>> topic(String name, List<List<Integer>> replicas) {
        Map<TopicPartition, List<Integer>> partitions = new HashMap<>();
        replicas.forEach(ids -> partitions.put(new TopicPartition(name, partitions.size()), ids));
        return partitions;
    }

    private static List<List<Integer>> roundRobin(int partitions, int replicationFactor, int brokers) {
        return IntStream.range(0, partitions)
                .mapToObj(index -> IntStream.range(index, index + replicationFactor)
                        .mapToObj(step -> 1 + step % brokers)
                        .toList())
                .toList();
    }

    private static Map<Integer, String> brokers(int count) {
        return IntStream.rangeClosed(1, count).boxed().collect(toMap(id -> id, id -> ""));
    }

    @Test
    void evenClusterIsLeftAsItIs() {
        Map<TopicPartition, List<Integer>> current = topic("t", roundRobin(12, 2, 4));

        assertThat(Spread.evenly(current, brokers(4))).isEqualTo(current);
    }

    @Test
    void newBrokerGetsItsShareOfEachTopicAndOfTheLeaders() {
        Map<TopicPartition, List<Integer>> current = new HashMap<>(topic("large", roundRobin(4_500, 3, 9)));
        current.putAll(topic("small", roundRobin(450, 3, 9)));

        Map<TopicPartition, List<Integer>> changed = Maps.filterEntries(
                Spread.evenly(current, brokers(10)), each -> !each.getValue().equals(current.get(each.getKey())));

        assertThat(changed)
                .hasSize(1_485)
                .allSatisfy((partition, ids) -> assertThat(ids).contains(10));
        assertThat(changed.keySet().stream()
                        .filter(partition -> partition.topic().equals("small"))
                        .count())
                .isBetween(125L, 145L);
        assertThat(changed.values().stream().filter(ids -> ids.get(0) == 10).count())
                .isBetween(485L, 505L);
    }

    @Test
    void drainingMovesThatBrokersReplicasAndNoOthers() {
        Map<TopicPartition, List<Integer>> current =
                topic("t", List.of(List.of(1, 2), List.of(1, 2), List.of(1, 2), List.of(1, 4), List.of(4, 2)));

        assertThat(Spread.draining(current, Set.of(4), brokers(3)))
                .containsOnlyKeys(new TopicPartition("t", 3), new TopicPartition("t", 4))
                .allSatisfy(
                        (partition, ids) -> assertThat(ids).containsExactlyInAnyOrder(partition.partition() - 2, 3));
    }

    @Test
    void tooFewBrokersAreRefused() {
        assertThatThrownBy(() -> Spread.evenly(topic("t", List.of(List.of(1, 2, 3))), brokers(2)))
                .hasMessageContaining("t-0 has 3 replicas");
    }
}
