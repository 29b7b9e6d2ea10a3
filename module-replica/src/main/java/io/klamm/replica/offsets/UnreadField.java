package io.klamm.replica.offsets;

import io.klamm.core.tags.KlammTag;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.Message;
import org.apache.kafka.common.protocol.types.RawTaggedField;

/**
 * The {@link KlammTag} on a partition of ListOffsets, between brokers. In the request it holds offsets, and in
 * the reply the time of the records at each, all as int64. A broker that does not know it leaves it out.
 */
final class UnreadField {
    private static final int MAX_OFFSETS = 20_000;

    private UnreadField() {}

    static RawTaggedField of(long[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Long.BYTES);
        bytes.asLongBuffer().put(values);
        return new RawTaggedField(KlammTag.NUMBER, bytes.array());
    }

    /** Empty if the message has no such field. */
    static long[] in(Message message) {
        for (RawTaggedField field : message.unknownTaggedFields()) {
            if (field.tag() == KlammTag.NUMBER) {
                long[] values = new long[Math.min(MAX_OFFSETS, field.size() / Long.BYTES)];
                ByteBuffer.wrap(field.data()).asLongBuffer().get(values);
                return values;
            }
        }
        return new long[0];
    }
}
