package io.klamm.metrics.series;

import com.codahale.metrics.Metric;
import java.util.function.Function;

/**
 * One measure of a table.
 *
 * @param remembers whether its metrics have a history, and so must be kept with their rows
 */
public record Column<T>(
        String domain, String type, String name, Kind kind, boolean remembers, Function<T, Metric> maker) {
    /** Kafka's kinds of metric. */
    public enum Kind {
        /** An MBean of its own. */
        BEAN,
        /** An attribute of its row's MBean. */
        ATTRIBUTE,
        /** An attribute that only grows. */
        TOTAL
    }

    public boolean isAttribute() {
        return kind != Kind.BEAN;
    }
}
