package io.klamm.metrics.series;

import com.codahale.metrics.Timer;
import io.klamm.core.metrics.Spread;

/** A timer that shows a {@link Spread} of nanoseconds. */
public final class SpreadTimer extends Timer implements Sampled {
    private final CountedMeter calls;
    private final SpreadHistogram nanos;

    SpreadTimer(CountedMeter calls, SpreadHistogram nanos) {
        super(calls, nanos, com.codahale.metrics.Clock.defaultClock());
        this.calls = calls;
        this.nanos = nanos;
    }

    public CountedMeter calls() {
        return calls;
    }

    public SpreadHistogram nanos() {
        return nanos;
    }

    @Override
    public void sample() {
        calls.sample();
        nanos.sample();
    }
}
