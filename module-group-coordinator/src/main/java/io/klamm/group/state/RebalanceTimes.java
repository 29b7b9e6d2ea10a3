package io.klamm.group.state;

import io.klamm.core.tags.Rebalances;
import io.klamm.group.records.RebalanceCause;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** When a group's latest rebalances began. Only the last is stored, so a new coordinator starts with that one. */
final class RebalanceTimes {
    private static final long[] NONE = {};

    /** The latest first. */
    private long[] timesMs = NONE;

    private @Nullable RebalanceCause last;

    /** Call it after each change of the group. */
    void note(@Nullable RebalanceCause cause) {
        if (cause != null && !cause.equals(last)) {
            long[] next = new long[Math.min(timesMs.length + 1, Rebalances.REMEMBERED)];
            next[0] = cause.timeMs();
            System.arraycopy(timesMs, 0, next, 1, next.length - 1);
            timesMs = next;
            last = cause;
        }
    }

    Rebalances asOf(long wallMs) {
        return new Rebalances(
                last == null ? "" : last.text(),
                Arrays.stream(timesMs)
                        .mapToObj(timeMs -> Math.max(0, wallMs - timeMs))
                        .toList());
    }
}
