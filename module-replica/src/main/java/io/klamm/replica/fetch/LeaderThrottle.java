package io.klamm.replica.fetch;

import io.klamm.core.quota.Pace;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the leader's replication throttle to one Fetch request. The thread that runs the request owns it. */
final class LeaderThrottle {
    /** What was read of a throttled replica. */
    private record Read(int bytes, boolean inSync) {}

    private final Pace pace;
    private final int followerId;
    private final Map<Cursor, Read> reads = new HashMap<>();
    private long pendingBytes;

    LeaderThrottle(Pace pace, int followerId) {
        this.pace = pace;
        this.followerId = followerId;
    }

    /** Whether the follower gets no records of this partition for now. What it has been given already stays. */
    boolean withholds(Partition partition, Cursor cursor) {
        Leading leading = throttledLeading(partition);
        Read earlier = reads.get(cursor);
        return leading != null
                && (earlier == null || earlier.bytes() == 0)
                && !leading.isInSync(followerId)
                && pace.waitMs(pendingBytes) > 0;
    }

    void read(Partition partition, Cursor cursor, int bytes) {
        Leading leading = throttledLeading(partition);
        if (leading != null) {
            Read earlier = reads.put(cursor, new Read(bytes, leading.isInSync(followerId)));
            pendingBytes += bytes - (earlier == null ? 0 : earlier.bytes());
        }
    }

    /** The reply is sent. */
    void pay() {
        for (Read read : reads.values()) {
            if (read.bytes() > 0) {
                pace.spend(read.bytes(), read.inSync());
            }
        }
    }

    private static @Nullable Leading throttledLeading(Partition partition) {
        Leading leading = partition.leading();
        return leading != null && leading.isThrottled() ? leading : null;
    }
}
