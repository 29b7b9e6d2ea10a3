package io.klamm.integration.matrix;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.klamm.integration.fixture.Load.Placed;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What became of one cell's records, which are numbered from 0.
 *
 * @param stored what a {@code read_committed} consumer finds afterwards, each partition in its order
 * @param read the numbers that the group read, in the order of reading
 */
record Tally(int sent, List<Placed> stored, List<Integer> read) {
    static final int PARTITIONS = 3;

    private static final int EXAMPLES = 10;

    /** Copies beyond the first of each record. */
    int doubled() {
        return stored.size() - sent;
    }

    /**
     * A producer that is not {@code idempotent} may store a record again when it retries. Its first copies must still be
     * in order, and the group must read each copy once.
     */
    List<String> violations(boolean idempotent) {
        List<String> found = new ArrayList<>();
        Multiset<Integer> copies = HashMultiset.create(Lists.transform(stored, Placed::number));
        Multiset<Integer> readings = HashMultiset.create(read);
        note(found, "lost", IntStream.range(0, sent).boxed().filter(number -> !copies.contains(number)));
        note(
                found,
                "stored but never sent",
                copies.elementSet().stream().filter(number -> number < 0 || number >= sent));
        note(
                found,
                "stored twice",
                copies.elementSet().stream().filter(number -> idempotent && copies.count(number) > 1));
        note(found, "not read", Multisets.difference(copies, readings).stream());
        note(found, "read too often", Multisets.difference(readings, copies).stream());
        for (int partition = 0; partition < PARTITIONS; partition++) {
            List<Integer> log = numbersIn(partition);
            if (!Comparators.isInStrictOrder(log.stream().distinct().toList(), Integer::compare)) {
                found.add("partition " + partition + " is stored out of order");
            }
            if (copies.equals(readings)
                    && !read.stream().filter(Set.copyOf(log)::contains).toList().equals(log)) {
                found.add("partition " + partition + " was read out of order");
            }
        }
        return found;
    }

    private List<Integer> numbersIn(int partition) {
        return stored.stream()
                .filter(record -> record.partition() == partition)
                .map(Placed::number)
                .toList();
    }

    private static void note(List<String> found, String what, Stream<Integer> numbers) {
        List<Integer> all = numbers.sorted().toList();
        if (!all.isEmpty()) {
            found.add(all.size() + " " + what + ", first " + all.subList(0, Math.min(all.size(), EXAMPLES)));
        }
    }
}
