package io.klamm.core.thread;

import io.klamm.config.LiveConfig;
import io.klamm.core.quota.ThreadTime;
import io.klamm.core.time.IoThreads;
import jakarta.inject.Inject;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** The I/O threads, shared fairly between log dirs. Its monitor guards the lanes. */
public final class IoPool extends SizedPool implements IoThreads {
    /** One log dir's tasks. */
    private static final class Lane {
        final Queue<Runnable> waiting = new ArrayDeque<>();
        int running;
    }

    private final Map<String, Lane> lanes = new HashMap<>();

    @Inject
    IoPool(LiveConfig config) {
        super("io", config);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(ThreadTime.handOver(task));
    }

    @Override
    public synchronized void execute(String dir, Runnable task) {
        Lane lane = lanes.computeIfAbsent(dir, unused -> new Lane());
        lane.waiting.add(ThreadTime.handOver(task));
        dispatch(lane);
    }

    long idleNanos() {
        return pool.idleNanos();
    }

    private synchronized void dispatch(Lane lane) {
        // Even a lone dir leaves a thread for work that needs no disk.
        int share = config.current().log().logDirs().size() > 1 ? pool.size() / 2 : pool.size() - 1;
        while (lane.running < Math.max(1, share) && !lane.waiting.isEmpty()) {
            Runnable task = lane.waiting.remove();
            lane.running++;
            pool.execute(() -> {
                Pool.runLogged(task);
                finished(lane);
            });
        }
    }

    private synchronized void finished(Lane lane) {
        lane.running--;
        dispatch(lane);
    }
}
