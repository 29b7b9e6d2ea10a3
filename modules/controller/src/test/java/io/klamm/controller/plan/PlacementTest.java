package io.klamm.controller.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.BrokerStatus;
import io.klamm.seeds.Seeds;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlacementTest {
    @Test
    void aPartitionLiesInAsManyRacksAsThereAre() {
        Seeds.forEach(1_000, random -> {
            List<BrokerImage> brokers = brokers(random.nextInt(1, 10), id -> "rack" + random.nextInt(4));
            int factor = random.nextInt(1, brokers.size() + 1);
            long racks = brokers.stream().map(BrokerImage::rack).distinct().count();

            List<List<Integer>> placed = new Placement(brokers).place(random.nextInt(1, 40), factor, List.of());

            for (List<Integer> ids : placed) {
                assertThat(ids).hasSize(factor).doesNotHaveDuplicates();
                assertThat(ids.stream()
                                .map(id -> brokers.get(id).rack())
                                .distinct()
                                .count())
                        .isEqualTo(Math.min(factor, racks));
            }
            assertThat(spread(brokers, placed.stream().map(ids -> ids.get(0)))).isLessThanOrEqualTo(1);
        });
    }

    @Test
    void replicasAreBalancedWhereRacksAreOfOneSize() {
        Seeds.forEach(1_000, random -> {
            int racks = random.nextInt(1, 5);
            List<BrokerImage> brokers = brokers(racks * random.nextInt(1, 5), id -> "rack" + id % racks);
            int factor = random.nextInt(1, Math.min(4, brokers.size()) + 1);

            List<List<Integer>> placed = new Placement(brokers).place(random.nextInt(1, 40), factor, List.of());

            assertThat(spread(brokers, placed.stream().flatMap(List::stream)))
                    .as("%s in %d racks", placed, racks)
                    .isLessThanOrEqualTo(racks <= 3 ? 1 : 2);
        });
    }

    @Test
    void smallTopicsGoToTheBrokersThatLeadTheLeast() {
        Seeds.forEach(200, random -> {
            List<BrokerImage> brokers = brokers(random.nextInt(3, 10), id -> "");
            Placement placement = new Placement(brokers);

            Stream<Integer> leaders = IntStream.range(0, 20)
                    .boxed()
                    .flatMap(topic -> placement.place(random.nextInt(1, 4), 3, List.of()).stream())
                    .map(ids -> ids.get(0));

            assertThat(spread(brokers, leaders)).isLessThanOrEqualTo(1);
        });
    }

    @Test
    void aLeadersPartitionsHaveDifferentSecondReplicas() {
        Seeds.forEach(200, random -> {
            List<BrokerImage> brokers = brokers(random.nextInt(3, 10), id -> "");
            int each = brokers.size() - 1;
            int factor = random.nextInt(2, 4);

            List<List<Integer>> placed = new Placement(brokers).place(each * brokers.size(), factor, List.of());

            for (BrokerImage leader : brokers) {
                List<BrokerImage> others =
                        brokers.stream().filter(other -> !other.equals(leader)).toList();
                Stream<Integer> seconds =
                        placed.stream().filter(ids -> ids.get(0) == leader.id()).map(ids -> ids.get(1));
                assertThat(spread(others, seconds))
                        .as("after %d in %s", leader.id(), placed)
                        .isLessThanOrEqualTo(factor == 2 ? 0 : 2);
            }
        });
    }

    private static List<BrokerImage> brokers(int count, IntFunction<String> rack) {
        return IntStream.range(0, count)
                .mapToObj(id -> new BrokerImage(id, id, "i" + id, List.of(), rack.apply(id), BrokerStatus.NONE, 0))
                .toList();
    }

    /** How much more often one broker is named than another, at most. */
    private static int spread(List<BrokerImage> brokers, Stream<Integer> ids) {
        Multiset<Integer> counts = HashMultiset.create(ids.toList());
        IntSummaryStatistics range =
                brokers.stream().mapToInt(broker -> counts.count(broker.id())).summaryStatistics();
        return range.getMax() - range.getMin();
    }
}
