package io.klamm.group.records;

import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * A rebalance's cause. Kafka's values have no room for it, so it goes in a record header, which every Kafka ignores.
 *
 * <pre>
 * int16 version | int64 time | string member id | string text
 * </pre>
 */
final class CauseFormat {
    private static final String HEADER = "klamm.rebalance";

    private CauseFormat() {}

    static Header[] headers(@Nullable RebalanceCause cause) {
        if (cause == null) {
            return new Header[0];
        }
        byte[] value = new FieldWriter(0)
                .int64(cause.timeMs())
                .string(cause.memberId())
                .string(cause.text())
                .toBytes();
        return new Header[] {new RecordHeader(HEADER, value)};
    }

    static @Nullable RebalanceCause read(Header[] headers) {
        for (Header header : headers) {
            if (header.key().equals(HEADER) && header.value() != null) {
                FieldReader in = new FieldReader(ByteBuffer.wrap(header.value()));
                if (in.int16() == 0) {
                    return new RebalanceCause(in.int64(), in.nullableString(), in.string());
                }
            }
        }
        return null;
    }
}
