package io.klamm.group.records;

import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.group.records.ConsumerGroupRecord.Assigned;
import io.klamm.group.records.ConsumerGroupRecord.GroupEpoch;
import io.klamm.group.records.ConsumerGroupRecord.Head;
import io.klamm.group.records.ConsumerGroupRecord.Held;
import io.klamm.group.records.ConsumerGroupRecord.Joined;
import io.klamm.group.records.ConsumerGroupRecord.Target;
import io.klamm.group.records.ConsumerGroupRecord.TargetEpoch;
import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;

/**
 * The records of a consumer group, as Kafka 4 lays them out. Values have version 0 and the flexible encoding.
 *
 * <pre>
 * key 3: group           int32 epoch | tag 0: int64 hash of the topics
 * key 5: group, member   see {@link MemberFormat}
 * key 6: group           int32 epoch of the targets | tag 0: int64 time
 * key 7: group, member   the member's target
 * key 8: group, member   what the member holds
 * </pre>
 */
final class ConsumerFormat {
    static final short HEAD_KEY = 3;
    static final short JOINED_KEY = 5;
    static final short ASSIGNED_KEY = 6;
    static final short TARGET_KEY = 7;
    static final short HELD_KEY = 8;

    private ConsumerFormat() {}

    static SimpleRecord encode(ConsumerGroupRecord record, long timestampMs) {
        FieldWriter out = FieldWriter.flexible().int16(0);
        Header[] headers = {};
        short kind;
        FieldWriter value;
        if (record instanceof Head head) {
            kind = HEAD_KEY;
            GroupEpoch epoch = head.value();
            value = epoch == null ? null : epochAndLong(out, epoch.epoch(), epoch.topicsHash());
            headers = CauseFormat.headers(epoch == null ? null : epoch.cause());
        } else if (record instanceof Assigned assigned) {
            kind = ASSIGNED_KEY;
            TargetEpoch epoch = assigned.value();
            value = epoch == null ? null : epochAndLong(out, epoch.epoch(), epoch.timeMs());
        } else if (record instanceof Joined joined) {
            kind = JOINED_KEY;
            value = joined.value() == null ? null : MemberFormat.writeSubscriber(out, joined.value());
        } else if (record instanceof Target target) {
            kind = TARGET_KEY;
            value = target.value() == null ? null : MemberFormat.writeTarget(out, target.value());
        } else {
            kind = HELD_KEY;
            Holding holding = ((Held) record).value();
            value = holding == null ? null : MemberFormat.writeHolding(out, holding);
        }
        FieldWriter key = new FieldWriter(kind).string(record.groupId());
        if (record instanceof ConsumerGroupRecord.OfMember member) {
            key.string(member.memberId());
        }
        return new SimpleRecord(timestampMs, key.toBytes(), value == null ? null : value.toBytes(), headers);
    }

    /** {@code key} is read up to its version, which is {@code kind} and one of those above. */
    static ConsumerGroupRecord read(short kind, FieldReader key, @Nullable ByteBuffer value, Header[] headers) {
        FieldReader in = value == null ? null : new FieldReader(value);
        if (in != null) {
            in.version(0, 0);
        }
        String groupId = key.string();
        return switch (kind) {
            case HEAD_KEY ->
                new Head(
                        groupId,
                        in == null ? null : new GroupEpoch(in.int32(), taggedLong(in), CauseFormat.read(headers)));
            case ASSIGNED_KEY -> new Assigned(groupId, in == null ? null : new TargetEpoch(in.int32(), taggedLong(in)));
            case JOINED_KEY -> new Joined(groupId, key.string(), in == null ? null : MemberFormat.readSubscriber(in));
            case TARGET_KEY -> new Target(groupId, key.string(), in == null ? null : MemberFormat.readTarget(in));
            default -> new Held(groupId, key.string(), in == null ? null : MemberFormat.readHolding(in));
        };
    }

    private static FieldWriter epochAndLong(FieldWriter out, int epoch, long tagged) {
        return out.int32(epoch).firstTag(FieldWriter.flexible().int64(tagged));
    }

    private static long taggedLong(FieldReader in) {
        FieldReader tagged = in.firstTag();
        return tagged == null ? 0 : tagged.int64();
    }
}
