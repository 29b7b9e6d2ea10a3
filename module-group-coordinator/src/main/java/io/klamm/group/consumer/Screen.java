package io.klamm.group.consumer;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The topics that a member's expression matches, but that its principal may not describe. It is not stored: a member is
 * told its partitions only in reply to a heartbeat, which brings this up to date first. The shard's thread owns it.
 */
final class Screen {
    /** A change of ACLs takes up to this long to show in an assignment. Fetches obey it at once. */
    private static final long RECHECK_MS = 30_000;

    /** The members of one application hide the same topics, and share one set. */
    private static final Interner<Set<String>> SHARED = Interners.newWeakInterner();

    private Set<String> checked = Set.of();
    private Set<String> hidden = Set.of();
    private long dueMs = Long.MIN_VALUE;

    static Set<String> hiddenAmong(Set<String> matched, Predicate<String> seesTopic) {
        return SHARED.intern(matched.stream().filter(seesTopic.negate()).collect(ImmutableSet.toImmutableSet()));
    }

    boolean isDue(Set<String> matched, long nowMs) {
        return nowMs >= dueMs || !matched.equals(checked);
    }

    void set(Set<String> matched, Set<String> hiddenNow, long nowMs) {
        checked = matched;
        hidden = hiddenNow;
        dueMs = nowMs + RECHECK_MS;
    }

    Set<String> hidden() {
        return hidden;
    }
}
