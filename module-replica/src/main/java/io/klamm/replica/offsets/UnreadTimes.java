package io.klamm.replica.offsets;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.klamm.core.api.FileSlice;
import io.klamm.log.Blocking;
import io.klamm.log.Log;
import io.klamm.log.Reach;
import io.klamm.log.ReadResult;
import io.klamm.replica.Backlogs;
import io.klamm.replica.partition.Partition;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Finds when the records at an offset were written, by their batch's header. Any thread that may block may call it. */
public final class UnreadTimes {
    /** Transaction markers are passed over, since a consumer's offset may rest before one for ever. */
    private static final int MAX_MARKERS = 64;

    /** A consumer that has stopped is asked about again and again, at an offset that is no longer in memory. */
    private static final int MAX_REMEMBERED = 20_000;

    private static final int MAGIC_AT = 16;
    private static final int MAGIC_1_TIMESTAMP_AT = 18;
    private static final int ATTRIBUTES_AT = 21;
    private static final int FIRST_TIMESTAMP_AT = 27;
    private static final int MAX_TIMESTAMP_AT = 35;
    private static final int CONTROL_BIT = 0x20;

    /** With LogAppendTime or a delete horizon, the first timestamp is not a record's. */
    private static final int NO_FIRST_TIMESTAMP_BITS = 0x48;

    private record Key(TopicIdPartition partition, long offset) {}

    private final Cache<Key, Long> known =
            CacheBuilder.newBuilder().maximumSize(MAX_REMEMBERED).build();

    @Inject
    public UnreadTimes() {}

    /** As {@link Backlogs.Backlog#oldestMs}. Records that were deleted unread do not count. */
    long oldestMs(Partition partition, long offset) {
        Key key = new Key(partition.id(), Math.max(offset, partition.log().startOffset()));
        Long remembered = known.getIfPresent(key);
        if (remembered != null) {
            return remembered;
        }
        long timeMs = read(partition.log(), key.offset());
        if (timeMs != Backlogs.UNKNOWN_TIME && timeMs != Backlogs.NOTHING_UNREAD) {
            known.put(key, timeMs);
        }
        return timeMs;
    }

    private static long read(Log log, long from) {
        long offset = from;
        for (int markers = 0; markers <= MAX_MARKERS; markers++) {
            if (offset >= log.highWatermark()) {
                return Backlogs.NOTHING_UNREAD;
            }
            ByteBuffer header = headerAt(log, offset);
            if (header == null || header.get(MAGIC_AT) == RecordBatch.MAGIC_VALUE_V0) {
                break;
            }
            if (header.get(MAGIC_AT) == RecordBatch.MAGIC_VALUE_V1) {
                return Math.max(Backlogs.UNKNOWN_TIME, header.getLong(MAGIC_1_TIMESTAMP_AT));
            }
            short attributes = header.getShort(ATTRIBUTES_AT);
            if ((attributes & CONTROL_BIT) == 0) {
                int at = (attributes & NO_FIRST_TIMESTAMP_BITS) == 0 ? FIRST_TIMESTAMP_AT : MAX_TIMESTAMP_AT;
                return Math.max(Backlogs.UNKNOWN_TIME, header.getLong(at));
            }
            offset = header.getLong(0) + 1;
        }
        return Backlogs.UNKNOWN_TIME;
    }

    private static @Nullable ByteBuffer headerAt(Log log, long offset) {
        if (!(log.read(Reach.COMMITTED, offset, 1, true, Blocking.ALLOWED) instanceof ReadResult.Batches batches)) {
            return null;
        }
        FileSlice slice = batches.slice();
        try {
            ByteBuffer header = ByteBuffer.allocate(Math.min(slice.sizeInBytes(), MAX_TIMESTAMP_AT + Long.BYTES));
            Utils.readFullyOrFail(slice.channel(), header, slice.position(), "a batch's header");
            return header;
        } catch (IOException e) {
            return null;
        } finally {
            slice.release();
        }
    }
}
