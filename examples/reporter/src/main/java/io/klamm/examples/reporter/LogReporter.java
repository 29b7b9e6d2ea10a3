package io.klamm.examples.reporter;

import com.codahale.metrics.MetricFilter;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.ScheduledReporter;
import com.codahale.metrics.Slf4jReporter;
import io.klamm.core.spi.ModuleService;
import jakarta.inject.Inject;
import java.util.concurrent.TimeUnit;

/** Runs a Dropwizard reporter for as long as the broker. Graphite's or any other would take its place. */
final class LogReporter implements ModuleService {
    record Settings(long intervalMs, String containing) {}

    private final ScheduledReporter reporter;
    private final Settings settings;

    @Inject
    LogReporter(MetricRegistry metrics, Settings settings) {
        this.settings = settings;
        reporter = Slf4jReporter.forRegistry(metrics)
                .filter(MetricFilter.contains(settings.containing()))
                .build();
    }

    @Override
    public void start() {
        reporter.start(settings.intervalMs(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop() {
        reporter.stop();
    }
}
