package io.klamm.group.consumer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.klamm.core.time.ManualClock;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.GroupRecordCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** A partition of the offsets topic in memory. Each record goes through the codec, and must come back as it was. */
final class SimulatedLog {
    private record Entry(ByteBuffer key, GroupRecord record, boolean tombstone) {}

    private final GroupRecordCodec codec = new GroupRecordCodec(new ManualClock(0));
    private final List<Entry> entries = new ArrayList<>();

    void append(GroupRecord record) {
        SimpleRecord encoded = codec.encode(record, 0);
        Record stored = MemoryRecords.withRecords(Compression.NONE, encoded)
                .records()
                .iterator()
                .next();
        assertEquals(record, codec.decode(stored));
        entries.add(new Entry(encoded.key(), record, encoded.value() == null));
    }

    /** As the cleaner does: before a point, records that a later one replaces go, and some tombstones with them. */
    void compact(Random random) {
        clean(random.nextInt(entries.size() + 1), random::nextBoolean);
    }

    void compactAll() {
        clean(entries.size(), () -> true);
    }

    private void clean(int end, BooleanSupplier dropsTombstone) {
        Set<ByteBuffer> seen = new HashSet<>();
        for (int i = end - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (!seen.add(entry.key()) || (entry.tombstone() && dropsTombstone.getAsBoolean())) {
                entries.remove(i);
            }
        }
    }

    List<GroupRecord> records() {
        return entries.stream().map(Entry::record).toList();
    }
}
