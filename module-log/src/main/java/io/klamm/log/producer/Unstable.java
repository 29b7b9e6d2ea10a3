package io.klamm.log.producer;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The transactions that hold a log's last stable offset back: those that are open, and those whose marker is not
 * committed. Its monitor guards it, and is not taken while there are none.
 */
final class Unstable {
    private record Ended(long firstOffset, long markerOffset) {}

    private final NavigableSet<Long> openFrom = new TreeSet<>();

    /** Both offsets rise. One that began after a later one did, and ended before it, holds nothing back. */
    private final Deque<Ended> ended = new ArrayDeque<>(0);

    private volatile boolean any;

    synchronized void opened(long firstOffset) {
        openFrom.add(firstOffset);
        any = true;
    }

    /** Returns where the oldest transaction that is still open began, or else the offset after the marker. */
    synchronized long ended(long firstOffset, long markerOffset, long highWatermark) {
        openFrom.remove(firstOffset);
        while (!ended.isEmpty() && ended.getLast().firstOffset() > firstOffset) {
            ended.removeLast();
        }
        ended.add(new Ended(firstOffset, markerOffset));
        forgetBelow(highWatermark);
        return openFrom.isEmpty() ? markerOffset + 1 : openFrom.first();
    }

    long stableOffset(long highWatermark) {
        if (!any) {
            return highWatermark;
        }
        synchronized (this) {
            forgetBelow(highWatermark);
            long offset = openFrom.isEmpty() ? highWatermark : Math.min(highWatermark, openFrom.first());
            return ended.isEmpty() ? offset : Math.min(offset, ended.getFirst().firstOffset());
        }
    }

    synchronized void clear() {
        openFrom.clear();
        ended.clear();
        any = false;
    }

    private void forgetBelow(long highWatermark) {
        while (!ended.isEmpty() && ended.getFirst().markerOffset() < highWatermark) {
            ended.removeFirst();
        }
        any = !openFrom.isEmpty() || !ended.isEmpty();
    }
}
