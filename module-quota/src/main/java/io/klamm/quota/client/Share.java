package io.klamm.quota.client;

import io.klamm.quota.rate.Bucket;
import io.klamm.quota.rate.Buckets;
import io.klamm.quota.rate.Limit;
import java.util.function.ToLongFunction;

/** The bucket that a client draws on for one kind of quota, perhaps with others. It is immutable. */
record Share(Buckets table, long key, Limit limit, Usage usage) {
    long use(long nowMs, ToLongFunction<Bucket> action) {
        return table.use(key, limit, nowMs, action);
    }

    /** Like {@link #spend}, for a request, which then shows in the metrics. */
    long charge(double amount, long nowMs) {
        long waitMs = spend(amount, nowMs);
        usage.add(this, amount, Math.min(waitMs, ConnectionAccount.LONGEST_MUTE_MS), nowMs);
        return waitMs;
    }

    /** Returns how long the debt takes to repay. */
    long spend(double amount, long nowMs) {
        return use(nowMs, bucket -> bucket.spend(amount).waitMs(0));
    }
}
