package io.klamm.replica.fetch;

import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.TopicRef;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Where a client reads one partition, and what it was last told of it. The request that holds its session owns it. */
final class Cursor implements Partition.Watcher {
    record Key(TopicRef topic, int index) {}

    final Key key;
    private final FetchSession session;

    long offset;
    int maxBytes;
    int leaderEpoch;
    boolean forgotten;

    private long toldHighWatermark = -1;
    private long toldStartOffset = -1;
    private @Nullable Partition seen;
    private long seenVersion;

    Cursor(Key key, FetchSession session) {
        this.key = key;
        this.session = session;
    }

    void moveTo(FetchPartition wanted) {
        offset = wanted.fetchOffset();
        maxBytes = wanted.partitionMaxBytes();
        leaderEpoch = wanted.currentLeaderEpoch();
    }

    /** Call it before reading {@code partition}. */
    void aboutToRead(@Nullable Partition partition) {
        if (seen != partition) {
            unwatch();
        }
        seen = partition;
        seenVersion = partition == null ? 0 : partition.version();
    }

    /** Makes this cursor due again at the partition's first change since it was read, which may have come already. */
    void watch() {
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

    /** Remembers {@code answer} as told, and says whether a client in a session needs to hear it. */
    boolean tell(PartitionData answer) {
        boolean news = answer.errorCode() != Errors.NONE.code()
                || answer.records().sizeInBytes() > 0
                || answer.highWatermark() != toldHighWatermark
                || answer.logStartOffset() != toldStartOffset;
        toldHighWatermark = answer.highWatermark();
        toldStartOffset = answer.logStartOffset();
        return news;
    }
}
