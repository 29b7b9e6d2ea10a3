package io.klamm.replica.partition;

import io.klamm.core.time.Scheduler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * Requests that wait for a rising mark to reach their offset. One timer serves them all. Its monitor guards it, and is
 * not held while they are answered.
 */
final class Waiters {
    private record Waiter(long offset, long deadlineMs, Consumer<Errors> answer) {}

    private final Host host;
    private final Queue<Waiter> waiting = new PriorityQueue<>(1, Comparator.comparingLong(Waiter::offset));
    private volatile long mark = -1;
    private volatile boolean anyWaiting;
    private Errors closedWith = Errors.NONE;
    private Scheduler.@Nullable Cancellable timer;
    private long timerAtMs = Long.MAX_VALUE;

    Waiters(Host host) {
        this.host = host;
    }

    long mark() {
        return mark;
    }

    /** One thread at a time calls it, and then {@link #answerReached}, outside its lock. */
    void moveMark(long offset) {
        mark = offset;
    }

    void await(long offset, long timeoutMs, Consumer<Errors> answer) {
        Errors refusal = add(new Waiter(offset, host.clock.elapsedMs() + Math.max(0, timeoutMs), answer));
        if (refusal != Errors.NONE) {
            answer.accept(offset <= mark ? Errors.NONE : refusal);
        } else if (offset <= mark) {
            answerReached();
        }
    }

    private synchronized Errors add(Waiter waiter) {
        if (closedWith == Errors.NONE) {
            waiting.add(waiter);
            anyWaiting = true;
            wakeBy(waiter.deadlineMs());
        }
        return closedWith;
    }

    synchronized int size() {
        return waiting.size();
    }

    void answerReached() {
        if (anyWaiting) {
            answer(takeReached(), Errors.NONE);
        }
    }

    private synchronized List<Waiter> takeReached() {
        List<Waiter> reached = new ArrayList<>();
        while (!waiting.isEmpty() && waiting.element().offset() <= mark) {
            reached.add(waiting.remove());
        }
        anyWaiting = !waiting.isEmpty();
        return reached;
    }

    /** Ends the waits that are open. */
    void fail(Errors error) {
        answerReached();
        if (anyWaiting) {
            answer(take(waiter -> true), error);
        }
    }

    /** Ends those, and all later ones. */
    void close(Errors error) {
        synchronized (this) {
            closedWith = error;
            if (timer != null) {
                timer.cancel();
            }
        }
        fail(error);
    }

    private void expire() {
        long nowMs = host.clock.elapsedMs();
        List<Waiter> overdue;
        synchronized (this) {
            overdue = take(waiter -> waiter.deadlineMs() <= nowMs);
            timerAtMs = Long.MAX_VALUE;
            waiting.stream().mapToLong(Waiter::deadlineMs).min().ifPresent(this::wakeBy);
        }
        answer(overdue, Errors.REQUEST_TIMED_OUT);
    }

    private synchronized List<Waiter> take(Predicate<Waiter> which) {
        List<Waiter> taken = waiting.stream().filter(which).toList();
        waiting.removeIf(which);
        anyWaiting = !waiting.isEmpty();
        return taken;
    }

    private void wakeBy(long atMs) {
        if (atMs < timerAtMs) {
            if (timer != null) {
                timer.cancel();
            }
            timerAtMs = atMs;
            timer = host.scheduler.at(atMs, this::expire);
        }
    }

    private static void answer(List<Waiter> waiters, Errors error) {
        waiters.forEach(waiter -> waiter.answer().accept(error));
    }
}
