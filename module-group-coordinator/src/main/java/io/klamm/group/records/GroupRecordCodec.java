package io.klamm.group.records;

import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.coordinator.machine.RecordCodec;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Kafka's records in {@code __consumer_offsets}. A key's version says what kind of record it is: 0 and 1 an offset, 2 a
 * classic group, and those of {@link ConsumerFormat} the parts of a consumer group. A record that cannot be read is skipped, so that it does not take its partition's other groups down.
 */
public final class GroupRecordCodec implements RecordCodec<GroupRecord> {
    private static final Logger LOG = LoggerFactory.getLogger(GroupRecordCodec.class);
    private static final short FIRST_OFFSET_KEY = 0;
    private static final short OFFSET_KEY = 1;
    private static final short CLASSIC_KEY = 2;

    private final RateLimitedLog skipped;

    public GroupRecordCodec(Clock clock) {
        this.skipped = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    @Override
    public SimpleRecord encode(GroupRecord record, long timestampMs) {
        if (record instanceof GroupRecord.Offset offset) {
            byte[] key = new FieldWriter(OFFSET_KEY)
                    .string(offset.groupId())
                    .string(offset.topic())
                    .int32(offset.partition())
                    .toBytes();
            CommittedOffset value = offset.value();
            return value == null
                    ? new SimpleRecord(timestampMs, key, null)
                    : new SimpleRecord(timestampMs, key, OffsetFormat.value(value), OffsetFormat.headers(value));
        }
        if (record instanceof ConsumerGroupRecord part) {
            return ConsumerFormat.encode(part, timestampMs);
        }
        ClassicSnapshot value = ((GroupRecord.Classic) record).value();
        byte[] key = new FieldWriter(CLASSIC_KEY).string(record.groupId()).toBytes();
        return value == null
                ? new SimpleRecord(timestampMs, key, null)
                : new SimpleRecord(timestampMs, key, ClassicFormat.value(value), CauseFormat.headers(value.cause()));
    }

    @Override
    public long leastBytes(GroupRecord record) {
        if (record instanceof ConsumerGroupRecord.Joined joined) {
            return joined.value() == null ? 0 : MemberFormat.leastBytes(joined.value());
        }
        ClassicSnapshot group = record instanceof GroupRecord.Classic classic ? classic.value() : null;
        return group == null ? 0 : ClassicFormat.leastBytes(group);
    }

    @Override
    public @Nullable GroupRecord decode(Record stored) {
        try {
            return read(stored);
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            String cause = malformed instanceof BufferUnderflowException ? "it ends early" : malformed.getMessage();
            skipped.log(
                    "Skipped the record at offset {} of a __consumer_offsets partition: {}",
                    stored.offset(),
                    String.valueOf(cause));
            return null;
        }
    }

    /** Throws what {@link FieldReader} does if the record is malformed. */
    public static GroupRecord read(Record stored) {
        FieldReader key = new FieldReader(stored.key());
        ByteBuffer value = stored.value();
        short kind = key.int16();
        return switch (kind) {
            case FIRST_OFFSET_KEY, OFFSET_KEY ->
                new GroupRecord.Offset(
                        key.string(),
                        key.string(),
                        key.int32(),
                        value == null ? null : OffsetFormat.read(value, stored.headers()));
            case CLASSIC_KEY ->
                new GroupRecord.Classic(
                        key.string(),
                        value == null ? null : ClassicFormat.read(value, CauseFormat.read(stored.headers())));
            case ConsumerFormat.HEAD_KEY,
                    ConsumerFormat.JOINED_KEY,
                    ConsumerFormat.ASSIGNED_KEY,
                    ConsumerFormat.TARGET_KEY,
                    ConsumerFormat.HELD_KEY -> ConsumerFormat.read(kind, key, value, stored.headers());
            default ->
                throw new IllegalArgumentException("its key has version " + kind + ", and 0 to 3 and 5 to 8 are known");
        };
    }
}
