package io.klamm.integration.simulation;

import com.google.common.collect.Multiset;
import io.klamm.core.time.Clock;
import io.klamm.seeds.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One schedule's virtual time, its only source of chance, and its journal. Everything runs as one of its events. */
final class Timeline implements Clock {
    private record Event(long atMs, long number, Runnable task) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return atMs != other.atMs ? Long.compare(atMs, other.atMs) : Long.compare(number, other.number);
        }
    }

    /** A schedule with this many has a loop that takes no time. */
    private static final int MAX_EVENTS = 1_000_000;

    final Random random;
    private final Multiset<Reached> reached;
    private final Queue<Event> events = new PriorityQueue<>();
    private final List<String> journal = new ArrayList<>();
    private long nowMs;
    private long planned;
    private double mishapRate;
    private @Nullable AssertionError failure;

    Timeline(Random random, Multiset<Reached> reached) {
        this.random = random;
        this.reached = reached;
    }

    @Override
    public long wallMs() {
        return nowMs;
    }

    @Override
    public long elapsedMs() {
        return nowMs;
    }

    /** Tasks for the same millisecond run in the order of these calls. */
    void after(long delayMs, Runnable task) {
        events.add(new Event(nowMs + Math.max(0, delayMs), planned++, task));
    }

    void runFor(long durationMs) {
        long endMs = nowMs + durationMs;
        while (failure == null && !events.isEmpty() && events.element().atMs() <= endMs) {
            Event next = events.remove();
            nowMs = next.atMs();
            next.task().run();
            if (planned > MAX_EVENTS) {
                fail("The cluster spins");
            }
        }
        if (failure != null) {
            throw failure;
        }
        nowMs = endMs;
    }

    /** Sets the share of messages that are held up, or lost. */
    void mishapRate(double rate) {
        mishapRate = rate;
    }

    boolean mishap() {
        return chance(mishapRate);
    }

    boolean chance(double rate) {
        return random.nextDouble() < rate;
    }

    long latencyMs() {
        return 1 + (mishap() ? spanMs(2_000) : random.nextInt(4));
    }

    /** Short spans are as likely as long ones, on a logarithmic scale. */
    long spanMs(int longestMs) {
        return random.nextInt(1 + (longestMs >> random.nextInt(7)));
    }

    <T> T pick(List<T> choices) {
        return Seeds.pick(random, choices);
    }

    void count(Reached path) {
        reached.add(path);
    }

    void note(String line) {
        journal.add(nowMs + " " + line);
    }

    List<String> journal() {
        return journal;
    }

    /** Ends the run after this event. It does not throw, since the code under test might catch that. */
    void fail(String violation) {
        fail(violation, null);
    }

    void fail(String violation, @Nullable Throwable cause) {
        if (failure == null) {
            failure = new AssertionError(violation, cause);
        }
    }
}
