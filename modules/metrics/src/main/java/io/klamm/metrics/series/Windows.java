package io.klamm.metrics.series;

import com.google.common.math.LongMath;
import io.klamm.config.MetricsConfig;
import io.klamm.core.time.Clock;

/** The time that a rate, an average or a percentile covers: the open window and the {@code count - 1} before it. */
record Windows(Clock clock, int count, long sizeMs) {
    private static final int MAX_COUNT = 32;

    /** Beyond {@link #MAX_COUNT}, fewer and longer windows cover the same time. */
    static Windows of(MetricsConfig config, Clock clock) {
        int count = Math.min(config.numSamples(), MAX_COUNT);
        return new Windows(
                clock, count, LongMath.saturatedMultiply(config.sampleWindowMs(), config.numSamples()) / count);
    }
}
