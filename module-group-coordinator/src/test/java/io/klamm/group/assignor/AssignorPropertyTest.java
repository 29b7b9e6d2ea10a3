package io.klamm.group.assignor;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Sets;
import io.klamm.group.assignor.Assignor.Candidate;
import io.klamm.group.assignor.Assignor.Topic;
import io.klamm.metadata.PartitionId;
import io.klamm.seeds.Seeds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class AssignorPropertyTest {
    private static final Assignor UNIFORM = new UniformAssignor();
    private static final Assignor RANGE = new RangeAssignor();

    @Test
    void eachPartitionGoesToOneSubscriber() {
        Seeds.forEach(500, random -> {
            List<Candidate> members = members(random, random.nextBoolean());
            for (Assignor assignor : List.of(UNIFORM, RANGE)) {
                List<Set<PartitionId>> targets = assignor.assign(members);
                Set<PartitionId> all = new HashSet<>();
                for (int i = 0; i < members.size(); i++) {
                    Set<PartitionId> subscribed = partitions(members.get(i).topics());
                    assertTrue(subscribed.containsAll(targets.get(i)));
                    all.addAll(subscribed);
                }
                assertEquals(all, targets.stream().flatMap(Set::stream).collect(toSet()));
                assertEquals(all.size(), targets.stream().mapToInt(Set::size).sum());
            }
        });
    }

    @Test
    void uniformLeavesNoMoveThatWouldEvenTheLoadAndThenStaysPut() {
        Seeds.forEach(500, random -> {
            List<Candidate> members = members(random, random.nextInt(4) == 0);
            List<Set<PartitionId>> targets = UNIFORM.assign(members);
            for (int taker = 0; taker < members.size(); taker++) {
                Set<PartitionId> subscribed = partitions(members.get(taker).topics());
                for (Set<PartitionId> other : targets) {
                    assertTrue(
                            other.size() <= targets.get(taker).size() + 1 || Collections.disjoint(other, subscribed));
                }
            }
            assertEquals(targets, UNIFORM.assign(holding(members, targets)));
        });
    }

    @Test
    void uniformMovesOnlyTheShareOfAMemberThatComesOrGoes() {
        Seeds.forEach(500, random -> {
            List<Candidate> first = members(random, true);
            List<Candidate> settled = holding(first, UNIFORM.assign(first));

            List<Candidate> more = new ArrayList<>(settled);
            more.add(new Candidate("new", null, first.get(0).topics(), Set.of()));
            assertEquals(partitions(first.get(0).topics()).size() / more.size(), takenAway(more));
            assertEquals(0, takenAway(settled.subList(1, settled.size())));
        });
    }

    @Test
    void rangeCutsEqualTopicsAlikeWhateverTheIdsOfStaticMembers() {
        Seeds.forEach(200, random -> {
            int size = 1 + random.nextInt(20);
            Set<Topic> topics = Set.of(new Topic(new Uuid(1, 1), size), new Topic(new Uuid(1, 2), size));
            int count = 1 + random.nextInt(8);
            Supplier<List<Candidate>> restarted = () -> IntStream.range(0, count)
                    .mapToObj(i -> new Candidate("m" + random.nextLong(), "instance" + i, topics, Set.of()))
                    .toList();
            List<Set<PartitionId>> targets = RANGE.assign(restarted.get());

            assertEquals(targets, RANGE.assign(restarted.get()));
            for (Set<PartitionId> target : targets) {
                IntSummaryStatistics run =
                        target.stream().mapToInt(PartitionId::index).distinct().summaryStatistics();
                assertEquals(2 * run.getCount(), target.size());
                assertTrue(target.isEmpty() || run.getMax() - run.getMin() + 1 == run.getCount());
                assertThat((int) run.getCount()).isBetween(size / count, (size + count - 1) / count);
            }
        });
    }

    private static int takenAway(List<Candidate> members) {
        List<Set<PartitionId>> targets = UNIFORM.assign(members);
        return IntStream.range(0, members.size())
                .map(i -> Sets.difference(members.get(i).previous(), targets.get(i))
                        .size())
                .sum();
    }

    /** Their last targets overlap, and have partitions that they do not subscribe to or that do not exist. */
    private static List<Candidate> members(Random random, boolean alike) {
        List<Topic> topics = IntStream.rangeClosed(0, random.nextInt(8))
                .mapToObj(i -> new Topic(new Uuid(1, i), 1 + random.nextInt(30)))
                .toList();
        return IntStream.rangeClosed(0, random.nextInt(20))
                .mapToObj(i -> new Candidate(
                        "m" + i,
                        null,
                        topics.stream()
                                .filter(topic -> alike || random.nextInt(3) == 0)
                                .collect(toSet()),
                        Stream.generate(() -> new PartitionId(new Uuid(1, random.nextInt(9)), random.nextInt(30)))
                                .limit(random.nextInt(60))
                                .collect(toSet())))
                .toList();
    }

    private static List<Candidate> holding(List<Candidate> members, List<Set<PartitionId>> targets) {
        return IntStream.range(0, members.size())
                .mapToObj(i -> new Candidate(
                        members.get(i).memberId(), null, members.get(i).topics(), targets.get(i)))
                .toList();
    }

    private static Set<PartitionId> partitions(Set<Topic> topics) {
        return topics.stream()
                .flatMap(topic ->
                        IntStream.range(0, topic.partitions()).mapToObj(index -> new PartitionId(topic.id(), index)))
                .collect(toSet());
    }
}
