package io.klamm.metrics.publish;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.Sampling;
import com.google.common.collect.ImmutableMap;
import io.klamm.metrics.series.CountedMeter;
import io.klamm.metrics.series.Series;
import io.klamm.metrics.series.SpreadHistogram;
import io.klamm.metrics.series.SpreadTimer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The attributes that Kafka's MBeans have, which are those of Yammer Metrics 2. */
final class Attributes {
    private static final Map<String, Double> PERCENTILES =
            ImmutableMap.of("50th", 0.5, "75th", 0.75, "95th", 0.95, "98th", 0.98, "99th", 0.99, "999th", 0.999);
    private static final double MILLIS_PER_NANO = 1e-6;

    private Attributes() {}

    /** {@code series} is one that is an MBean, or all that are attributes of one. */
    static Map<String, Supplier<Object>> of(List<Series> series) {
        Map<String, Supplier<Object>> attributes = new LinkedHashMap<>();
        for (Series one : series) {
            Metric metric = one.metric();
            if (metric instanceof Gauge<?> gauge) {
                attributes.put(one.column().isAttribute() ? one.column().name() : "Value", gauge::getValue);
            } else if (metric instanceof CountedMeter meter) {
                addRates(meter, attributes);
            } else if (metric instanceof SpreadHistogram histogram) {
                attributes.put("Count", histogram::getCount);
                addValues(histogram, 1, attributes);
            } else if (metric instanceof SpreadTimer timer) {
                attributes.put("LatencyUnit", () -> MILLISECONDS);
                addRates(timer.calls(), attributes);
                addValues(timer, MILLIS_PER_NANO, attributes);
            }
        }
        return attributes;
    }

    private static void addRates(CountedMeter meter, Map<String, Supplier<Object>> attributes) {
        double seconds = (double) meter.rateUnit().toNanos(1) / (double) SECONDS.toNanos(1);
        attributes.put("Count", meter::getCount);
        attributes.put("EventType", meter::eventType);
        attributes.put("RateUnit", meter::rateUnit);
        attributes.put("MeanRate", () -> meter.getMeanRate() * seconds);
        attributes.put("OneMinuteRate", () -> meter.getOneMinuteRate() * seconds);
        attributes.put("FiveMinuteRate", () -> meter.getFiveMinuteRate() * seconds);
        attributes.put("FifteenMinuteRate", () -> meter.getFifteenMinuteRate() * seconds);
    }

    private static void addValues(Sampling values, double scale, Map<String, Supplier<Object>> attributes) {
        attributes.put("Min", () -> values.getSnapshot().getValue(0) * scale);
        attributes.put("Max", () -> values.getSnapshot().getValue(1) * scale);
        attributes.put("Mean", () -> values.getSnapshot().getMean() * scale);
        attributes.put("StdDev", () -> values.getSnapshot().getStdDev() * scale);
        PERCENTILES.forEach((name, share) ->
                attributes.put(name + "Percentile", () -> values.getSnapshot().getValue(share) * scale));
    }
}
