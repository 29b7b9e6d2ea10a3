package io.klamm.config;

import io.klamm.config.key.QuotaKeys;
import io.klamm.config.key.ThrottleKeys;
import io.klamm.config.key.Values;

/** How rates are measured, and the limits that are a broker's settings. A rate of {@link #NO_LIMIT} is none. */
public record QuotaConfig(
        Windows clients,
        Windows mutations,
        long producerDefault,
        long consumerDefault,
        Copying leader,
        Copying follower,
        Copying betweenDirs) {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    /** The time over which a rate is averaged. */
    public record Windows(int count, int sizeSeconds) {}

    /** A limit on copying replicas. */
    public record Copying(long bytesPerSecond, Windows windows) {}

    static QuotaConfig from(Values values) {
        Windows replication = new Windows(
                values.get(QuotaKeys.REPLICATION_QUOTA_WINDOW_NUM),
                values.get(QuotaKeys.REPLICATION_QUOTA_WINDOW_SIZE_SECONDS));
        return new QuotaConfig(
                new Windows(values.get(QuotaKeys.QUOTA_WINDOW_NUM), values.get(QuotaKeys.QUOTA_WINDOW_SIZE_SECONDS)),
                new Windows(
                        values.get(QuotaKeys.CONTROLLER_QUOTA_WINDOW_NUM),
                        values.get(QuotaKeys.CONTROLLER_QUOTA_WINDOW_SIZE_SECONDS)),
                values.get(QuotaKeys.QUOTA_PRODUCER_DEFAULT),
                values.get(QuotaKeys.QUOTA_CONSUMER_DEFAULT),
                new Copying(values.get(ThrottleKeys.LEADER_REPLICATION_THROTTLED_RATE), replication),
                new Copying(values.get(ThrottleKeys.FOLLOWER_REPLICATION_THROTTLED_RATE), replication),
                new Copying(
                        values.get(ThrottleKeys.REPLICA_ALTER_LOG_DIRS_IO_MAX_BYTES_PER_SECOND),
                        new Windows(
                                values.get(QuotaKeys.ALTER_LOG_DIRS_REPLICATION_QUOTA_WINDOW_NUM),
                                values.get(QuotaKeys.ALTER_LOG_DIRS_REPLICATION_QUOTA_WINDOW_SIZE_SECONDS))));
    }
}
