package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;

/** OffsetCommit v0, which names no member, and v1, which has a time for each partition. The reply is v2's. */
record OldOffsetCommit(short version) implements Codec {
    @Override
    public ApiMessage read(Readable in) {
        OffsetCommitRequestData request = new OffsetCommitRequestData().setGroupId(OldReader.string(in));
        if (version == 1) {
            request.setGenerationIdOrMemberEpoch(in.readInt()).setMemberId(OldReader.string(in));
        }
        return request.setTopics(OldReader.array(
                in,
                () -> new OffsetCommitRequestTopic()
                        .setName(OldReader.string(in))
                        .setPartitions(OldReader.array(in, () -> partition(in)))));
    }

    private OffsetCommitRequestPartition partition(Readable in) {
        OffsetCommitRequestPartition partition = new OffsetCommitRequestPartition()
                .setPartitionIndex(in.readInt())
                .setCommittedOffset(in.readLong());
        if (version == 1) {
            in.readLong(); // the client's clock; offsets expire by the broker's, as in later versions
        }
        return partition.setCommittedMetadata(OldReader.nullableString(in));
    }

    @Override
    public Body encode(ApiMessage reply) {
        return Codec.standard(ApiKeys.OFFSET_COMMIT, 2).encode(reply);
    }
}
