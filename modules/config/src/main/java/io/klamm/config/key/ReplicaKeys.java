package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;

/** Replication and fetching. */
public final class ReplicaKeys {
    public static final ConfigKey<Integer> DELETE_RECORDS_PURGATORY_PURGE_INTERVAL_REQUESTS = ConfigKey.named(
                    "delete.records.purgatory.purge.interval.requests", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .withoutEffect("a waiting request is dropped the moment that it ends, so there is nothing to sweep")
            .describedAs("Finished DeleteRecords waiters that may pile up before they are swept.");

    public static final ConfigKey<Integer> FETCH_MAX_BYTES = ConfigKey.named("fetch.max.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(57_671_680)
            .atLeast(1024)
            .describedAs("Caps a Fetch reply whatever the client asks for.");

    public static final ConfigKey<Integer> FETCH_PURGATORY_PURGE_INTERVAL_REQUESTS = ConfigKey.named(
                    "fetch.purgatory.purge.interval.requests", Types.int32(Unit.NONE))
            .defaultsTo(1000)
            .withoutEffect("a waiting request is dropped the moment that it ends, so there is nothing to sweep")
            .describedAs("Finished Fetch waiters that may pile up before they are swept.");

    public static final ConfigKey<String> INTER_BROKER_PROTOCOL_VERSION = ConfigKey.named(
                    "inter.broker.protocol.version", Types.text())
            .defaultsTo("3.9-IV0")
            .shaped(Formats.RELEASE)
            .withoutEffect("brokers agree on request versions when they connect")
            .describedAs("Caps the request versions and features that brokers use among themselves during an upgrade.");

    public static final ConfigKey<Integer> MAX_INCREMENTAL_FETCH_SESSION_CACHE_SLOTS = ConfigKey.named(
                    "max.incremental.fetch.session.cache.slots", Types.int32(Unit.NONE))
            .defaultsTo(1000)
            .atLeast(0)
            .describedAs("Fetch sessions kept; clients beyond that must send full fetches.");

    public static final ConfigKey<Integer> MIN_INSYNC_REPLICAS = ConfigKey.named(
                    "min.insync.replicas", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("An acks=all write gets NOT_ENOUGH_REPLICAS while fewer replicas are in sync.");

    public static final ConfigKey<Integer> NUM_REPLICA_ALTER_LOG_DIRS_THREADS = ConfigKey.named(
                    "num.replica.alter.log.dirs.threads", Types.int32(Unit.NONE))
            .describedAs("Disk-to-disk moves that run at once; unset, as many as there are log dirs.");

    public static final ConfigKey<Integer> NUM_REPLICA_FETCHERS = ConfigKey.named(
                    "num.replica.fetchers", Types.int32(Unit.NONE))
            .defaultsTo(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Parallel fetch connections that a follower keeps to each leader.");

    public static final ConfigKey<Integer> PRODUCER_PURGATORY_PURGE_INTERVAL_REQUESTS = ConfigKey.named(
                    "producer.purgatory.purge.interval.requests", Types.int32(Unit.NONE))
            .defaultsTo(1000)
            .withoutEffect("a waiting request is dropped the moment that it ends, so there is nothing to sweep")
            .describedAs("Finished Produce waiters that may pile up before they are swept.");

    public static final ConfigKey<Integer> REPLICA_FETCH_BACKOFF_MS = ConfigKey.named(
                    "replica.fetch.backoff.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(1000)
            .atLeast(0)
            .describedAs("How long a follower leaves a partition alone after a fetch error.");

    public static final ConfigKey<Integer> REPLICA_FETCH_MAX_BYTES = ConfigKey.named(
                    "replica.fetch.max.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(1_048_576)
            .atLeast(0)
            .describedAs("Bytes that a follower asks for from each partition.");

    public static final ConfigKey<Integer> REPLICA_FETCH_MIN_BYTES = ConfigKey.named(
                    "replica.fetch.min.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(1)
            .describedAs("The leader holds a follower's fetch until this much is ready.");

    public static final ConfigKey<Integer> REPLICA_FETCH_RESPONSE_MAX_BYTES = ConfigKey.named(
                    "replica.fetch.response.max.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(10_485_760)
            .atLeast(0)
            .describedAs("Bytes that a follower asks for in a whole fetch.");

    public static final ConfigKey<Integer> REPLICA_FETCH_WAIT_MAX_MS = ConfigKey.named(
                    "replica.fetch.wait.max.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(500)
            .describedAs("Longest that the leader holds a follower's fetch.");

    public static final ConfigKey<Long> REPLICA_HIGH_WATERMARK_CHECKPOINT_INTERVAL_MS = ConfigKey.named(
                    "replica.high.watermark.checkpoint.interval.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(5000L)
            .describedAs("How often high watermarks are saved.");

    public static final ConfigKey<Long> REPLICA_LAG_TIME_MAX_MS = ConfigKey.named(
                    "replica.lag.time.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(30_000L)
            .describedAs("A follower that has not caught up for this long leaves the ISR.");

    public static final ConfigKey<Integer> REPLICA_SOCKET_RECEIVE_BUFFER_BYTES = ConfigKey.named(
                    "replica.socket.receive.buffer.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(65_536)
            .describedAs("SO_RCVBUF of a follower's connections.");

    public static final ConfigKey<Integer> REPLICA_SOCKET_TIMEOUT_MS = ConfigKey.named(
                    "replica.socket.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(30_000)
            .describedAs("A follower drops a connection whose fetch goes unanswered this long.");

    private ReplicaKeys() {}
}
