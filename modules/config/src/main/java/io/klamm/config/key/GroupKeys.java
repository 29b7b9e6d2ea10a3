package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;

/** Consumer groups and their offsets. */
public final class GroupKeys {
    private static final String UNIFORM_CLASS = "org.apache.kafka.coordinator.group.assignor.UniformAssignor";
    private static final String RANGE_CLASS = "org.apache.kafka.coordinator.group.assignor.RangeAssignor";

    public static final ConfigKey<List<String>> GROUP_CONSUMER_ASSIGNORS = ConfigKey.named(
                    "group.consumer.assignors", Types.listOf("uniform", "range", UNIFORM_CLASS, RANGE_CLASS))
            .defaultsTo(List.of(UNIFORM_CLASS, RANGE_CLASS))
            .describedAs("Assignors that KIP-848 members may choose from; the first serves those that choose none.");

    public static final ConfigKey<Integer> GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS = ConfigKey.named(
                    "group.consumer.heartbeat.interval.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(5000)
            .atLeast(1)
            .describedAs("How often KIP-848 members are told to report.");

    public static final ConfigKey<Integer> GROUP_CONSUMER_MAX_HEARTBEAT_INTERVAL_MS = ConfigKey.named(
                    "group.consumer.max.heartbeat.interval.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(15_000)
            .atLeast(1)
            .describedAs("Ceiling for the KIP-848 heartbeat interval.");

    public static final ConfigKey<Integer> GROUP_CONSUMER_MAX_SESSION_TIMEOUT_MS = ConfigKey.named(
                    "group.consumer.max.session.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(60_000)
            .atLeast(1)
            .describedAs("Ceiling for the KIP-848 session time-out.");

    public static final ConfigKey<Integer> GROUP_CONSUMER_MAX_SIZE = ConfigKey.named(
                    "group.consumer.max.size", Types.int32(Unit.NONE))
            .defaultsTo(Integer.MAX_VALUE)
            .atLeast(1)
            .describedAs("A KIP-848 member beyond this count gets GROUP_MAX_SIZE_REACHED.");

    public static final ConfigKey<String> GROUP_CONSUMER_MIGRATION_POLICY = ConfigKey.named(
                    "group.consumer.migration.policy", Types.oneOf("disabled", "downgrade", "upgrade", "bidirectional"))
            .defaultsTo("bidirectional")
            .describedAs("In which directions a live group may change between the classic and KIP-848 protocols.");

    public static final ConfigKey<Integer> GROUP_CONSUMER_MIN_HEARTBEAT_INTERVAL_MS = ConfigKey.named(
                    "group.consumer.min.heartbeat.interval.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(5000)
            .atLeast(1)
            .describedAs("Floor for the KIP-848 heartbeat interval.");

    public static final ConfigKey<Integer> GROUP_CONSUMER_MIN_SESSION_TIMEOUT_MS = ConfigKey.named(
                    "group.consumer.min.session.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(45_000)
            .atLeast(1)
            .describedAs("Floor for the KIP-848 session time-out.");

    public static final ConfigKey<Integer> GROUP_CONSUMER_SESSION_TIMEOUT_MS = ConfigKey.named(
                    "group.consumer.session.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(45_000)
            .atLeast(1)
            .describedAs("A KIP-848 member that is silent this long loses its partitions.");

    public static final ConfigKey<List<String>> GROUP_COORDINATOR_REBALANCE_PROTOCOLS = ConfigKey.named(
                    "group.coordinator.rebalance.protocols", Types.listOf("classic", "consumer", "share", "streams"))
            .defaultsTo(List.of("classic", "consumer"))
            .describedAs("Group protocols that are served; share and streams are not, and naming them gets a warning.");

    public static final ConfigKey<Integer> GROUP_INITIAL_REBALANCE_DELAY_MS = ConfigKey.named(
                    "group.initial.rebalance.delay.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(3000)
            .describedAs("An empty group holds its first assignment this long so that more members can arrive.");

    public static final ConfigKey<Integer> GROUP_MAX_SESSION_TIMEOUT_MS = ConfigKey.named(
                    "group.max.session.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(1_800_000)
            .describedAs("A join that asks for a longer session gets INVALID_SESSION_TIMEOUT.");

    public static final ConfigKey<Integer> GROUP_MAX_SIZE = ConfigKey.named("group.max.size", Types.int32(Unit.NONE))
            .defaultsTo(Integer.MAX_VALUE)
            .atLeast(1)
            .describedAs("A classic member beyond this count gets GROUP_MAX_SIZE_REACHED.");

    public static final ConfigKey<Integer> GROUP_MIN_SESSION_TIMEOUT_MS = ConfigKey.named(
                    "group.min.session.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(6000)
            .describedAs("A join that asks for a shorter session gets INVALID_SESSION_TIMEOUT.");

    public static final ConfigKey<Integer> OFFSET_METADATA_MAX_BYTES = ConfigKey.named(
                    "offset.metadata.max.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(4096)
            .describedAs("A commit with a longer note gets OFFSET_METADATA_TOO_LARGE.");

    public static final ConfigKey<Short> OFFSETS_COMMIT_REQUIRED_ACKS = ConfigKey.named(
                    "offsets.commit.required.acks", Types.int16(Unit.NONE))
            .defaultsTo((short) -1)
            .describedAs("With 0 or 1, an offset commit is answered before other replicas have it.");

    public static final ConfigKey<Integer> OFFSETS_COMMIT_TIMEOUT_MS = ConfigKey.named(
                    "offsets.commit.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(5000)
            .atLeast(1)
            .describedAs("A commit that is not replicated in this time fails.");

    public static final ConfigKey<Integer> OFFSETS_LOAD_BUFFER_SIZE = ConfigKey.named(
                    "offsets.load.buffer.size", Types.int32(Unit.BYTES))
            .defaultsTo(5_242_880)
            .atLeast(1)
            .describedAs("Bytes read at a time when a coordinator rebuilds its groups.");

    public static final ConfigKey<Long> OFFSETS_RETENTION_CHECK_INTERVAL_MS = ConfigKey.named(
                    "offsets.retention.check.interval.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(600_000L)
            .atLeast(1)
            .describedAs("How often expired offsets are swept.");

    public static final ConfigKey<Integer> OFFSETS_RETENTION_MINUTES = ConfigKey.named(
                    "offsets.retention.minutes", Types.int32(Unit.MINUTES))
            .defaultsTo(10_080)
            .atLeast(1)
            .describedAs("Committed offsets are forgotten this long after their group empties.");

    public static final ConfigKey<Integer> OFFSETS_TOPIC_COMPRESSION_CODEC = ConfigKey.named(
                    "offsets.topic.compression.codec", Types.int32(Unit.NONE))
            .defaultsTo(0)
            .between(0, 4)
            .describedAs("Codec of the records in __consumer_offsets.");

    public static final ConfigKey<Integer> OFFSETS_TOPIC_NUM_PARTITIONS = ConfigKey.named(
                    "offsets.topic.num.partitions", Types.int32(Unit.NONE))
            .defaultsTo(50)
            .atLeast(1)
            .describedAs(
                    "Partition count that __consumer_offsets is created with; decides which broker coordinates a group.");

    public static final ConfigKey<Short> OFFSETS_TOPIC_REPLICATION_FACTOR = ConfigKey.named(
                    "offsets.topic.replication.factor", Types.int16(Unit.NONE))
            .defaultsTo((short) 3)
            .atLeast(1)
            .describedAs("Replica count that __consumer_offsets is created with.");

    public static final ConfigKey<Integer> OFFSETS_TOPIC_SEGMENT_BYTES = ConfigKey.named(
                    "offsets.topic.segment.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(104_857_600)
            .atLeast(1)
            .describedAs("Segment size that __consumer_offsets is created with.");

    private GroupKeys() {}
}
