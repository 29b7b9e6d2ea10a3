package io.klamm.tools.perf;

import com.google.common.base.Strings;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/** {@code --print-metrics}. */
final class ClientMetrics {
    private ClientMetrics() {}

    /** Their present values, in the order of names such as {@code group:name:{tag=value}}. */
    static Map<String, Object> of(Map<MetricName, ? extends Metric> metrics) {
        Map<String, Object> values = new TreeMap<>();
        metrics.forEach((name, metric) ->
                values.put(name.group() + ":" + name.name() + ":" + name.tags(), metric.metricValue()));
        return values;
    }

    static void print(Map<String, Object> values, PrintStream out) {
        if (values.isEmpty()) {
            return;
        }
        int width = values.keySet().stream().mapToInt(String::length).max().orElseThrow();
        out.println();
        out.println(Strings.padEnd("Metric Name", width + 3, ' ') + "Value");
        values.forEach((name, value) -> out.println(Strings.padEnd(name, width, ' ') + " : "
                + (value instanceof Double number ? String.format(Locale.ROOT, "%.3f", number) : value)));
    }
}
