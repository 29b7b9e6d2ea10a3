package io.klamm.config;

import io.klamm.config.key.ThrottleKeys;
import io.klamm.config.key.TopicKeys;
import java.util.Set;

/** The keys that throttle a reassignment, for those who set and remove them. */
public final class ThrottleNames {
    public static final String LEADER_REPLICAS = TopicKeys.LEADER_REPLICATION_THROTTLED_REPLICAS.name();
    public static final String FOLLOWER_REPLICAS = TopicKeys.FOLLOWER_REPLICATION_THROTTLED_REPLICAS.name();
    public static final String ENDS_WITH_MOVE = TopicKeys.KLAMM_THROTTLE_ENDS_WITH_MOVE.name();
    public static final Set<String> OF_TOPIC = Set.of(LEADER_REPLICAS, FOLLOWER_REPLICAS, ENDS_WITH_MOVE);

    /** A broker's rates for copying between brokers. */
    public static final Set<String> RATES = Set.of(
            ThrottleKeys.LEADER_REPLICATION_THROTTLED_RATE.name(),
            ThrottleKeys.FOLLOWER_REPLICATION_THROTTLED_RATE.name());

    public static final String LOG_DIR_RATE = ThrottleKeys.REPLICA_ALTER_LOG_DIRS_IO_MAX_BYTES_PER_SECOND.name();

    private ThrottleNames() {}
}
