package io.klamm.config;

import io.klamm.config.key.ReplicaKeys;
import io.klamm.config.key.Values;

/** Serving partitions. */
public record ReplicaConfig(
        int fetchMaxBytes,
        int maxIncrementalFetchSessionCacheSlots,
        long highWatermarkCheckpointIntervalMs,
        long lagTimeMaxMs,

        Following following) {
    /** How a follower fetches. */
    public record Following(
            int fetchers,
            int backoffMs,
            int partitionMaxBytes,
            int minBytes,
            int responseMaxBytes,
            int waitMaxMs,
            int receiveBufferBytes,
            int socketTimeoutMs) {}

    static ReplicaConfig from(Values values) {
        return new ReplicaConfig(
                values.get(ReplicaKeys.FETCH_MAX_BYTES),
                values.get(ReplicaKeys.MAX_INCREMENTAL_FETCH_SESSION_CACHE_SLOTS),
                values.get(ReplicaKeys.REPLICA_HIGH_WATERMARK_CHECKPOINT_INTERVAL_MS),
                values.get(ReplicaKeys.REPLICA_LAG_TIME_MAX_MS),
                new Following(
                        Math.max(1, values.get(ReplicaKeys.NUM_REPLICA_FETCHERS)),
                        values.get(ReplicaKeys.REPLICA_FETCH_BACKOFF_MS),
                        values.get(ReplicaKeys.REPLICA_FETCH_MAX_BYTES),
                        values.get(ReplicaKeys.REPLICA_FETCH_MIN_BYTES),
                        values.get(ReplicaKeys.REPLICA_FETCH_RESPONSE_MAX_BYTES),
                        values.get(ReplicaKeys.REPLICA_FETCH_WAIT_MAX_MS),
                        values.get(ReplicaKeys.REPLICA_SOCKET_RECEIVE_BUFFER_BYTES),
                        values.get(ReplicaKeys.REPLICA_SOCKET_TIMEOUT_MS)));
    }
}
