package io.klamm.network.connection;

import java.util.LinkedHashSet;
import java.util.Set;

/** Counts the requests that wait, with their frames, for a thread off the event loops. Its monitor guards it. */
final class RequestQueue {
    private final int limit;
    private final Set<Runnable> waiting = new LinkedHashSet<>();
    private volatile int queued;

    RequestQueue(int limit) {
        this.limit = limit;
    }

    /** Whether another such request may start. If not, {@code onRoom}, which only hands work over, says when to ask. */
    boolean hasRoom(Runnable onRoom) {
        if (queued < limit) {
            return true;
        }
        synchronized (this) {
            if (queued >= limit) {
                waiting.add(onRoom);
            }
            return queued < limit;
        }
    }

    synchronized void enter() {
        queued++;
    }

    synchronized void leave() {
        if (--queued < limit) {
            // All of them, since most will finish on their loop and never enter.
            waiting.forEach(Runnable::run);
            waiting.clear();
        }
    }
}
