package io.klamm.replica.fetch;

import io.klamm.core.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The fetch sessions that are kept between requests. Its monitor guards it; a fetch without one never takes that. */
final class FetchSessions {
    /** A session that was not used for this long gives way to a new one. A consumer's gives way to a follower's at once. */
    static final long STALE_MS = 120_000;

    private static final int NEW_SESSION_EPOCH = 0;
    private static final int NO_SESSION_EPOCH = -1;
    private static final int MAX_TOPIC_NAME_CHARS = 249;

    /** A cursor takes less than a quarter of this. */
    private static final int HEAP_BYTES_PER_PARTITION = 2048;

    /** @param session null if the request is refused; otherwise it must be given back with {@link #release} */
    record Claim(@Nullable FetchSession session, Errors error) {
        static Claim refused(Errors error) {
            return new Claim(null, error);
        }
    }

    private static final class Slot {
        final FetchSession session;
        int nextEpoch = 1;
        int partitions;
        long usedAtMs;
        boolean busy = true;

        Slot(FetchSession session) {
            this.session = session;
        }
    }

    private final int maxSessions;
    private final long maxPartitions;
    private final Clock clock;

    /** Least recently used first. */
    private final Map<Integer, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

    private long partitions;
    private long evictions;

    /** Of all fetches, with a session or without. */
    final FetchMetrics.Waits waits = new FetchMetrics.Waits();

    FetchSessions(int maxSessions, long maxPartitions, Clock clock) {
        this.maxSessions = maxSessions;
        this.maxPartitions = maxPartitions;
        this.clock = clock;
    }

    static long partitionsThatFit() {
        return Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PARTITION;
    }

    static boolean isIncremental(FetchRequestData request) {
        return request.sessionEpoch() != NEW_SESSION_EPOCH && request.sessionEpoch() != NO_SESSION_EPOCH;
    }

    Claim claim(FetchRequestData request, Reader reader) {
        if (isIncremental(request)) {
            return resume(request, reader);
        }
        if (request.sessionId() != FetchSession.NO_ID) {
            endOwn(request.sessionId(), reader);
        }
        FetchSession session = new FetchSession(reader);
        session.update(request);
        if (request.sessionEpoch() == NEW_SESSION_EPOCH && session.size() > 0 && hasKeepableNames(request)) {
            tryKeep(session);
        }
        return new Claim(session, Errors.NONE);
    }

    /** The empty reply to a client that is over its quota. Its session moves on, and what is due stays due. */
    FetchResponseData passOver(FetchRequestData request, Reader reader) {
        if (!isIncremental(request)) {
            end(request.sessionId());
            return new FetchResponseData();
        }
        Claim claim = resume(request, reader);
        FetchSession session = claim.session();
        if (session == null) {
            return new FetchResponseData().setErrorCode(claim.error().code());
        }
        release(session);
        return new FetchResponseData().setSessionId(session.id);
    }

    synchronized int count() {
        return slots.size();
    }

    synchronized long partitionCount() {
        return partitions;
    }

    synchronized long evictions() {
        return evictions;
    }

    /** The request is answered. */
    void release(FetchSession session) {
        if (session.id == FetchSession.NO_ID || !putBack(session)) {
            session.close();
        }
    }

    private synchronized boolean putBack(FetchSession session) {
        Slot slot = slots.get(session.id);
        if (slot == null || slot.session != session) {
            return false;
        }
        slot.busy = false;
        slot.usedAtMs = clock.elapsedMs();
        return true;
    }

    private synchronized Claim resume(FetchRequestData request, Reader reader) {
        Slot slot = slots.get(request.sessionId());
        if (slot == null
                || slot.session.ofFollower != reader.isFollower()
                || !slot.session.owner.equals(reader.principal())) {
            return Claim.refused(Errors.FETCH_SESSION_ID_NOT_FOUND);
        }
        if (slot.busy || slot.nextEpoch != request.sessionEpoch()) {
            return Claim.refused(Errors.INVALID_FETCH_SESSION_EPOCH);
        }
        FetchSession session = slot.session;
        if (session.byTopicId != FetchSession.namesTopicsById(reader.version())) {
            return Claim.refused(Errors.FETCH_SESSION_TOPIC_ID_ERROR);
        }
        session.update(request);
        count(slot);
        if (partitions > maxPartitions || !hasKeepableNames(request)) {
            end(session.id);
            return Claim.refused(Errors.FETCH_SESSION_ID_NOT_FOUND);
        }
        slot.busy = true;
        slot.usedAtMs = clock.elapsedMs();
        slot.nextEpoch = slot.nextEpoch == Integer.MAX_VALUE ? 1 : slot.nextEpoch + 1;
        return new Claim(session, Errors.NONE);
    }

    private synchronized void tryKeep(FetchSession session) {
        long nowMs = clock.elapsedMs();
        while (slots.size() >= maxSessions || partitions + session.size() > maxPartitions) {
            Slot oldest = slots.isEmpty() ? null : slots.values().iterator().next();
            if (oldest != null && nowMs - oldest.usedAtMs < STALE_MS) {
                oldest = session.ofFollower
                        ? slots.values().stream()
                                .filter(slot -> !slot.session.ofFollower)
                                .findFirst()
                                .orElse(null)
                        : null;
            }
            if (oldest == null) {
                return;
            }
            evictions++;
            end(oldest.session.id);
        }
        do {
            session.id = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
        } while (slots.containsKey(session.id));
        Slot slot = new Slot(session);
        slot.usedAtMs = nowMs;
        slots.put(session.id, slot);
        count(slot);
    }

    private void count(Slot slot) {
        partitions += slot.session.size() - slot.partitions;
        slot.partitions = slot.session.size();
    }

    private synchronized void endOwn(int id, Reader reader) {
        Slot slot = slots.get(id);
        if (slot != null && slot.session.owner.equals(reader.principal())) {
            end(id);
        }
    }

    /** A session that a request still holds is closed when that releases it. */
    private synchronized void end(int id) {
        Slot slot = slots.remove(id);
        if (slot != null) {
            partitions -= slot.partitions;
            if (!slot.busy) {
                slot.session.close();
            }
        }
    }

    private static boolean hasKeepableNames(FetchRequestData request) {
        for (FetchTopic topic : request.topics()) {
            if (topic.topic().length() > MAX_TOPIC_NAME_CHARS) {
                return false;
            }
        }
        return true;
    }
}
