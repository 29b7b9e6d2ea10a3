package io.klamm.integration.matrix;

import java.util.List;
import java.util.stream.IntStream;

/** Tells a leak from noise, in figures that were taken at even steps of a long run. */
final class Growth {
    /** With fewer, a third has no median worth the name. */
    static final int MIN_SAMPLES = 9;

    private Growth() {}

    /** The median of each third of the run. The first is its warm-up. */
    static List<Long> medians(List<Long> samples) {
        return IntStream.range(0, 3)
                .mapToObj(third -> samples.subList(third * samples.size() / 3, (third + 1) * samples.size() / 3))
                .map(third -> third.stream().sorted().toList().get(third.size() / 2))
                .toList();
    }

    /** Whether the last third lies above the middle one by more than {@code allowance}. */
    static boolean exceeds(List<Long> samples, long allowance) {
        List<Long> medians = medians(samples);
        return medians.get(2) - medians.get(1) > allowance;
    }
}
