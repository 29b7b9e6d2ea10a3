package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GrowthTest {
    @Test
    void aSteadyRiseIsGrowth() {
        assertThat(Growth.exceeds(List.of(10L, 12L, 14L, 16L, 18L, 20L, 22L, 24L, 26L), 5))
                .isTrue();
    }

    @Test
    void aWarmUpAndASpikeAreNot() {
        assertThat(Growth.exceeds(List.of(1L, 5L, 15L, 20L, 19L, 21L, 22L, 90L, 20L), 5))
                .isFalse();
    }
}
