package io.klamm.network.connection;

import io.klamm.network.wire.RequestReader;
import org.jspecify.annotations.Nullable;

/**
 * What a connection's latest requests keep until the last of them has proceeded: their frames, places among the queued
 * requests, and a part of the allowance for decoded ones. The connection's loop owns it.
 */
final class Hold {
    private final Connections shared;
    private final Inbox inbox;
    private @Nullable Exchange holder;
    private int framesWithViews;
    private long heapBytes;

    Hold(Connections shared, Inbox inbox) {
        this.shared = shared;
        this.inbox = inbox;
    }

    /** Call it for each request that is about to start. */
    void note(RequestReader decoded) {
        framesWithViews += decoded.madeViews() ? 1 : 0;
        heapBytes += decoded.heapBytesIfLarge();
    }

    /** Call it once those requests have started. */
    void takeFor(Exchange last) {
        if (last.hasProceeded() || (framesWithViews == 0 && heapBytes == 0)) {
            forget();
            return;
        }
        holder = last;
        if (heapBytes > 0) {
            shared.decoded.take(heapBytes);
        }
        if (framesWithViews > 0) {
            inbox.pin();
            shared.queue.take(framesWithViews);
        }
    }

    void releaseIfDue() {
        if (holder == null || !holder.hasProceeded()) {
            return;
        }
        if (heapBytes > 0) {
            shared.decoded.giveBack(heapBytes);
        }
        if (framesWithViews > 0) {
            inbox.unpin();
            shared.queue.giveBack(framesWithViews);
        }
        forget();
    }

    boolean isTaken() {
        return holder != null;
    }

    boolean pinsInbox() {
        return holder != null && framesWithViews > 0;
    }

    private void forget() {
        holder = null;
        framesWithViews = 0;
        heapBytes = 0;
    }
}
