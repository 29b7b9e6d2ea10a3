package io.klamm.core.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpreadTest {
    @Test
    void quantilesAreWithinASixteenthOfTheSortedValues() {
        Random random = new Random(1);
        for (int bits = 1; bits <= 44; bits++) {
            long[] values = random.longs(1_000, 0, 1L << bits).sorted().toArray();
            Spread spread = new Spread();
            Arrays.stream(values).parallel().forEach(spread::record);

            Spread.Counts counts = spread.counts();
            assertThat(counts.count()).isEqualTo(values.length);
            assertThat(counts.sum()).isEqualTo(Arrays.stream(values).sum());
            Map.of(0.0, 0, 0.5, 499, 0.75, 749, 1.0, 999)
                    .forEach((share, index) -> assertThat(Math.abs(counts.quantile(share) - (double) values[index]))
                            .isLessThanOrEqualTo((double) values[index] / 16));
        }
    }

    @Test
    void valuesOutOfRangeCountAtItsEnds() {
        Spread spread = new Spread();
        spread.record(-5);
        spread.record(1L << 60);

        assertThat(spread.counts().quantile(0)).isZero();
        assertThat(spread.counts().quantile(1)).isBetween((double) (1L << 43), (double) (1L << 44));
    }

    @Test
    void aDifferenceHoldsOnlyTheLaterValues() {
        Spread spread = new Spread();
        spread.record(1_000);
        Spread.Counts before = spread.counts();
        spread.record(2);
        spread.record(4);

        Spread.Counts later = spread.counts().since(before);
        assertThat(List.of(later.mean(), later.quantile(1), later.standardDeviation()))
                .containsExactly(3.0, 4.0, Math.sqrt(2));
    }
}
