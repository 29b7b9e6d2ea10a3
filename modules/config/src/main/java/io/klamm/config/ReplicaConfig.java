package io.klamm.config;

import io.klamm.config.key.ReplicaKeys;
import io.klamm.config.key.Values;

/** Serving partitions. */
public record ReplicaConfig(
        int fetchMaxBytes, int maxIncrementalFetchSessionCacheSlots, long highWatermarkCheckpointIntervalMs) {

    static ReplicaConfig from(Values values) {
        return new ReplicaConfig(
                values.get(ReplicaKeys.FETCH_MAX_BYTES),
                values.get(ReplicaKeys.MAX_INCREMENTAL_FETCH_SESSION_CACHE_SLOTS),
                values.get(ReplicaKeys.REPLICA_HIGH_WATERMARK_CHECKPOINT_INTERVAL_MS));
    }
}
