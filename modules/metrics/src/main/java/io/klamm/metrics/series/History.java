package io.klamm.metrics.series;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** What a growing value was at the start of each recent window. Its monitor guards it. */
final class History<V> {
    /** A value, and when it was read. */
    record Mark<V>(V value, long atMs) {}

    private final Windows windows;
    private final Supplier<V> source;
    private final BiPredicate<V, V> isSame;
    private final Deque<Mark<V>> starts = new ArrayDeque<>(2);

    History(Windows windows, V zero, Supplier<V> source, BiPredicate<V, V> isSame) {
        this.windows = windows;
        this.source = source;
        this.isSame = isSame;
        starts.add(new Mark<>(zero, windows.clock().elapsedMs()));
    }

    synchronized void sample() {
        long nowMs = windows.clock().elapsedMs();
        Mark<V> open = starts.getLast();
        if (nowMs - open.atMs() >= windows.sizeMs()) {
            V now = source.get();
            // An idle histogram so keeps one copy of its buckets.
            starts.add(new Mark<>(isSame.test(now, open.value()) ? open.value() : now, nowMs));
            if (starts.size() > windows.count()) {
                starts.removeFirst();
            }
        }
    }

    synchronized Mark<V> oldest() {
        return starts.getFirst();
    }
}
