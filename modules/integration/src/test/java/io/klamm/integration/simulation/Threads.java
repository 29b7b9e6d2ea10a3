package io.klamm.integration.simulation;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.klamm.core.time.IoThreads;
import io.klamm.core.time.Scheduler;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** All the threads of one broker process, which stand still and end together. */
final class Threads implements Scheduler, IoThreads {
    private final Timeline time;
    private final Queue<Runnable> overdue = new ArrayDeque<>();
    private final ScheduledExecutorService eventLoop = new EventLoop();
    private int pauses;
    private boolean dead;

    Threads(Timeline time) {
        this.time = time;
    }

    @Override
    public Cancellable after(long delayMs, Runnable work) {
        Task task = new Task(work);
        time.after(delayMs, task);
        return task;
    }

    @Override
    public Cancellable at(long elapsedMs, Runnable task) {
        return after(elapsedMs - time.elapsedMs(), task);
    }

    @Override
    public Cancellable choreAfter(long delayMs, Runnable chore) {
        return after(delayMs, chore);
    }

    @Override
    public void execute(Runnable task) {
        after(time.latencyMs(), task);
    }

    ScheduledExecutorService eventLoop() {
        return eventLoop;
    }

    void pause() {
        pauses++;
    }

    void resume() {
        pauses--;
        while (pauses == 0 && !overdue.isEmpty()) {
            overdue.remove().run();
        }
    }

    void kill() {
        dead = true;
    }

    boolean isDead() {
        return dead;
    }

    boolean isRunning() {
        return !dead && pauses == 0;
    }

    private final class Task implements Runnable, Cancellable {
        private final Runnable work;
        private boolean cancelled;

        Task(Runnable work) {
            this.work = work;
        }

        @Override
        public void run() {
            if (cancelled || dead) {
                return;
            }
            if (pauses > 0) {
                overdue.add(this);
            } else {
                work.run();
            }
        }

        @Override
        public void cancel() {
            cancelled = true;
        }
    }

    /** It never starts a thread: handlers call only these two methods. */
    private final class EventLoop extends ScheduledThreadPoolExecutor {
        EventLoop() {
            super(0);
        }

        @Override
        public void execute(Runnable task) {
            after(0, task);
        }

        @Override
        public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
            Deadline deadline = new Deadline(task, time.elapsedMs() + unit.toMillis(delay));
            after(unit.toMillis(delay), deadline);
            return deadline;
        }
    }

    private final class Deadline extends FutureTask<Boolean> implements ScheduledFuture<Boolean> {
        private final long atMs;

        Deadline(Runnable task, long atMs) {
            super(task, true);
            this.atMs = atMs;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(atMs - time.elapsedMs(), MILLISECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(getDelay(MILLISECONDS), other.getDelay(MILLISECONDS));
        }
    }
}
