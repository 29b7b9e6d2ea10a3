package io.klamm.replica.follow;

import io.klamm.core.api.Peers;
import io.klamm.core.quota.Pace;
import io.klamm.core.quota.Throttles;
import io.klamm.replica.partition.Following;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.message.FetchResponseData;

/** Keeps a fetcher's throttled replicas out of its requests while the broker is over its rate. The fetcher's loop owns it. */
final class FollowerThrottle {
    /** How soon a replica that waits notices a new rate, or that it has joined the ISR. */
    private static final long RECHECK_MS = 100;

    private final Throttles throttles;
    private final Peers.Loop loop;
    private final Consumer<Following> resume;
    private final Set<Following> waiting = new LinkedHashSet<>();
    private boolean timerSet;

    FollowerThrottle(Throttles throttles, Peers.Loop loop, Consumer<Following> resume) {
        this.throttles = throttles;
        this.loop = loop;
        this.resume = resume;
    }

    /** Counts what has come for a replica, and says whether that may have put the broker over its rate. */
    boolean count(Following following, FetchResponseData.PartitionData answer) {
        Pace pace = throttles.of(Throttles.Traffic.FOLLOWER);
        if (!pace.limits()
                || answer.records() == null
                || answer.records().sizeInBytes() == 0
                || !following.isThrottled()) {
            return false;
        }
        boolean inSync = following.isInSync();
        pace.spend(answer.records().sizeInBytes(), inSync);
        return !inSync && pace.waitMs(0) > 0;
    }

    /** Whether the replica must wait, in which case it is resumed later. */
    boolean withholds(Following following) {
        Pace pace = throttles.of(Throttles.Traffic.FOLLOWER);
        long waitMs = pace.limits() && following.isThrottled() && !following.isInSync() ? pace.waitMs(0) : 0;
        if (waitMs == 0) {
            return false;
        }
        waiting.add(following);
        if (!timerSet) {
            timerSet = true;
            loop.after(Math.min(waitMs, RECHECK_MS), this::recheck);
        }
        return true;
    }

    private void recheck() {
        timerSet = false;
        List<Following> due = List.copyOf(waiting);
        waiting.clear();
        due.forEach(resume);
    }
}
