package io.klamm.console.visit;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Slows the guessing of passwords. An attempt counts as wrong from its start, so that many at once gain nothing. Its
 * monitor guards it.
 */
final class Brake {
    private static final int MAX_KEYS = 10_000;
    private static final long FIRST_WAIT_MS = 1_000;
    private static final long MEMORY_MS = Duration.ofMinutes(15).toMillis();

    /** {@code earlierMs} is what {@code lastMs} was before the last attempt. */
    private record Attempts(int count, long lastMs, long earlierMs) {}

    /** The latest last. */
    private final Map<String, Attempts> byKey = new LinkedHashMap<>();

    private final int free;
    private final long longestWaitMs;

    /** After {@code free} wrong attempts the wait is a second, and doubles with each further one. */
    Brake(int free, Duration longestWait) {
        this.free = free;
        longestWaitMs = longestWait.toMillis();
    }

    /** @throws Refusal if it comes too soon, in which case it does not count */
    synchronized void attempt(String key, long nowMs) {
        Attempts past = byKey.get(key);
        int count = past == null || nowMs - past.lastMs() > MEMORY_MS ? 0 : past.count();
        if (past != null && count >= free) {
            long leftMs = past.lastMs() + Math.min(longestWaitMs, FIRST_WAIT_MS << Math.min(count - free, 16)) - nowMs;
            if (leftMs > 0) {
                throw new Refusal(429, "Too many logins have failed. Try again in " + (leftMs + 999) / 1000 + " s.");
            }
        }
        byKey.remove(key);
        byKey.put(key, new Attempts(count + 1, nowMs, past == null ? nowMs : past.lastMs()));
        if (byKey.size() > MAX_KEYS) {
            byKey.remove(byKey.keySet().iterator().next());
        }
    }

    /**
     * Takes back the attempt of that time, which was right, so that it starts no wait and keeps no wrong one in memory.
     * Wrong ones may have been somebody else's, and stay.
     */
    synchronized void forgive(String key, long attemptMs) {
        byKey.computeIfPresent(key, (same, past) -> {
            long lastMs = past.lastMs() == attemptMs ? past.earlierMs() : past.lastMs();
            return past.count() == 1 ? null : new Attempts(past.count() - 1, lastMs, past.earlierMs());
        });
    }
}
