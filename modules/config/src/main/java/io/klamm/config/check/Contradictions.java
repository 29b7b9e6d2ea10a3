package io.klamm.config.check;

import io.klamm.config.key.CleanerKeys;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.GroupKeys;
import io.klamm.config.key.LogKeys;
import io.klamm.config.key.MetadataKeys;
import io.klamm.config.key.NetworkKeys;
import io.klamm.config.key.ReplicaKeys;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Settings;
import java.nio.file.Path;
import java.util.List;

/** Finds values that are each good alone, and that Kafka too refuses together. */
public final class Contradictions {
    private static final long MIN_DEDUPE_BYTES_PER_THREAD = 1 << 20;

    private final Settings settings;
    private final Rules rules;

    private Contradictions(Settings settings, Findings findings) {
        this.settings = settings;
        rules = new Rules(settings, findings);
    }

    public static void run(Settings settings, Findings findings) {
        new Contradictions(settings, findings).run();
    }

    private void run() {
        rules.check(this::brokerId);
        rules.check(this::requestBudget);
        rules.check(this::connectionsPerAddress);
        rules.check(this::dedupeBuffer);
        rules.check(this::logDirs);
        rules.check(this::consumerHeartbeat);
        VoterChecks.run(settings, rules);
        atMost(ReplicaKeys.REPLICA_FETCH_WAIT_MAX_MS, ReplicaKeys.REPLICA_LAG_TIME_MAX_MS);
        atMost(ReplicaKeys.REPLICA_FETCH_WAIT_MAX_MS, ReplicaKeys.REPLICA_SOCKET_TIMEOUT_MS);
        atMost(GroupKeys.OFFSETS_COMMIT_REQUIRED_ACKS, GroupKeys.OFFSETS_TOPIC_REPLICATION_FACTOR);
        atMost(CleanerKeys.LOG_CLEANER_MIN_COMPACTION_LAG_MS, CleanerKeys.LOG_CLEANER_MAX_COMPACTION_LAG_MS);
        atMost(GroupKeys.GROUP_CONSUMER_MIN_HEARTBEAT_INTERVAL_MS, GroupKeys.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS);
        atMost(GroupKeys.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS, GroupKeys.GROUP_CONSUMER_MAX_HEARTBEAT_INTERVAL_MS);
        atMost(GroupKeys.GROUP_CONSUMER_MIN_SESSION_TIMEOUT_MS, GroupKeys.GROUP_CONSUMER_SESSION_TIMEOUT_MS);
        atMost(GroupKeys.GROUP_CONSUMER_SESSION_TIMEOUT_MS, GroupKeys.GROUP_CONSUMER_MAX_SESSION_TIMEOUT_MS);
    }

    private void brokerId() {
        int id = settings.get(MetadataKeys.BROKER_ID);
        boolean generates = settings.get(MetadataKeys.BROKER_ID_GENERATION_ENABLE);
        if (settings.isSet(MetadataKeys.NODE_ID)
                && id >= 0
                && settings.get(MetadataKeys.NODE_ID) >= 0
                && settings.get(MetadataKeys.NODE_ID) != id) {
            rules.error(
                    rules.mention(MetadataKeys.NODE_ID) + " and " + rules.mention(MetadataKeys.BROKER_ID)
                            + "; they must be equal",
                    MetadataKeys.NODE_ID);
        } else if (!generates && id < 0) {
            rules.error(
                    "broker.id must be set to 0 or more, since broker.id.generation.enable is false",
                    MetadataKeys.BROKER_ID,
                    MetadataKeys.BROKER_ID_GENERATION_ENABLE);
        } else if (generates && !settings.isSet(MetadataKeys.CONTROLLER_QUORUM_VOTERS)) {
            atMost(MetadataKeys.BROKER_ID, MetadataKeys.RESERVED_BROKER_MAX_ID);
        }
    }

    private void requestBudget() {
        if (settings.get(NetworkKeys.QUEUED_MAX_REQUEST_BYTES) > 0) {
            atMost(NetworkKeys.SOCKET_REQUEST_MAX_BYTES, NetworkKeys.QUEUED_MAX_REQUEST_BYTES);
        }
    }

    private void connectionsPerAddress() {
        if (settings.get(NetworkKeys.MAX_CONNECTIONS_PER_IP) == 0
                && settings.get(NetworkKeys.MAX_CONNECTIONS_PER_IP_OVERRIDES).isEmpty()) {
            rules.error(
                    "max.connections.per.ip is 0, which admits nobody unless max.connections.per.ip.overrides is set",
                    NetworkKeys.MAX_CONNECTIONS_PER_IP);
        }
    }

    private void consumerHeartbeat() {
        ConfigKey<Integer> interval = GroupKeys.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS;
        ConfigKey<Integer> timeout = GroupKeys.GROUP_CONSUMER_SESSION_TIMEOUT_MS;
        if (settings.get(interval) >= settings.get(timeout)) {
            rules.error(
                    rules.mention(interval) + " and " + rules.mention(timeout) + "; the first must be below the second",
                    interval,
                    timeout);
        }
    }

    private void logDirs() {
        List<String> dirs = settings.get(LogKeys.LOG_DIRS);
        if (dirs.stream().map(dir -> Path.of(dir).normalize()).distinct().count() < dirs.size()) {
            rules.error(rules.mention(LogKeys.LOG_DIRS) + "; it names one folder twice", LogKeys.LOG_DIRS);
        }
    }

    private void dedupeBuffer() {
        int threads = Math.max(1, settings.get(CleanerKeys.LOG_CLEANER_THREADS));
        if (settings.get(CleanerKeys.LOG_CLEANER_DEDUPE_BUFFER_SIZE) / threads < MIN_DEDUPE_BYTES_PER_THREAD) {
            rules.error(
                    rules.mention(CleanerKeys.LOG_CLEANER_DEDUPE_BUFFER_SIZE) + " and "
                            + rules.mention(CleanerKeys.LOG_CLEANER_THREADS) + "; each thread needs at least "
                            + MIN_DEDUPE_BYTES_PER_THREAD + " bytes",
                    CleanerKeys.LOG_CLEANER_DEDUPE_BUFFER_SIZE,
                    CleanerKeys.LOG_CLEANER_THREADS);
        }
    }

    private void atMost(ConfigKey<? extends Number> lower, ConfigKey<? extends Number> upper) {
        rules.check(() -> {
            if (settings.get(lower).longValue() > settings.get(upper).longValue()) {
                rules.error(
                        rules.mention(lower) + " and " + rules.mention(upper)
                                + "; the first must not be above the second",
                        lower,
                        upper);
            }
        });
    }
}
