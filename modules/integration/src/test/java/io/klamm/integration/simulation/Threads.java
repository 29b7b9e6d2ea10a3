package io.klamm.integration.simulation;

import io.klamm.core.time.IoThreads;
import io.klamm.core.time.Scheduler;
import java.util.ArrayDeque;
import java.util.Queue;

/** All the threads of one broker process, which stand still and end together. */
final class Threads implements Scheduler, IoThreads {
    private final Timeline time;
    private final Queue<Runnable> overdue = new ArrayDeque<>();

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
}
