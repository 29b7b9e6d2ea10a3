package io.klamm.group.records;

import static io.klamm.group.records.CommittedOffset.NO_EXPIRY;
import static io.klamm.group.records.CommittedOffset.NO_LEADER_EPOCH;

import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import java.nio.ByteBuffer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * The value of a committed offset. Kafka 3.9 writes v3, or v1 for a commit with its own expiry, and so do we. Neither
 * has room for the topic's id, so that goes in a record header, which every Kafka ignores and its compaction keeps.
 *
 * <pre>
 * int64 offset | int32 leader epoch (v3+) | string metadata | int64 commit time | int64 expiry (v1) | tags (v4)
 * </pre>
 */
final class OffsetFormat {
    private static final String TOPIC_ID_HEADER = "klamm.topic.id";
    private static final int TOPIC_ID_TAG = 0;
    private static final int UUID_BYTES = 16;

    private static final int WITH_EXPIRY = 1;
    private static final int WITH_LEADER_EPOCH = 3;
    private static final int FLEXIBLE = 4;

    private OffsetFormat() {}

    static byte[] value(CommittedOffset offset) {
        if (offset.expireTimeMs() != NO_EXPIRY) {
            return new FieldWriter(WITH_EXPIRY)
                    .int64(offset.offset())
                    .string(offset.metadata())
                    .int64(offset.commitTimeMs())
                    .int64(offset.expireTimeMs())
                    .toBytes();
        }
        return new FieldWriter(WITH_LEADER_EPOCH)
                .int64(offset.offset())
                .int32(offset.leaderEpoch())
                .string(offset.metadata())
                .int64(offset.commitTimeMs())
                .toBytes();
    }

    static Header[] headers(CommittedOffset offset) {
        byte[] bytes = new byte[UUID_BYTES];
        ByteBuffer.wrap(bytes)
                .putLong(offset.topicId().getMostSignificantBits())
                .putLong(offset.topicId().getLeastSignificantBits());
        return new Header[] {new RecordHeader(TOPIC_ID_HEADER, bytes)};
    }

    static CommittedOffset read(ByteBuffer value, Header[] headers) {
        FieldReader in = new FieldReader(value);
        short version = in.version(FLEXIBLE, FLEXIBLE);
        long offset = in.int64();
        int leaderEpoch = version >= WITH_LEADER_EPOCH ? in.int32() : NO_LEADER_EPOCH;
        String metadata = in.string();
        long commitTimeMs = in.int64();
        long expireTimeMs = version == WITH_EXPIRY ? in.int64() : NO_EXPIRY;
        byte[] topicId = in.tags().get(TOPIC_ID_TAG);
        for (Header header : headers) {
            if (header.key().equals(TOPIC_ID_HEADER)) {
                topicId = header.value();
            }
        }
        return new CommittedOffset(offset, leaderEpoch, metadata, commitTimeMs, expireTimeMs, uuid(topicId));
    }

    private static Uuid uuid(byte @Nullable [] bytes) {
        if (bytes == null || bytes.length != UUID_BYTES) {
            return Uuid.ZERO_UUID;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes);
        return new Uuid(in.getLong(), in.getLong());
    }
}
