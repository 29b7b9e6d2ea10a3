package io.klamm.metrics.series;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Keeps a reader that is told of each series, such as JMX, in step with the tables. Its owner guards it.
 *
 * @param <H> what it takes to withdraw a row again
 */
public final class Copy<H> {
    private static final class Shown<H> {
        final Map<Row<?>, H> handles = new HashMap<>();
        Object rows = List.of();
        int limit;
    }

    private final Function<List<Series>, H> show;
    private final Consumer<H> withdraw;
    private final Map<Table<?>, Shown<H>> shown = new HashMap<>();

    public Copy(Function<List<Series>, H> show, Consumer<H> withdraw) {
        this.show = show;
        this.withdraw = withdraw;
    }

    /**
     * Shows up to {@code limit} rows of each table. Those that have gone are withdrawn first, since a new row may have
     * the name of an old one.
     */
    // A table's list of rows is replaced when they change.
    @SuppressWarnings("ReferenceEquality")
    public void follow(List<Table<?>> tables, int limit) {
        for (Table<?> table : tables) {
            Shown<H> state = shown.computeIfAbsent(table, unused -> new Shown<>());
            List<? extends Row<?>> rows = table.rows();
            if (state.rows == rows && state.limit == limit) {
                continue;
            }
            Set<Row<?>> present = new HashSet<>(rows);
            state.handles.entrySet().removeIf(entry -> {
                boolean gone = !present.contains(entry.getKey());
                if (gone) {
                    withdraw.accept(entry.getValue());
                }
                return gone;
            });
            for (Row<?> row : rows) {
                if (state.handles.size() < limit) {
                    state.handles.computeIfAbsent(row, added -> show.apply(added.series()));
                }
            }
            state.rows = rows;
            state.limit = limit;
        }
    }

    public void clear() {
        shown.values().forEach(state -> state.handles.values().forEach(withdraw));
        shown.clear();
    }
}
