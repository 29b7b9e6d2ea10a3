package io.klamm.metrics.series;

import com.codahale.metrics.Metric;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One thing that is measured. Tags and gauges are made on demand, so that a row costs a few words. Any thread may read it. */
public final class Row<T> {
    private final Table<T> table;
    private final T subject;

    /** The metrics of the columns that remember, in their order. */
    private final List<Metric> kept;

    Row(Table<T> table, T subject) {
        this.table = table;
        this.subject = subject;
        kept = List.copyOf(table.columns().stream()
                .filter(Column::remembers)
                .map(column -> column.maker().apply(subject))
                .toList());
    }

    T subject() {
        return subject;
    }

    public List<Series> series() {
        List<String> flat = table.tagsOf(subject);
        Map<String, String> tags = new LinkedHashMap<>();
        for (int i = 0; i < flat.size(); i += 2) {
            tags.put(flat.get(i), flat.get(i + 1));
        }
        Iterator<Metric> remembering = kept.iterator();
        List<Series> all = new ArrayList<>();
        for (Column<T> column : table.columns()) {
            all.add(new Series(
                    column,
                    tags,
                    column.remembers() ? remembering.next() : column.maker().apply(subject)));
        }
        return all;
    }

    void sample() {
        kept.forEach(metric -> ((Sampled) metric).sample());
    }
}
