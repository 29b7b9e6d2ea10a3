package io.klamm.metrics.series;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.Spread;
import io.klamm.core.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Some rows with the same measures. Its columns are declared first; from then on its monitor guards changes. */
public final class Table<T> implements Columns<T> {
    static final int MAX_ROWS = 50_000;
    private static final double MILLIS_PER_NANO = 1e-6;

    private final Supplier<? extends Collection<T>> subjects;
    private final Function<T, List<String>> tags;
    private final Windows windows;
    private final List<Column<T>> columns = new ArrayList<>();
    private String domain = "";
    private String type = "";
    private volatile List<Row<T>> rows = List.of();
    private volatile int omitted;

    Table(Supplier<? extends Collection<T>> subjects, Function<T, List<String>> tags, Windows windows) {
        this.subjects = subjects;
        this.tags = tags;
        this.windows = windows;
    }

    /** The very same list for as long as no row has come or gone. */
    public List<Row<T>> rows() {
        return rows;
    }

    public List<Column<T>> columns() {
        return columns;
    }

    /** The rows beyond {@link #MAX_ROWS}. */
    int omitted() {
        return omitted;
    }

    List<String> tagsOf(T subject) {
        return tags.apply(subject);
    }

    synchronized void refresh() {
        List<T> all = List.copyOf(subjects.get());
        List<T> wanted = all.subList(0, Math.min(all.size(), MAX_ROWS));
        omitted = all.size() - wanted.size();
        if (!wanted.equals(Lists.transform(rows, Row::subject))) {
            Map<T, Row<T>> known = new HashMap<>();
            rows.forEach(row -> known.put(row.subject(), row));
            rows = wanted.stream()
                    .distinct()
                    .map(subject -> known.computeIfAbsent(subject, unknown -> new Row<>(this, subject)))
                    .toList();
        }
    }

    void sample() {
        if (columns.stream().anyMatch(Column::remembers)) {
            rows.forEach(Row::sample);
        }
    }

    @Override
    public Columns<T> under(String domainAndType) {
        List<String> halves = Splitter.on(":type=").splitToList(domainAndType);
        domain = halves.get(0);
        type = halves.get(1);
        return this;
    }

    private Columns<T> read(String name, Column.Kind kind, Function<T, ?> value) {
        Function<T, Metric> maker = row -> (Gauge<?>) () -> value.apply(row);
        columns.add(new Column<>(domain, type, name, kind, false, maker));
        return this;
    }

    private Columns<T> keep(String name, Column.Kind kind, Function<T, Sampled> maker) {
        columns.add(new Column<>(domain, type, name, kind, true, maker::apply));
        return this;
    }

    @Override
    public Columns<T> gauge(String name, Function<T, ?> value) {
        return read(name, Column.Kind.BEAN, value);
    }

    @Override
    public Columns<T> shareGauge(String name, ToLongFunction<T> nanos) {
        return keep(name, Column.Kind.BEAN, row -> RecentGauge.share(windows, () -> nanos.applyAsLong(row)));
    }

    @Override
    public Columns<T> meter(String name, String eventType, ToLongFunction<T> count) {
        return keep(
                name,
                Column.Kind.BEAN,
                row -> new CountedMeter(eventType, SECONDS, () -> count.applyAsLong(row), windows.clock()));
    }

    /** The time before the meter began would make its first share too large. */
    @Override
    public Columns<T> shareMeter(String name, String eventType, ToLongFunction<T> nanos) {
        return keep(name, Column.Kind.BEAN, row -> {
            long before = nanos.applyAsLong(row);
            return new CountedMeter(
                    eventType, TimeUnit.NANOSECONDS, () -> nanos.applyAsLong(row) - before, Clock.SYSTEM);
        });
    }

    @Override
    public Columns<T> histogram(String name, Function<T, Spread.Counts> values) {
        return keep(name, Column.Kind.BEAN, row -> new SpreadHistogram(windows, () -> values.apply(row), 1));
    }

    @Override
    public Columns<T> millis(String name, Function<T, Spread.Counts> nanos) {
        return keep(
                name, Column.Kind.BEAN, row -> new SpreadHistogram(windows, () -> nanos.apply(row), MILLIS_PER_NANO));
    }

    @Override
    public Columns<T> timer(String name, Function<T, Spread.Counts> nanos) {
        return keep(name, Column.Kind.BEAN, row -> {
            SpreadHistogram times = new SpreadHistogram(windows, () -> nanos.apply(row), 1);
            return new SpreadTimer(new CountedMeter("calls", SECONDS, times::getCount, windows.clock()), times);
        });
    }

    @Override
    public Columns<T> value(String name, Function<T, ?> value) {
        return read(name, Column.Kind.ATTRIBUTE, value);
    }

    @Override
    public Columns<T> total(String name, ToLongFunction<T> count) {
        return read(name, Column.Kind.TOTAL, row -> (double) count.applyAsLong(row));
    }

    @Override
    public Columns<T> rate(String name, ToDoubleFunction<T> total) {
        return keep(name, Column.Kind.ATTRIBUTE, row -> RecentGauge.rate(windows, () -> total.applyAsDouble(row)));
    }

    @Override
    public Columns<T> average(String name, ToLongFunction<T> sum, ToLongFunction<T> count) {
        return keep(
                name,
                Column.Kind.ATTRIBUTE,
                row -> RecentGauge.average(windows, () -> sum.applyAsLong(row), () -> count.applyAsLong(row)));
    }

    @Override
    public Columns<T> averageAndMax(String name, Function<T, Spread.Counts> values) {
        keep(
                name + "-avg",
                Column.Kind.ATTRIBUTE,
                row -> RecentGauge.ofValues(windows, () -> values.apply(row), Spread.Counts::mean));
        return keep(
                name + "-max",
                Column.Kind.ATTRIBUTE,
                row -> RecentGauge.ofValues(windows, () -> values.apply(row), recent -> recent.quantile(1)));
    }
}
