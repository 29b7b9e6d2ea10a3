package io.klamm.examples.reporter;

import com.google.inject.Module;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.spi.KlammModule;
import io.klamm.core.spi.ModuleService;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Writes some of the broker's metrics to its log. {@code META-INF/services} names this class. */
public final class LogReporterModule implements KlammModule {
    private static final String INTERVAL_MS = "example.reporter.interval.ms";
    private static final String CONTAINING = "example.reporter.containing";

    @Override
    public ConfigDef keys() {
        return new ConfigDef()
                .define(
                        INTERVAL_MS,
                        ConfigDef.Type.LONG,
                        60_000L,
                        ConfigDef.Range.atLeast(100),
                        ConfigDef.Importance.LOW,
                        "Pause between two reports.")
                .define(
                        CONTAINING,
                        ConfigDef.Type.STRING,
                        "MessagesInPerSec",
                        ConfigDef.Importance.LOW,
                        "A metric is reported if its name has this text.");
    }

    @Override
    public Module bindings(AbstractConfig settings) {
        LogReporter.Settings own =
                new LogReporter.Settings(settings.getLong(INTERVAL_MS), settings.getString(CONTAINING));
        return binder -> {
            binder.bind(LogReporter.Settings.class).toInstance(own);
            Multibinder.newSetBinder(binder, ModuleService.class).addBinding().to(LogReporter.class);
        };
    }
}
