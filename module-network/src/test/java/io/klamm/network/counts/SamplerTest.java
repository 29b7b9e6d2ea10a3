package io.klamm.network.counts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SamplerTest {
    private final Sampler sampler = new Sampler();
    private long nowNanos;

    private List<Integer> weights(int requests, long pauseNanos) {
        List<Integer> weights = new ArrayList<>();
        for (int i = 0; i < requests; i++) {
            nowNanos += pauseNanos;
            int weight = sampler.nextWeight();
            if (weight > 0) {
                sampler.timed(nowNanos);
                weights.add(weight);
            }
        }
        return weights;
    }

    @Test
    void onlyAFloodIsSampledAndItsWeightsAddUpToItsRequests() {
        assertThat(weights(100, 1_000_000)).hasSize(100);

        List<Integer> flood = weights(10_000, 10_000);
        List<Integer> after = weights(100, 1_000_000);

        assertThat(flood).hasSizeLessThan(20 + 10_000 / Sampler.STRIDE);
        assertThat(after).hasSizeGreaterThan(100 - 2 * Sampler.STRIDE).endsWith(1);
        assertThat(Stream.concat(flood.stream(), after.stream())
                        .mapToInt(weight -> weight)
                        .sum())
                .isEqualTo(10_100);
    }
}
