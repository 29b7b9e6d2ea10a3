package io.klamm.replica.fetch;

import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.TopicRef;
import io.klamm.replica.partition.Watchers;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.jspecify.annotations.Nullable;

/** Where a client reads one partition, and what it was last told of it. The request that holds its session owns it. */
final class Cursor implements Watchers.Watcher {
    record Key(TopicRef topic, int index) {}

    final Key key;
    private final FetchSession session;

    long offset;
    int maxBytes;
    int leaderEpoch;
    int lastEpoch;
    long startOffset;
    boolean forgotten;

    /** What was last read; null if that was refused. */
    @Nullable
    Partition partition;

    /** Whether it is a follower's, and the high watermark that it will be told has yet to reach it. */
    boolean ahead;

    /** Whether a replication throttle kept records from it, so that it must be read again though nothing changes. */
    boolean withheld;

    private long toldHighWatermark = -1;
    private long toldStartOffset = -1;
    private boolean retell;
    private @Nullable Watchers seen;
    private long seenVersion;

    Cursor(Key key, FetchSession session) {
        this.key = key;
        this.session = session;
    }

    void moveTo(FetchPartition wanted) {
        lastEpoch = wanted.lastFetchedEpoch();
        startOffset = wanted.logStartOffset();
        // A follower may have passed over what it was told.
        retell = session.ofFollower;
        offset = wanted.fetchOffset();
        maxBytes = wanted.partitionMaxBytes();
        leaderEpoch = wanted.currentLeaderEpoch();
    }

    /** Call it before reading {@code partition}. */
    void aboutToRead(@Nullable Partition partition) {
        this.partition = partition;
        Watchers watchers = partition == null ? null : session.ofFollower ? partition.appends() : partition.commits();
        if (seen != watchers) {
            unwatch();
        }
        seen = watchers;
        seenVersion = watchers == null ? 0 : watchers.version();
    }

    /** Makes this cursor due again at the partition's first change since it was read, which may have come already. */
    void watch() {
        if (ahead || withheld) {
            session.keepDue(this);
        }
        if (seen == null || !seen.watch(this, seenVersion)) {
            changed();
        }
    }

    void unwatch() {
        if (seen != null) {
            seen.unwatch(this);
        }
    }

    @Override
    public void changed() {
        session.wake(this);
    }

    /** Whether a follower should hear {@code answer} without delay, though it has no records. */
    boolean isPressing(PartitionData answer, boolean followersServe) {
        return (answer.logStartOffset() > startOffset && answer.logStartOffset() != toldStartOffset)
                || (followersServe && answer.highWatermark() != toldHighWatermark);
    }

    /** Remembers {@code answer} as told, and says whether a client in a session needs to hear it. */
    boolean tell(PartitionData answer) {
        boolean news = retell
                || answer.records().sizeInBytes() > 0
                || answer.highWatermark() != toldHighWatermark
                || answer.logStartOffset() != toldStartOffset;
        toldHighWatermark = answer.highWatermark();
        toldStartOffset = answer.logStartOffset();
        retell = false;
        return news;
    }
}
