package io.klamm.group.records;

import org.jspecify.annotations.Nullable;

/**
 * Why a group last rebalanced.
 *
 * @param timeMs the wall-clock time at which the rebalance began
 * @param memberId null if no member caused it
 * @param text as the log has it, with what clients wrote quoted
 */
public record RebalanceCause(long timeMs, @Nullable String memberId, String text) {}
