package io.klamm.metadata;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The replicas that may lead a partition without an unclean election (KIP-966). The high watermark stands still while
 * {@code eligible} or {@code doubted} names any, so each of them had every committed record when it left the ISR.
 *
 * @param isr those in sync; without a leader, those that were last
 * @param eligible those that left an ISR which has been below its minimum since
 * @param doubted those of either kind that have restarted after a crash, and may have lost what they had not flushed
 */
public record Candidates(List<Integer> isr, List<Integer> eligible, List<Integer> doubted) {
    public static final Candidates NONE = inSync(List.of());

    public Candidates {
        isr = List.copyOf(isr);
        eligible = List.copyOf(eligible);
        doubted = List.copyOf(doubted);
    }

    public static Candidates inSync(List<Integer> isr) {
        return new Candidates(isr, List.of(), List.of());
    }

    /** Those of the ISR first. */
    public List<Integer> all() {
        return Stream.of(isr, eligible, doubted)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Whether the high watermark may move. */
    public boolean canCommit(int minIsr) {
        return isr.size() >= minIsr && eligible.isEmpty() && doubted.isEmpty();
    }

    public Candidates withIsr(List<Integer> next, int minIsr) {
        if (next.size() >= minIsr) {
            return inSync(next);
        }
        List<Integer> outside = all().stream().filter(id -> !next.contains(id)).toList();
        return new Candidates(next, keep(outside, id -> !doubted.contains(id)), keep(outside, doubted::contains));
    }

    public Candidates doubting(IntPredicate crashed) {
        return new Candidates(
                isr,
                keep(eligible, crashed.negate()),
                Stream.concat(doubted.stream(), keep(all(), crashed).stream())
                        .distinct()
                        .toList());
    }

    public Candidates only(IntPredicate kept) {
        return new Candidates(keep(isr, kept), keep(eligible, kept), keep(doubted, kept));
    }

    private static List<Integer> keep(List<Integer> ids, IntPredicate kept) {
        return ids.stream().filter(kept::test).toList();
    }
}
