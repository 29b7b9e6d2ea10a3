package io.klamm.group.state;

import io.klamm.group.records.RebalanceCause;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.GroupState;
import org.jspecify.annotations.Nullable;

/** Counts one group's rebalances since this coordinator loaded it. The shard's thread owns it, and any may read the count. */
final class RebalanceCount {
    private final AtomicLong count = new AtomicLong();
    private @Nullable RebalanceCause last;
    private boolean underWay;

    /** The rebalance that is in the log has been counted by an earlier coordinator. */
    void loaded(Membership membership) {
        last = membership.lastRebalance();
    }

    /** Call it after each change. Returns whether a rebalance has just been completed. */
    boolean look(Membership membership) {
        RebalanceCause cause = membership.lastRebalance();
        if (cause != null && !cause.equals(last)) {
            last = cause;
            underWay = true;
            count.incrementAndGet();
        }
        boolean completed = underWay && membership.state() == GroupState.STABLE;
        underWay &= !completed;
        return completed;
    }

    long count() {
        return count.get();
    }
}
