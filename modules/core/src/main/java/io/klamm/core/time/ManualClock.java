package io.klamm.core.time;

import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Time that moves only when a test says so. Due tasks run on the thread that moves it. Its monitor guards it. */
public final class ManualClock implements Clock, Scheduler {
    private record Due(long atMs, long sequence, Runnable task) {}

    private final NavigableSet<Due> due =
            new TreeSet<>(Comparator.comparingLong(Due::atMs).thenComparingLong(Due::sequence));
    private final long wallOriginMs;
    private long elapsedMs;
    private long sequence;

    public ManualClock(long wallMs) {
        this.wallOriginMs = wallMs;
    }

    /** Moves time forward, stopping at each task that falls due to run it. */
    public void advance(Duration by) {
        long untilMs = elapsedMs() + by.toMillis();
        for (Due next = moveTowards(untilMs); next != null; next = moveTowards(untilMs)) {
            next.task().run();
        }
    }

    private synchronized @Nullable Due moveTowards(long untilMs) {
        Due next = due.isEmpty() || due.first().atMs() > untilMs ? null : due.pollFirst();
        elapsedMs = Math.max(elapsedMs, next == null ? untilMs : next.atMs());
        return next;
    }

    @Override
    public synchronized long wallMs() {
        return wallOriginMs + elapsedMs;
    }

    @Override
    public synchronized long elapsedMs() {
        return elapsedMs;
    }

    @Override
    public synchronized Cancellable after(long delayMs, Runnable task) {
        return at(elapsedMs + Math.min(delayMs, Long.MAX_VALUE - elapsedMs), task);
    }

    @Override
    public synchronized Cancellable at(long atMs, Runnable task) {
        Due entry = new Due(atMs, sequence++, task);
        due.add(entry);
        return () -> cancel(entry);
    }

    private synchronized void cancel(Due entry) {
        due.remove(entry);
    }

    @Override
    public Cancellable choreAfter(long delayMs, Runnable chore) {
        return after(delayMs, chore);
    }
}
