package io.klamm.metrics.series;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.codahale.metrics.Histogram;
import com.codahale.metrics.SlidingWindowReservoir;
import com.codahale.metrics.Snapshot;
import io.klamm.core.metrics.Spread;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.function.Supplier;

/** A histogram that shows a {@link Spread}: the count of all time, and the values of the recent windows. */
public final class SpreadHistogram extends Histogram implements Sampled {
    private final Supplier<Spread.Counts> source;
    private final double scale;
    private final History<Spread.Counts> history;

    /** Each value is shown multiplied by {@code scale}. */
    SpreadHistogram(Windows windows, Supplier<Spread.Counts> source, double scale) {
        // Nothing reads the reservoir.
        super(new SlidingWindowReservoir(1));
        this.source = source;
        this.scale = scale;
        history = historyOf(windows, source);
    }

    static History<Spread.Counts> historyOf(Windows windows, Supplier<Spread.Counts> source) {
        return new History<>(windows, Spread.Counts.NONE, source, (one, other) -> one.count() == other.count());
    }

    @Override
    public void sample() {
        history.sample();
    }

    @Override
    public long getCount() {
        return source.get().count();
    }

    /** Of all time. */
    public double sum() {
        return (double) source.get().sum() * scale;
    }

    @Override
    public Snapshot getSnapshot() {
        Spread.Counts start = history.oldest().value();
        return new Recent(source.get().since(start), scale);
    }

    private static final class Recent extends Snapshot {
        private static final int MAX_VALUES = 1_028;

        private final Spread.Counts counts;
        private final double scale;

        Recent(Spread.Counts counts, double scale) {
            this.counts = counts;
            this.scale = scale;
        }

        @Override
        public double getValue(double quantile) {
            return counts.quantile(quantile) * scale;
        }

        /** An even sample of them. */
        @Override
        public long[] getValues() {
            long[] values = new long[size()];
            Arrays.setAll(values, i -> Math.round(getValue((i + 0.5) / values.length)));
            return values;
        }

        @Override
        public int size() {
            return (int) Math.min(counts.count(), MAX_VALUES);
        }

        @Override
        public long getMin() {
            return Math.round(getValue(0));
        }

        @Override
        public long getMax() {
            return Math.round(getValue(1));
        }

        @Override
        public double getMean() {
            return counts.mean() * scale;
        }

        @Override
        public double getStdDev() {
            return counts.standardDeviation() * scale;
        }

        @Override
        public void dump(OutputStream output) {
            try (PrintWriter lines = new PrintWriter(output, false, UTF_8)) {
                Arrays.stream(getValues()).forEach(lines::println);
            }
        }
    }
}
