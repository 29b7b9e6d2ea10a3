package io.klamm.quota.client;

import com.google.common.primitives.Ints;
import io.klamm.core.quota.Meter;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ObjectSerializationCache;
import org.jspecify.annotations.Nullable;

/** One request of a client that has a quota. Its monitor guards what the admin thread counts. */
final class RequestMeter implements Meter {
    /** The first versions whose clients know THROTTLING_QUOTA_EXCEEDED (KIP-599). Others are served, then muted. */
    private static final Map<ApiKeys, Integer> FIRST_STRICT_VERSIONS =
            Map.of(ApiKeys.CREATE_TOPICS, 6, ApiKeys.CREATE_PARTITIONS, 3, ApiKeys.DELETE_TOPICS, 5);

    private final ConnectionAccount account;
    private final Shares shares;
    private final ApiKeys api;
    private final short version;

    /** A request is planned anew after a conflict, and must not pay twice. */
    private @Nullable Set<String> paidTopics;

    private volatile boolean waitsForMutations;
    private boolean fetchRefused;
    private long throttledMs;

    RequestMeter(ConnectionAccount account, Shares shares, ApiKeys api, short version) {
        this.account = account;
        this.shares = shares;
        this.api = api;
        this.version = version;
    }

    @Override
    public boolean isTimed() {
        return shares.threadTime() != null;
    }

    @Override
    public void worked(long nanos) {
        account.unpaidNanos.addAndGet(nanos);
    }

    @Override
    public int fetchBytes() {
        Share share = shares.fetch();
        if (share == null) {
            return Integer.MAX_VALUE;
        }
        long balance = share.use(account.clock.elapsedMs(), bucket -> (long) Math.floor(bucket.balance()));
        fetchRefused = balance < 0 && !account.hasFetchTurn;
        return fetchRefused
                ? 0
                : Ints.saturatedCast(
                        Math.max(1, Math.max(balance, (long) share.limit().initial())));
    }

    @Override
    public synchronized boolean tryMutate(String topic, int partitions) {
        Share share = shares.mutations();
        if (share == null || (paidTopics != null && paidTopics.contains(topic))) {
            return true;
        }
        boolean strict = version >= FIRST_STRICT_VERSIONS.getOrDefault(api, Integer.MAX_VALUE);
        long refusedMs = share.use(account.clock.elapsedMs(), bucket -> {
            long waitMs = strict ? bucket.waitMs(0) : 0;
            bucket.spend(waitMs > 0 ? 0 : partitions);
            return waitMs;
        });
        share.usage().add(share, refusedMs == 0 ? partitions : 0, refusedMs, account.clock.elapsedMs());
        if (refusedMs > 0 || !strict) {
            waitsForMutations = true;
        }
        if (refusedMs == 0) {
            paidTopics = paidTopics == null ? new HashSet<>() : paidTopics;
            paidTopics.add(topic);
        }
        return refusedMs == 0;
    }

    @Override
    public void end(ApiMessage reply) {
        long nowMs = account.clock.elapsedMs();
        Share threadTime = shares.threadTime();
        if (threadTime != null) {
            // As in Kafka, one slow request costs at most a window's wait. The rest is owed by the next.
            account.mute(
                    Math.min(
                            threadTime.charge((double) account.unpaidNanos.getAndSet(0), nowMs),
                            account.ledger.windowMs()),
                    nowMs);
        }
        Share mutations = shares.mutations();
        if (mutations != null && waitsForMutations) {
            account.mute(mutations.charge(0, nowMs), nowMs);
        }
        Share fetch = shares.fetch();
        if (fetch != null && api == ApiKeys.FETCH) {
            long waitMs = fetch.charge(fetchRefused ? 0 : reply.size(new ObjectSerializationCache(), version), nowMs);
            account.hasFetchTurn = fetchRefused || waitMs > 0;
            account.mute(waitMs, nowMs);
        }
        // A client takes an empty reply without a throttle time for a broken session.
        throttledMs = Math.max(account.mutedMs(), fetchRefused ? 1 : 0);
        if (throttledMs > 0) {
            ThrottleTimes.set(reply, version, Ints.saturatedCast(throttledMs));
        }
    }

    @Override
    public long throttledMs() {
        return throttledMs;
    }
}
