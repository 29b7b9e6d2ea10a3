package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;

/** How rates are measured for quotas. */
public final class QuotaKeys {
    public static final ConfigKey<Integer> ALTER_LOG_DIRS_REPLICATION_QUOTA_WINDOW_NUM = ConfigKey.named(
                    "alter.log.dirs.replication.quota.window.num", Types.int32(Unit.NONE))
            .defaultsTo(11)
            .atLeast(1)
            .describedAs("How many windows the rate of disk-to-disk moves is averaged over.");

    public static final ConfigKey<Integer> ALTER_LOG_DIRS_REPLICATION_QUOTA_WINDOW_SIZE_SECONDS = ConfigKey.named(
                    "alter.log.dirs.replication.quota.window.size.seconds", Types.int32(Unit.SECONDS))
            .defaultsTo(1)
            .atLeast(1)
            .describedAs("Length of one such window for disk-to-disk moves.");

    public static final ConfigKey<Integer> CONTROLLER_QUOTA_WINDOW_NUM = ConfigKey.named(
                    "controller.quota.window.num", Types.int32(Unit.NONE))
            .defaultsTo(11)
            .atLeast(1)
            .describedAs("How many windows the rate of partition changes is averaged over.");

    public static final ConfigKey<Integer> CONTROLLER_QUOTA_WINDOW_SIZE_SECONDS = ConfigKey.named(
                    "controller.quota.window.size.seconds", Types.int32(Unit.SECONDS))
            .defaultsTo(1)
            .atLeast(1)
            .describedAs("Length of one window of that rate.");

    public static final ConfigKey<Long> QUOTA_CONSUMER_DEFAULT = ConfigKey.named(
                    "quota.consumer.default", Types.int64(Unit.BYTES))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(1)
            .succeededBy("consumer_byte_rate on the default client")
            .describedAs("Fetch bytes a second for a client id that no stored quota covers.");

    public static final ConfigKey<Long> QUOTA_PRODUCER_DEFAULT = ConfigKey.named(
                    "quota.producer.default", Types.int64(Unit.BYTES))
            .defaultsTo(Long.MAX_VALUE)
            .atLeast(1)
            .succeededBy("producer_byte_rate on the default client")
            .describedAs("Produce bytes a second for a client id that no stored quota covers.");

    public static final ConfigKey<Integer> QUOTA_WINDOW_NUM = ConfigKey.named(
                    "quota.window.num", Types.int32(Unit.NONE))
            .defaultsTo(11)
            .atLeast(1)
            .describedAs("How many windows a client's rate is averaged over; more allows longer bursts.");

    public static final ConfigKey<Integer> QUOTA_WINDOW_SIZE_SECONDS = ConfigKey.named(
                    "quota.window.size.seconds", Types.int32(Unit.SECONDS))
            .defaultsTo(1)
            .atLeast(1)
            .describedAs("Length of one window of a client's rate.");

    public static final ConfigKey<Integer> REPLICATION_QUOTA_WINDOW_NUM = ConfigKey.named(
                    "replication.quota.window.num", Types.int32(Unit.NONE))
            .defaultsTo(11)
            .atLeast(1)
            .describedAs("How many windows throttled replication is averaged over.");

    public static final ConfigKey<Integer> REPLICATION_QUOTA_WINDOW_SIZE_SECONDS = ConfigKey.named(
                    "replication.quota.window.size.seconds", Types.int32(Unit.SECONDS))
            .defaultsTo(1)
            .atLeast(1)
            .describedAs("Length of one window of throttled replication.");

    private QuotaKeys() {}
}
