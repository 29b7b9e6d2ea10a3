package io.klamm.metrics.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Snapshot;
import io.klamm.metrics.series.Column;
import io.klamm.metrics.series.CountedMeter;
import io.klamm.metrics.series.Row;
import io.klamm.metrics.series.Series;
import io.klamm.metrics.series.SpreadHistogram;
import io.klamm.metrics.series.SpreadTimer;
import io.klamm.metrics.series.Table;
import io.klamm.metrics.series.Tables;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One page in Prometheus's text format, version 0.0.4. One thread writes it. */
final class Exposition {
    private static final List<Double> QUANTILES = List.of(0.5, 0.75, 0.95, 0.99, 0.999);
    private static final double MILLIS_PER_NANO = 1e-6;

    /** The lines of one name must stand together, though several tables may add to them. */
    private record Family(String name, StringBuilder text) {}

    private final Map<String, Family> families = new TreeMap<>();
    private final IdentityHashMap<Column<?>, Family> byColumn = new IdentityHashMap<>();

    private Exposition() {}

    static byte[] of(Tables tables) {
        Exposition page = new Exposition();
        for (Table<?> table : tables.all()) {
            for (Row<?> row : table.rows()) {
                List<Series> all = row.series();
                String labels = labels(all.get(0).tags());
                all.forEach(series -> tables.guarded(() -> page.add(series, labels)));
            }
        }
        return page.families.values().stream()
                .map(Family::text)
                .collect(joining())
                .getBytes(UTF_8);
    }

    private void add(Series series, String labels) {
        if (series.metric() instanceof CountedMeter meter) {
            line(family(series, "counter"), "", labels, meter.getCount());
        } else if (series.metric() instanceof SpreadHistogram histogram) {
            summary(family(series, "summary"), labels, histogram, 1);
        } else if (series.metric() instanceof SpreadTimer timer) {
            summary(family(series, "summary"), labels, timer.nanos(), MILLIS_PER_NANO);
        } else {
            Object value = ((Gauge<?>) series.metric()).getValue();
            Family family = family(series, series.column().kind() == Column.Kind.TOTAL ? "counter" : "gauge");
            if (value instanceof Number number) {
                line(family, "", labels, number);
            } else {
                line(family, "", with(labels, "value", value.toString()), 1);
            }
        }
    }

    private static void summary(Family family, String labels, SpreadHistogram histogram, double scale) {
        Snapshot recent = histogram.getSnapshot();
        for (double quantile : QUANTILES) {
            double value = recent.size() == 0 ? Double.NaN : recent.getValue(quantile) * scale;
            line(family, "", with(labels, "quantile", Double.toString(quantile)), value);
        }
        line(family, "_sum", labels, histogram.sum() * scale);
        line(family, "_count", labels, histogram.getCount());
    }

    private Family family(Series series, String type) {
        return byColumn.computeIfAbsent(
                series.column(),
                column -> families.computeIfAbsent(
                        Names.of(column, type.equals("counter")),
                        name -> new Family(
                                name,
                                new StringBuilder("# HELP " + name + " " + help(column) + "\n# TYPE " + name + " "
                                        + type + "\n"))));
    }

    private static String help(Column<?> column) {
        return "In JMX, " + column.domain() + ":type=" + column.type()
                + (column.isAttribute() ? " has it as " : ",name=") + column.name();
    }

    private static void line(Family family, String suffix, String labels, Number value) {
        StringBuilder text = family.text().append(family.name()).append(suffix);
        if (!labels.isEmpty()) {
            text.append('{').append(labels).append('}');
        }
        text.append(' ').append(value).append('\n');
    }

    private static String labels(Map<String, String> tags) {
        String labels = "";
        for (Map.Entry<String, String> tag : tags.entrySet()) {
            labels = tag.getValue().isEmpty() ? labels : with(labels, Names.label(tag.getKey()), tag.getValue());
        }
        return labels;
    }

    private static String with(String labels, String name, String value) {
        String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        return labels + (labels.isEmpty() ? "" : ",") + name + "=\"" + escaped + "\"";
    }
}
