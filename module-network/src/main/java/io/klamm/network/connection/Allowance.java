package io.klamm.network.connection;

import java.util.LinkedHashSet;
import java.util.Set;

/** An amount that all connections share. One that finds it spent waits until some is given back. Its monitor guards it. */
final class Allowance {
    private final long limit;
    private final Set<Runnable> waiting = new LinkedHashSet<>();
    private volatile long taken;

    Allowance(long limit) {
        this.limit = limit;
    }

    long taken() {
        return taken;
    }

    boolean isSpent() {
        return taken >= limit;
    }

    /** Whether more may be taken. If not, {@code onRoom}, which only hands work over, says when to ask again. */
    boolean hasRoom(Runnable onRoom) {
        if (!isSpent()) {
            return true;
        }
        synchronized (this) {
            if (isSpent()) {
                waiting.add(onRoom);
            }
            return !isSpent();
        }
    }

    synchronized void take(long amount) {
        taken += amount;
    }

    synchronized void giveBack(long amount) {
        taken -= amount;
        if (!isSpent()) {
            // All of them, since most will finish on their loop and take nothing.
            waiting.forEach(Runnable::run);
            waiting.clear();
        }
    }
}
