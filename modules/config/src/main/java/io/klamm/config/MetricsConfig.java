package io.klamm.config;

import io.klamm.config.key.MetricsKeys;
import io.klamm.config.key.Values;
import io.klamm.config.value.Formats;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;

/**
 * How metrics are measured and shown.
 *
 * @param httpListener unresolved; its host is empty for every interface
 */
public record MetricsConfig(
        Optional<InetSocketAddress> httpListener,
        List<String> reporters,
        boolean autoIncludeJmxReporter,
        int numSamples,
        long sampleWindowMs,
        String recordingLevel) {

    static MetricsConfig from(Values values) {
        return new MetricsConfig(
                values.find(MetricsKeys.HTTP_LISTENER)
                        .filter(text -> !text.isEmpty())
                        .map(Formats::hostAndPort),
                values.get(MetricsKeys.METRIC_REPORTERS),
                values.get(MetricsKeys.AUTO_INCLUDE_JMX_REPORTER),
                values.get(MetricsKeys.METRICS_NUM_SAMPLES),
                values.get(MetricsKeys.METRICS_SAMPLE_WINDOW_MS),
                values.get(MetricsKeys.METRICS_RECORDING_LEVEL));
    }
}
