package io.klamm.metrics.series;

import com.google.common.base.Suppliers;
import io.klamm.config.LiveConfig;
import io.klamm.config.MetricsConfig;
import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** All of a broker's metrics. They are declared when they are first needed, which is after the boot. Any thread may call it. */
public final class Tables {
    private static final Logger LOG = LoggerFactory.getLogger(Tables.class);

    /** How long a reader waits for a survey. */
    public static final long SURVEY_MS = 5_000;

    /** A table of more rows is looked through only at every few ticks. */
    private static final int LARGE_ROWS = 500;

    private static final int TICKS_FOR_LARGE = 5;

    private final Supplier<Declared> declared;
    private final RateLimitedLog failures;

    private static final class Declared implements Catalog {
        final List<Table<?>> tables = new ArrayList<>();
        final List<Poll<?>> polls = new ArrayList<>();
        private final Windows windows;
        private final boolean detailed;

        Declared(MetricsConfig config, Clock clock) {
            windows = Windows.of(config, clock);
            detailed = !config.recordingLevel().equals("INFO");
        }

        @Override
        public <T> Columns<T> each(Supplier<? extends Collection<T>> rows, Function<T, List<String>> tags) {
            Table<T> table = new Table<>(rows, tags, windows);
            tables.add(table);
            return table;
        }

        @Override
        public <V> Survey<V> survey(V untilKnown, Supplier<CompletionStage<V>> ask) {
            Poll<V> poll = new Poll<>(untilKnown, ask);
            polls.add(poll);
            return poll;
        }

        @Override
        public boolean isDetailed() {
            return detailed;
        }
    }

    @Inject
    public Tables(Provider<Set<MetricSource>> sources, LiveConfig config, Clock clock) {
        failures = new RateLimitedLog(LOG, Level.WARN, clock);
        declared = Suppliers.memoize(() -> {
            Declared catalog = new Declared(config.current().metrics(), clock);
            sources.get().forEach(source -> source.declare(catalog));
            declareOwn(catalog);
            return catalog;
        });
    }

    private void declareOwn(Catalog catalog) {
        catalog.of(this)
                .under("kafka.server:type=KafkaServer")
                .gauge("yammer-metrics-count", all -> all.count(false))
                .under("kafka.server:type=kafka-metrics-count")
                .value("count", all -> (double) all.count(true))
                .under("klamm:type=Metrics")
                .gauge(
                        "OmittedRows",
                        all -> all.all().stream().mapToInt(Table::omitted).sum());
    }

    private int count(boolean attributes) {
        return all().stream()
                .mapToInt(table -> table.rows().size()
                        * (int) table.columns().stream()
                                .filter(column -> column.isAttribute() == attributes)
                                .count())
                .sum();
    }

    public List<Table<?>> all() {
        return declared.get().tables;
    }

    /** Adds the rows that have come, and drops those that have gone. */
    public void refresh() {
        all().forEach(table -> guarded(table::refresh));
    }

    /** One thread calls it each second, with a rising number. */
    public void tick(long number) {
        for (Table<?> table : all()) {
            if (table.rows().size() <= LARGE_ROWS || number % TICKS_FOR_LARGE == 0) {
                guarded(table::refresh);
            }
            guarded(table::sample);
        }
    }

    /** Asks every question anew. The result does not fail. */
    public CompletableFuture<Void> survey() {
        return CompletableFuture.allOf(
                declared.get().polls.stream().map(Poll::ask).toArray(CompletableFuture<?>[]::new));
    }

    /** Ends the wait for a {@link #survey}, whose last answers stand. */
    public void giveUp(CompletableFuture<Void> survey) {
        declared.get().polls.forEach(Poll::giveUp);
        survey.complete(null);
    }

    /** Keeps one metric that fails from taking the others with it. */
    public void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | LinkageError | AssertionError e) {
            failures.log("Some metrics are left out", e);
        }
    }
}
