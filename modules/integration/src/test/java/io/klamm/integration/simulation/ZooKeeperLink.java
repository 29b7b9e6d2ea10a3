package io.klamm.integration.simulation;

import io.klamm.metadata.session.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One process's connection to the ensemble, which is slow, breaks, and loses its session. */
final class ZooKeeperLink {
    static final int SESSION_TIMEOUT_MS = 2_500;

    private final Timeline time;
    private final Ensemble ensemble;
    private final Threads threads;
    private final List<Runnable> onConnect = new ArrayList<>();
    private final List<Runnable> waiting = new ArrayList<>();
    private long session;
    private int outages;
    private int connections;
    private long writesHeldUntilMs;

    ZooKeeperLink(Timeline time, Ensemble ensemble, Threads threads) {
        this.time = time;
        this.ensemble = ensemble;
        this.threads = threads;
        session = ensemble.openSession();
    }

    long session() {
        return session;
    }

    boolean isConnected() {
        return outages == 0;
    }

    void onConnect(Runnable action) {
        onConnect.add(action);
    }

    /** The session expires unless {@link #reconnect} comes in time. */
    void disconnect() {
        int connection = connections;
        if (outages++ == 0) {
            time.after(SESSION_TIMEOUT_MS, () -> {
                if (connection == connections) {
                    expire();
                }
            });
        }
    }

    void reconnect() {
        if (--outages > 0 || threads.isDead()) {
            return;
        }
        connections++;
        session = ensemble.isOpen(session) ? session : ensemble.openSession();
        onConnect.forEach(Runnable::run);
        waiting.forEach(this::whenConnected);
        waiting.clear();
    }

    /** Call it while disconnected. */
    void expire() {
        if (ensemble.isOpen(session)) {
            time.count(Reached.SESSION_EXPIRY);
            time.note("session " + session + " expires");
            ensemble.endSession(session);
        }
    }

    void holdWrites(long durationMs) {
        writesHeldUntilMs = time.elapsedMs() + durationMs;
    }

    void whenConnected(Runnable task) {
        threads.execute(() -> {
            if (isConnected()) {
                task.run();
            } else {
                waiting.add(task);
            }
        });
    }

    /** A transaction that is on its way outlives its process. {@code known} gets false for an unknown outcome too. */
    void commit(List<Write> writes, Consumer<Boolean> known) {
        whenConnected(() -> {
            long sentIn = session;
            time.after(Math.max(time.latencyMs(), writesHeldUntilMs - time.elapsedMs()), () -> {
                boolean happened = ensemble.commit(sentIn, writes);
                boolean lost = time.mishap();
                if (lost || !happened) {
                    time.count(lost ? Reached.WRITE_REPLY_LOST : Reached.WRITE_REJECTED);
                }
                whenConnected(() -> known.accept(happened && !lost));
            });
        });
    }
}
