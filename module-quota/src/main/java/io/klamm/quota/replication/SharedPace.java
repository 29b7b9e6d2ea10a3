package io.klamm.quota.replication;

import io.klamm.core.quota.Pace;
import io.klamm.core.time.Clock;
import io.klamm.quota.rate.Bucket;
import io.klamm.quota.rate.Limit;
import org.jspecify.annotations.Nullable;

/** A rate of copying. Its monitor guards it. */
final class SharedPace implements Pace {
    private final Clock clock;
    private Limit limit;
    private long spentBytes;

    /** Made at the first use, so that a rate which was set long before has saved up nothing. */
    private @Nullable Bucket bucket;

    SharedPace(Limit limit, Clock clock) {
        this.limit = limit;
        this.clock = clock;
    }

    synchronized void change(Limit next) {
        limit = next;
    }

    @Override
    public boolean limits() {
        return true;
    }

    /** It asks for one more byte, so that a rate of 0 lets nothing pass. */
    @Override
    public synchronized long waitMs(long pendingBytes) {
        return current().waitMs(pendingBytes + 1.0);
    }

    @Override
    public synchronized void spend(long bytes, boolean inSync) {
        spentBytes += bytes;
        if (inSync) {
            current().spendWithinWindows((double) bytes);
        } else {
            current().spend((double) bytes);
        }
    }

    synchronized long spentBytes() {
        return spentBytes;
    }

    private Bucket current() {
        long nowMs = clock.elapsedMs();
        bucket = bucket == null ? new Bucket(limit, nowMs) : bucket.advance(limit, nowMs);
        return bucket;
    }
}
