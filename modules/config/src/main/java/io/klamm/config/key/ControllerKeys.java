package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;

/** Topic creation, leadership and shutdown. */
public final class ControllerKeys {
    public static final ConfigKey<Boolean> AUTO_CREATE_TOPICS_ENABLE = ConfigKey.named(
                    "auto.create.topics.enable", Types.flag())
            .defaultsTo(true)
            .describedAs("A Metadata request for a missing topic brings it into being.");

    public static final ConfigKey<Boolean> AUTO_LEADER_REBALANCE_ENABLE = ConfigKey.named(
                    "auto.leader.rebalance.enable", Types.flag())
            .defaultsTo(true)
            .describedAs("Leadership drifts back to each partition's first replica once that one is in sync again.");

    public static final ConfigKey<Boolean> CONTROLLED_SHUTDOWN_ENABLE = ConfigKey.named(
                    "controlled.shutdown.enable", Types.flag())
            .defaultsTo(true)
            .describedAs("A stopping broker hands its leaderships over before it goes.");

    public static final ConfigKey<Integer> CONTROLLED_SHUTDOWN_MAX_RETRIES = ConfigKey.named(
                    "controlled.shutdown.max.retries", Types.int32(Unit.NONE))
            .defaultsTo(3)
            .describedAs("Waits for that hand-over before stopping regardless.");

    public static final ConfigKey<Long> CONTROLLED_SHUTDOWN_RETRY_BACKOFF_MS = ConfigKey.named(
                    "controlled.shutdown.retry.backoff.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(5000L)
            .describedAs("Length of each of those waits.");

    public static final ConfigKey<Integer> CONTROLLER_SOCKET_TIMEOUT_MS = ConfigKey.named(
                    "controller.socket.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(30_000)
            .describedAs("Longest wait for the connection by which a broker notices another's death.");

    public static final ConfigKey<Integer> DEFAULT_REPLICATION_FACTOR = ConfigKey.named(
                    "default.replication.factor", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .describedAs("Replica count of a topic created without one.");

    public static final ConfigKey<Boolean> DELETE_TOPIC_ENABLE = ConfigKey.named("delete.topic.enable", Types.flag())
            .defaultsTo(true)
            .describedAs("When false, DeleteTopics is refused and the topic stays.");

    public static final ConfigKey<Long> LEADER_IMBALANCE_CHECK_INTERVAL_SECONDS = ConfigKey.named(
                    "leader.imbalance.check.interval.seconds", Types.int64(Unit.SECONDS))
            .defaultsTo(300L)
            .atLeast(1)
            .describedAs("How often the controller looks for leaders to move back.");

    public static final ConfigKey<Integer> LEADER_IMBALANCE_PER_BROKER_PERCENTAGE = ConfigKey.named(
                    "leader.imbalance.per.broker.percentage", Types.int32(Unit.NONE))
            .defaultsTo(10)
            .describedAs("Share of a broker's preferred partitions that others may lead before they are moved back.");

    public static final ConfigKey<Integer> NUM_PARTITIONS = ConfigKey.named("num.partitions", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .atLeast(1)
            .describedAs("Partition count of a topic created without one.");

    public static final ConfigKey<Boolean> UNCLEAN_LEADER_ELECTION_ENABLE = ConfigKey.named(
                    "unclean.leader.election.enable", Types.flag())
            .defaultsTo(false)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("With the whole ISR gone, a stale replica may lead, losing acknowledged records.");

    private ControllerKeys() {}
}
