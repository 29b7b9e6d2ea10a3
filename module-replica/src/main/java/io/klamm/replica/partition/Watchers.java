package io.klamm.replica.partition;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Those who wait for the next change of one kind to a partition. Its monitor guards it. */
public final class Watchers {
    /** Waits for one change. */
    public interface Watcher {
        /** Called once for each {@link #watch}, outside any lock, on the thread that made the change. */
        void changed();
    }

    private volatile long version;
    private @Nullable Set<Watcher> waiting;

    /** Read it before looking at the log, and pass it to {@link #watch}, so that no change falls between the two. */
    public long version() {
        return version;
    }

    /** False, and nothing is registered, if there has been a change since {@code seenVersion}. */
    public synchronized boolean watch(Watcher watcher, long seenVersion) {
        if (version != seenVersion) {
            return false;
        }
        if (waiting == null) {
            waiting = new LinkedHashSet<>(4);
        }
        waiting.add(watcher);
        return true;
    }

    public synchronized void unwatch(Watcher watcher) {
        if (waiting != null && waiting.remove(watcher) && waiting.isEmpty()) {
            waiting = null;
        }
    }

    void fire() {
        Set<Watcher> woken;
        synchronized (this) {
            version++;
            woken = waiting;
            waiting = null;
        }
        if (woken != null) {
            woken.forEach(Watcher::changed);
        }
    }
}
