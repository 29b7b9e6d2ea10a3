package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;

/** Metrics and their reporters. */
public final class MetricsKeys {
    public static final ConfigKey<Boolean> AUTO_INCLUDE_JMX_REPORTER = ConfigKey.named(
                    "auto.include.jmx.reporter", Types.flag())
            .defaultsTo(true)
            .describedAs(
                    "The metrics that reporters get appear in JMX too, though metric.reporters does not name JmxReporter. The others always do.");

    public static final ConfigKey<String> HTTP_LISTENER = ConfigKey.named("klamm.http.listener", Types.text())
            .shaped(Formats.HOST_AND_PORT)
            .describedAs(
                    "Where /metrics, /health/live and /health/ready are served, without TLS or a login. Port 0 takes a free one. Unset or empty, there is no HTTP.");

    public static final ConfigKey<List<String>> METRIC_REPORTERS = ConfigKey.named("metric.reporters", Types.list())
            .defaultsTo(List.of())
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Plug-ins that are told of every metric.");

    public static final ConfigKey<Integer> METRICS_NUM_SAMPLES = ConfigKey.named(
                    "metrics.num.samples", Types.int32(Unit.NONE))
            .defaultsTo(2)
            .atLeast(1)
            .describedAs("How many windows a rate or average covers.");

    public static final ConfigKey<String> METRICS_RECORDING_LEVEL = ConfigKey.named(
                    "metrics.recording.level", Types.oneOf("INFO", "DEBUG", "TRACE"))
            .defaultsTo("INFO")
            .describedAs("How detailed the recorded metrics are. DEBUG and TRACE add three offsets of each partition.");

    public static final ConfigKey<Long> METRICS_SAMPLE_WINDOW_MS = ConfigKey.named(
                    "metrics.sample.window.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(30_000L)
            .atLeast(1)
            .describedAs("Length of one window of a rate or average.");

    private MetricsKeys() {}
}
