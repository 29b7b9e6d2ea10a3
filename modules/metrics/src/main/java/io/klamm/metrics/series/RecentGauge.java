package io.klamm.metrics.series;

import com.codahale.metrics.Gauge;
import io.klamm.core.metrics.Spread;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** A gauge of how a value has changed over the recent windows. Any thread may read it. */
final class RecentGauge implements Gauge<Double>, Sampled {
    private static final double SHORTEST_MS = 1_000;

    private final History<?> history;
    private final DoubleSupplier value;

    private RecentGauge(History<?> history, DoubleSupplier value) {
        this.history = history;
        this.value = value;
    }

    /** A young rate is spread over at least a second, since its row may be that much older than its history. */
    static RecentGauge rate(Windows windows, DoubleSupplier total) {
        History<Double> history = new History<>(windows, 0.0, total::getAsDouble, Double::equals);
        return new RecentGauge(history, () -> {
            History.Mark<Double> start = history.oldest();
            double elapsedMs = Math.max(SHORTEST_MS, (double) (windows.clock().elapsedMs() - start.atMs()));
            return (total.getAsDouble() - start.value()) * 1_000 / elapsedMs;
        });
    }

    /** Not a number while nothing is counted, as in Kafka. */
    static RecentGauge average(Windows windows, LongSupplier sum, LongSupplier count) {
        record Totals(long sum, long count) {}
        Supplier<Totals> source = () -> new Totals(sum.getAsLong(), count.getAsLong());
        History<Totals> history = new History<>(windows, new Totals(0, 0), source, Totals::equals);
        return new RecentGauge(history, () -> {
            Totals start = history.oldest().value();
            Totals now = source.get();
            return now.count() == start.count()
                    ? Double.NaN
                    : (double) (now.sum() - start.sum()) / (double) (now.count() - start.count());
        });
    }

    /** The share of real time that {@code nanos} has grown by. */
    static RecentGauge share(Windows windows, LongSupplier nanos) {
        long partBefore = nanos.getAsLong();
        long wholeBefore = System.nanoTime();
        RecentGauge ratio =
                average(windows, () -> nanos.getAsLong() - partBefore, () -> System.nanoTime() - wholeBefore);
        return new RecentGauge(ratio.history, () -> Math.min(1, ratio.getValue()));
    }

    static RecentGauge ofValues(
            Windows windows, Supplier<Spread.Counts> source, ToDoubleFunction<Spread.Counts> measure) {
        History<Spread.Counts> history = SpreadHistogram.historyOf(windows, source);
        return new RecentGauge(history, () -> {
            Spread.Counts start = history.oldest().value();
            Spread.Counts recent = source.get().since(start);
            return recent.count() == 0 ? Double.NaN : measure.applyAsDouble(recent);
        });
    }

    @Override
    public Double getValue() {
        return value.getAsDouble();
    }

    @Override
    public void sample() {
        history.sample();
    }
}
