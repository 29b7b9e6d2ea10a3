package io.klamm.core.thread;

import io.klamm.core.metrics.IdleTime;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Threads that start on demand, end when idle and are never interrupted. Any thread may call it. */
final class Pool implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(Pool.class);
    private static final long IDLE_SECONDS = 60;
    private static final long STOP_SECONDS = 30;

    private final String name;
    private final ThreadPoolExecutor threads;
    private final WorkTime worked = new WorkTime();
    private final IdleTime idle = new IdleTime();

    Pool(String name) {
        this.name = name;
        threads = new ThreadPoolExecutor(
                1,
                1,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                threadsNamed(name),
                new ThreadPoolExecutor.DiscardPolicy());
        threads.allowCoreThreadTimeOut(true);
    }

    static ThreadFactory threadsNamed(String name) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(task, "klamm-" + name + "-" + count.getAndIncrement());
            thread.setDaemon(true);
            return thread;
        };
    }

    static void runLogged(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error failure) {
            LOG.error("A task failed on {}", Thread.currentThread().getName(), failure);
        }
    }

    /** Tasks that are running or queued carry on. */
    synchronized void resize(int size) {
        threads.setMaximumPoolSize(Math.max(size, threads.getCorePoolSize()));
        threads.setCorePoolSize(size);
        threads.setMaximumPoolSize(size);
    }

    int size() {
        return threads.getCorePoolSize();
    }

    @Override
    public void execute(Runnable task) {
        threads.execute(() -> {
            worked.begin();
            runLogged(task);
            worked.end();
        });
    }

    /** Of the average thread, whether or not it has been started. */
    long idleNanos() {
        return idle.nanos(worked::nanos, size());
    }

    /** Lets queued tasks finish, and drops later ones. */
    void stop() throws InterruptedException {
        threads.shutdown();
        if (!threads.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS)) {
            LOG.warn("The {} threads are still busy {} s after they were told to stop", name, STOP_SECONDS);
        }
    }
}
