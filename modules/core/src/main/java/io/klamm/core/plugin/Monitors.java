package io.klamm.core.plugin;

import com.google.common.collect.ImmutableMap;
import io.klamm.config.MetricsConfig;
import io.klamm.config.PluginConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.metrics.JmxReporter;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.KafkaMetricsContext;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.metrics.Monitorable;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.metrics.internals.PluginMetricsImpl;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/** The metrics that {@link Monitorable} plug-ins keep of themselves (KIP-877). Its monitor guards it. */
final class Monitors {
    /** Null until a plug-in asks. */
    private @Nullable Metrics metrics;

    synchronized PluginMetricsImpl open(PluginConfig.Choice choice, Class<?> type, MetricsConfig config) {
        if (metrics == null) {
            MetricConfig windows = new MetricConfig()
                    .samples(config.numSamples())
                    .timeWindow(config.sampleWindowMs(), TimeUnit.MILLISECONDS)
                    .recordLevel(Sensor.RecordingLevel.forName(config.recordingLevel()));
            List<MetricsReporter> jmx = config.autoIncludeJmxReporter() ? List.of(new JmxReporter()) : List.of();
            metrics = new Metrics(windows, new ArrayList<>(jmx), Time.SYSTEM, new KafkaMetricsContext("kafka.server"));
            metrics.removeMetric(metrics.metricName("count", "kafka-metrics-count"));
        }
        return new PluginMetricsImpl(metrics, ImmutableMap.of("config", choice.key(), "class", type.getSimpleName()));
    }

    synchronized Set<KafkaMetric> all() {
        return metrics == null ? Set.of() : Set.copyOf(metrics.metrics().values());
    }

    synchronized void close() {
        if (metrics != null) {
            metrics.close();
        }
    }
}
