package io.klamm.core.metrics;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes metrics as tables: a row for each thing that is measured, and a column for each measure. */
public interface Catalog {
    /**
     * A table whose rows come and go. {@code rows} is asked every few seconds, so it must not wait. A row that equals
     * an earlier one continues its series, and the counts of a new one have begun at 0.
     *
     * @param tags keys and values in turn, which tell a row from the others. A value may be any text.
     */
    <T> Columns<T> each(Supplier<? extends Collection<T>> rows, Function<T, List<String>> tags);

    /** A table of one row. */
    default <T> Columns<T> of(T subject, String... tags) {
        return each(() -> List.of(subject), same -> List.of(tags));
    }

    /** For what only other threads or brokers can tell. It is asked only while somebody reads the metrics. */
    <V> Survey<V> survey(V untilKnown, Supplier<CompletionStage<V>> ask);

    /** Whether {@code metrics.recording.level} asks for more than INFO. */
    boolean isDetailed();

    /** The answers to one question. */
    interface Survey<V> {
        /** For a table's rows. */
        V last();

        /** For a gauge: if the last answer is old, it waits a few seconds for a new one. */
        V current();
    }
}
