package io.klamm.metrics.publish;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.codahale.metrics.Gauge;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.core.plugin.Plugin;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.metrics.series.Column;
import io.klamm.metrics.series.Copy;
import io.klamm.metrics.series.Series;
import io.klamm.metrics.series.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.MetricValueProvider;
import org.apache.kafka.common.metrics.MetricsContext;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * One of {@code metric.reporters}, on a thread of its own. It is told how the tables differ from what it knows, so a
 * slow one has no queue and holds up nobody.
 */
final class Reporter {
    private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
    private static final long STOP_SECONDS = 2;

    private final Plugin<MetricsReporter> plugin;
    private final List<Table<?>> tables;
    private final MetricConfig settings;
    private final Supplier<Set<KafkaMetric>> ofPlugins;
    private final RateLimitedLog failures;
    private final Copy<List<KafkaMetric>> copy = new Copy<>(this::show, this::withdraw);
    private final ExecutorService thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            SECONDS,
            new ArrayBlockingQueue<>(1),
            new ThreadFactoryBuilder()
                    .setNameFormat("klamm-metrics-reporter")
                    .setDaemon(true)
                    .build(),
            new ThreadPoolExecutor.DiscardPolicy());

    private Set<KafkaMetric> knownOfPlugins = Set.of();

    /** Null once the plug-in has been given them. */
    private @Nullable List<KafkaMetric> first = new ArrayList<>();

    Reporter(
            Plugin<MetricsReporter> plugin,
            List<Table<?>> tables,
            Supplier<Set<KafkaMetric>> ofPlugins,
            MetricConfig settings,
            Clock clock) {
        this.ofPlugins = ofPlugins;
        this.plugin = plugin;
        this.tables = tables.stream()
                .filter(table -> table.columns().stream().anyMatch(Column::isAttribute))
                .toList();
        this.settings = settings;
        failures = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    /** @throws BootException if the plug-in fails, which is closed then */
    void start(MetricsContext context) {
        copy.follow(tables, Integer.MAX_VALUE);
        List<KafkaMetric> all = requireNonNull(first);
        first = null;
        try {
            plugin.run(reporter -> {
                reporter.contextChange(context);
                reporter.init(all);
            });
        } catch (Exception | LinkageError e) {
            plugin.close();
            throw plugin.failedToStart(e);
        }
    }

    /** Returns at once. */
    void follow() {
        thread.execute(() -> {
            copy.follow(tables, Integer.MAX_VALUE);
            Set<KafkaMetric> now = ofPlugins.get();
            withdraw(List.copyOf(Sets.difference(knownOfPlugins, now)));
            Sets.difference(now, knownOfPlugins).forEach(metric -> tell(reporter -> reporter.metricChange(metric)));
            knownOfPlugins = now;
        });
    }

    private List<KafkaMetric> show(List<Series> row) {
        List<KafkaMetric> metrics = row.stream()
                .filter(series -> series.column().isAttribute())
                .map(this::adapt)
                .toList();
        if (first != null) {
            first.addAll(metrics);
        } else {
            metrics.forEach(metric -> tell(reporter -> reporter.metricChange(metric)));
        }
        return metrics;
    }

    private void withdraw(List<KafkaMetric> metrics) {
        metrics.forEach(metric -> tell(reporter -> reporter.metricRemoval(metric)));
    }

    private void tell(Consumer<MetricsReporter> news) {
        try {
            if (!thread.isShutdown()) {
                plugin.run(news);
            }
        } catch (Exception | Error e) {
            failures.log("{} has failed, and is told of further metrics all the same", plugin, e);
        }
    }

    private KafkaMetric adapt(Series series) {
        Gauge<?> gauge = (Gauge<?>) series.metric();
        MetricValueProvider<?> value = gauge.getValue() instanceof Double
                ? (Measurable) (config, nowMs) -> (Double) gauge.getValue()
                : (org.apache.kafka.common.metrics.Gauge<?>) (config, nowMs) -> gauge.getValue();
        MetricName name = new MetricName(series.column().name(), series.column().type(), "", series.tags());
        return new KafkaMetric(new Object(), name, value, settings, Time.SYSTEM);
    }

    /** A call that is still under way after a moment is interrupted. */
    void close() {
        MoreExecutors.shutdownAndAwaitTermination(thread, STOP_SECONDS, SECONDS);
        plugin.close();
    }
}
