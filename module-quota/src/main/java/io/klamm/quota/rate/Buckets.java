package io.klamm.quota.rate;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * A bounded table of buckets. When it is full, those that owe least are forgotten: a flood of new names displaces
 * itself, and neither clears a debt nor makes a newcomer share a bucket. Each shard's monitor guards its buckets.
 */
public final class Buckets {
    static final long IDLE_MS = 600_000;

    private static final int SHARDS = 64;

    private final List<Map<Long, Bucket>> shards =
            Stream.<Map<Long, Bucket>>generate(HashMap::new).limit(SHARDS).toList();
    private final int maxPerShard;

    public Buckets(int maxBuckets) {
        maxPerShard = Math.max(2, maxBuckets / SHARDS);
    }

    /** Runs {@code action} on the bucket of {@code key}, a hash, once that is up to date. */
    public long use(long key, Limit limit, long nowMs, ToLongFunction<Bucket> action) {
        Map<Long, Bucket> shard = shards.get(Math.floorMod(key, SHARDS));
        synchronized (shard) {
            Bucket bucket = shard.get(key);
            if (bucket == null) {
                makeRoom(shard, nowMs);
                bucket = new Bucket(limit, nowMs);
                shard.put(key, bucket);
            }
            return action.applyAsLong(bucket.advance(limit, nowMs));
        }
    }

    /** Half go at a time, so that a flood pays for one sort in many requests. */
    private void makeRoom(Map<Long, Bucket> shard, long nowMs) {
        if (shard.size() >= maxPerShard) {
            shard.entrySet().stream()
                    .sorted(Comparator.comparingDouble(entry -> entry.getValue().worthKeeping(nowMs)))
                    .limit(maxPerShard / 2)
                    .map(Map.Entry::getKey)
                    .toList()
                    .forEach(shard::remove);
        }
    }

    /** Forgets those that are idle and owe nothing. */
    public void expire(long nowMs) {
        for (Map<Long, Bucket> shard : shards) {
            synchronized (shard) {
                shard.values().removeIf(bucket -> bucket.idleMs(nowMs) >= IDLE_MS && bucket.worthKeeping(nowMs) <= 0);
            }
        }
    }
}
