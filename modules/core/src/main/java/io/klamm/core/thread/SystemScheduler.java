package io.klamm.core.thread;

import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import jakarta.inject.Inject;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Schedules by the system's clock, on one timer thread and {@code background.threads}. Any thread may call it. */
public final class SystemScheduler implements Scheduler, Service {
    private final LiveConfig config;
    private final Pool background = new Pool("background");
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Pool.threadsNamed("timer"), new ThreadPoolExecutor.DiscardPolicy());

    @Inject
    SystemScheduler(LiveConfig config) {
        this.config = config;
        timer.setRemoveOnCancelPolicy(true);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    @Override
    public Stage stage() {
        return Stage.THREADS;
    }

    @Override
    public void start() {
        config.watch(all -> all.threads().backgroundThreads(), background::resize);
        background.resize(config.current().threads().backgroundThreads());
    }

    @Override
    public void stop() throws InterruptedException {
        timer.shutdown();
        background.stop();
    }

    @Override
    public Cancellable after(long delayMs, Runnable task) {
        Future<?> scheduled = timer.schedule(() -> Pool.runLogged(task), delayMs, TimeUnit.MILLISECONDS);
        return () -> scheduled.cancel(false);
    }

    @Override
    public Cancellable at(long elapsedMs, Runnable task) {
        return after(Math.max(0, elapsedMs - Clock.SYSTEM.elapsedMs()), task);
    }

    @Override
    public Cancellable choreAfter(long delayMs, Runnable chore) {
        // A chore that is due may still wait for a thread, and can be cancelled until it has one.
        AtomicBoolean cancelled = new AtomicBoolean();
        Cancellable due = after(
                delayMs,
                () -> background.execute(() -> {
                    if (!cancelled.get()) {
                        chore.run();
                    }
                }));
        return () -> {
            cancelled.set(true);
            due.cancel();
        };
    }
}
