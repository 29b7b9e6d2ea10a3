package io.klamm.coordinator.machine;

import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;

/** The stored form of a coordinator's records. Several shards' threads use it at once. */
public interface RecordCodec<R> {
    SimpleRecord encode(R record, long timestampMs);

    /** What {@code record} takes at least once encoded, so that a huge one is refused before it is copied. */
    long leastBytes(R record);

    /** Null for a record that is to be skipped. The result shares no buffer with {@code stored}. */
    @Nullable
    R decode(Record stored);
}
