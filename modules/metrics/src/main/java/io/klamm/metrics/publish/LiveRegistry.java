package io.klamm.metrics.publish;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricFilter;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.MetricRegistryListener;
import com.codahale.metrics.Timer;
import io.klamm.metrics.series.Copy;
import io.klamm.metrics.series.Series;
import io.klamm.metrics.series.Tables;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Supplier;

/**
 * The broker's Dropwizard registry. It takes in the broker's metrics when it is first read or listened to, so a broker
 * without a reporter does not pay for their names. Others may register their own. Its monitor orders changes.
 */
public final class LiveRegistry extends MetricRegistry {
    private final Tables tables;
    private final Copy<List<String>> copy = new Copy<>(this::show, this::withdraw);
    private volatile boolean read;
    private volatile boolean open;
    private boolean changing;

    @Inject
    LiveRegistry(Tables tables) {
        this.tables = tables;
    }

    boolean isRead() {
        return read;
    }

    void open() {
        open = true;
    }

    /** A listener may read the registry while it is told of a change. */
    synchronized void follow() {
        if (!changing) {
            changing = true;
            try {
                if (open) {
                    copy.follow(tables.all(), Integer.MAX_VALUE);
                } else {
                    copy.clear();
                }
            } finally {
                changing = false;
            }
        }
    }

    void close() {
        open = false;
        follow();
    }

    private List<String> show(List<Series> row) {
        row.forEach(series -> tables.guarded(() -> register(series.name(), series.metric())));
        return row.stream().map(Series::name).toList();
    }

    private void withdraw(List<String> names) {
        names.forEach(name -> tables.guarded(() -> remove(name)));
    }

    private <V> V upToDate(Supplier<V> view) {
        read = true;
        if (open && !Thread.holdsLock(this)) {
            tables.refresh();
            follow();
        }
        return view.get();
    }

    @Override
    public void addListener(MetricRegistryListener listener) {
        read = true;
        synchronized (this) {
            super.addListener(listener);
        }
    }

    @Override
    public Map<String, Metric> getMetrics() {
        return upToDate(super::getMetrics);
    }

    @Override
    public SortedSet<String> getNames() {
        return upToDate(super::getNames);
    }

    // The raw type is Dropwizard's.
    @SuppressWarnings("rawtypes")
    @Override
    public SortedMap<String, Gauge> getGauges(MetricFilter filter) {
        return upToDate(() -> super.getGauges(filter));
    }

    @Override
    public SortedMap<String, Meter> getMeters(MetricFilter filter) {
        return upToDate(() -> super.getMeters(filter));
    }

    @Override
    public SortedMap<String, Histogram> getHistograms(MetricFilter filter) {
        return upToDate(() -> super.getHistograms(filter));
    }

    @Override
    public SortedMap<String, Timer> getTimers(MetricFilter filter) {
        return upToDate(() -> super.getTimers(filter));
    }
}
