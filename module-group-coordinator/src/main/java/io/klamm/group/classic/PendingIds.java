package io.klamm.group.classic;

import io.klamm.group.state.Membership;
import io.klamm.group.state.MemoryBudget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Member ids that were handed out with {@code MEMBER_ID_REQUIRED} and not used yet. The shard's thread owns it. */
final class PendingIds {
    static final int MAX_IDS = 10_000;

    private static final int OVERHEAD_BYTES = 120;

    private final Map<String, Long> endMsById = new LinkedHashMap<>();
    private long sizeBytes;

    /** When it is full the oldest id goes: a client that means to join is back within a round trip. */
    void add(String memberId, long endMs) {
        if (endMsById.size() >= MAX_IDS) {
            remove(endMsById.keySet().iterator().next());
        }
        endMsById.put(memberId, endMs);
        sizeBytes += sizeBytes(memberId);
    }

    boolean contains(String memberId) {
        return endMsById.containsKey(memberId);
    }

    boolean remove(String memberId) {
        boolean known = endMsById.remove(memberId) != null;
        sizeBytes -= known ? sizeBytes(memberId) : 0;
        return known;
    }

    /** Returns when the next of those that are left ends. */
    long expire(long nowMs) {
        long nextEndMs = Membership.NEVER;
        for (Map.Entry<String, Long> pending : List.copyOf(endMsById.entrySet())) {
            if (pending.getValue() <= nowMs) {
                remove(pending.getKey());
            } else {
                nextEndMs = Math.min(nextEndMs, pending.getValue());
            }
        }
        return nextEndMs;
    }

    boolean isEmpty() {
        return endMsById.isEmpty();
    }

    long sizeBytes() {
        return sizeBytes;
    }

    static long sizeBytes(String memberId) {
        return OVERHEAD_BYTES + MemoryBudget.sizeOf(memberId);
    }
}
