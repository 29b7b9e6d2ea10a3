package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;

/** Rates that are set on a running broker, never in its file. */
public final class ThrottleKeys {
    public static final ConfigKey<Long> FOLLOWER_REPLICATION_THROTTLED_RATE = ConfigKey.named(
                    "follower.replication.throttled.rate", Types.int64(Unit.BYTES))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Bytes a second that a broker pulls for throttled replicas outside the ISR.");

    public static final ConfigKey<Long> LEADER_REPLICATION_THROTTLED_RATE = ConfigKey.named(
                    "leader.replication.throttled.rate", Types.int64(Unit.BYTES))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Bytes a second that a broker serves for throttled replicas outside the ISR.");

    public static final ConfigKey<Long> REPLICA_ALTER_LOG_DIRS_IO_MAX_BYTES_PER_SECOND = ConfigKey.named(
                    "replica.alter.log.dirs.io.max.bytes.per.second", Types.int64(Unit.BYTES))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Bytes a second copied between a broker's own log dirs.");

    private ThrottleKeys() {}
}
