package io.klamm.metrics.publish;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.config.MetricsConfig;
import io.klamm.config.PluginConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.plugin.Plugins;
import io.klamm.core.time.Clock;
import io.klamm.metrics.series.Tables;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.kafka.common.metrics.JmxReporter;
import org.apache.kafka.common.metrics.KafkaMetricsContext;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.MetricsContext;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.metrics.Sensor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the running reporters as {@code metric.reporters} says. The boot makes the first; a thread of its own, the changes. */
public final class Reporters implements Service, LiveConfig.Guard {
    private static final Logger LOG = LoggerFactory.getLogger(Reporters.class);
    private static final String CONTEXT_PREFIX = "metrics.context.";
    private static final long STOP_SECONDS = 30;

    /** It stands for the broker's own MBeans, and is not loaded. */
    private static final String JMX = JmxReporter.class.getName();

    private final Tables tables;
    private final Plugins plugins;
    private final LiveConfig config;
    private final LocalBroker broker;
    private final Clock clock;

    /** One that is stored in ZooKeeper stops no boot, or nobody could take it out again. */
    private final List<String> required;

    private final Map<String, Reporter> running = new ConcurrentHashMap<>();
    private final ExecutorService changes = new ThreadPoolExecutor(
            0,
            1,
            1,
            SECONDS,
            new ArrayBlockingQueue<>(1),
            new ThreadFactoryBuilder()
                    .setNameFormat("klamm-metrics-reporters")
                    .setDaemon(true)
                    .build(),
            new ThreadPoolExecutor.DiscardPolicy());

    @Inject
    Reporters(Tables tables, Plugins plugins, LiveConfig config, LocalBroker broker, Clock clock) {
        this.tables = tables;
        this.plugins = plugins;
        this.config = config;
        this.broker = broker;
        this.clock = clock;
        required = classesIn(config.current());
        // Before the stored settings are read, so that a missing class among them stops no boot.
        config.guard(this);
    }

    static boolean wantJmx(MetricsConfig config) {
        return config.autoIncludeJmxReporter() || config.reporters().contains(JMX);
    }

    private static List<String> classesIn(BrokerConfig config) {
        return config.metrics().reporters().stream()
                .filter(name -> !name.isEmpty() && !name.equals(JMX))
                .distinct()
                .toList();
    }

    private static PluginConfig.Choice choice(String className) {
        return new PluginConfig.Choice("metric.reporters", className);
    }

    @Override
    public Stage stage() {
        return Stage.CONTROLLER;
    }

    @Override
    public void start() {
        config.watch(Reporters::classesIn, changed -> changes.execute(this::change));
        apply(required);
    }

    @Override
    public Optional<String> objection(BrokerConfig current, BrokerConfig proposed, Set<String> named) {
        try {
            classesIn(proposed).stream()
                    .filter(name -> !classesIn(current).contains(name))
                    .forEach(name -> plugins.find(choice(name), MetricsReporter.class));
            return Optional.empty();
        } catch (BootException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private void change() {
        apply(List.of());
    }

    private synchronized void apply(List<String> vital) {
        List<String> wanted = classesIn(config.current());
        List.copyOf(running.keySet()).stream()
                .filter(name -> !wanted.contains(name))
                .forEach(this::end);
        for (String name : wanted) {
            try {
                if (!running.containsKey(name) && !changes.isShutdown()) {
                    running.put(name, begin(name));
                }
            } catch (BootException e) {
                if (vital.contains(name)) {
                    throw e;
                }
                LOG.error("{} The broker goes on without it.", e.getMessage(), e.getCause());
            }
        }
    }

    private Reporter begin(String className) {
        MetricsConfig metrics = config.current().metrics();
        MetricConfig settings = new MetricConfig()
                .samples(metrics.numSamples())
                .timeWindow(metrics.sampleWindowMs(), MILLISECONDS)
                .recordLevel(Sensor.RecordingLevel.forName(metrics.recordingLevel()));
        tables.refresh();
        Reporter reporter = new Reporter(
                plugins.load(choice(className), MetricsReporter.class),
                tables.all(),
                plugins::metrics,
                settings,
                clock);
        reporter.start(context());
        return reporter;
    }

    private MetricsContext context() {
        Map<String, String> labels = new HashMap<>();
        config.current().originals().forEach((key, value) -> {
            if (key.startsWith(CONTEXT_PREFIX)) {
                labels.put(key.substring(CONTEXT_PREFIX.length()), value);
            }
        });
        labels.put("kafka.cluster.id", broker.clusterId());
        labels.put("kafka.broker.id", Integer.toString(broker.id()));
        return new KafkaMetricsContext("kafka.server", labels);
    }

    private void end(String className) {
        Optional.ofNullable(running.remove(className)).ifPresent(Reporter::close);
    }

    boolean isEmpty() {
        return running.isEmpty();
    }

    /** Returns at once. */
    void follow() {
        running.values().forEach(Reporter::follow);
    }

    @Override
    public void stop() {
        MoreExecutors.shutdownAndAwaitTermination(changes, STOP_SECONDS, SECONDS);
        List.copyOf(running.keySet()).forEach(this::end);
    }
}
