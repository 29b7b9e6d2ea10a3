package io.klamm.quota.client;

import io.klamm.quota.rate.Bucket;
import io.klamm.quota.rate.Buckets;
import io.klamm.quota.rate.Limit;
import java.util.function.ToLongFunction;

/** The bucket that a client draws on for one kind of quota, perhaps with others. It is immutable. */
record Share(Buckets table, long key, Limit limit) {
    long use(long nowMs, ToLongFunction<Bucket> action) {
        return table.use(key, limit, nowMs, action);
    }

    /** Returns how long the debt takes to repay. */
    long spend(double amount, long nowMs) {
        return use(nowMs, bucket -> bucket.spend(amount).waitMs(0));
    }
}
