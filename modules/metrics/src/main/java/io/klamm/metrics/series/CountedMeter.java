package io.klamm.metrics.series;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.codahale.metrics.Meter;
import io.klamm.core.time.Clock;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** A meter that is fed from a subsystem's own count, so that the subsystem never touches it. Its monitor guards it. */
public final class CountedMeter extends Meter implements Sampled {
    private final String eventType;
    private final TimeUnit rateUnit;
    private final LongSupplier count;
    private long marked;

    CountedMeter(String eventType, TimeUnit rateUnit, LongSupplier count, Clock clock) {
        super(new com.codahale.metrics.Clock() {
            @Override
            public long getTick() {
                return MILLISECONDS.toNanos(clock.elapsedMs());
            }
        });
        this.eventType = eventType;
        this.rateUnit = rateUnit;
        this.count = count;
    }

    /** What is counted, in Kafka's word. */
    public String eventType() {
        return eventType;
    }

    /** The unit in which Kafka shows its rates. Those of this class are per second, like all of Dropwizard's. */
    public TimeUnit rateUnit() {
        return rateUnit;
    }

    @Override
    public synchronized void sample() {
        long now = count.getAsLong();
        if (now > marked) {
            mark(now - marked);
            marked = now;
        }
    }

    @Override
    public long getCount() {
        sample();
        return super.getCount();
    }

    @Override
    public double getMeanRate() {
        double rate = super.getMeanRate();
        return Double.isFinite(rate) ? rate : 0;
    }
}
