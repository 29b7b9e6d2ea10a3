package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import java.util.List;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;

/** ListOffsets v0, which asks for a list of offsets for each partition. The list that it gets has one at most. */
record OldListOffsets() implements Codec {
    @Override
    public ApiMessage read(Readable in) {
        return new ListOffsetsRequestData()
                .setReplicaId(in.readInt())
                .setTopics(OldReader.array(
                        in,
                        () -> new ListOffsetsTopic()
                                .setName(OldReader.string(in))
                                .setPartitions(OldReader.array(in, () -> partition(in)))));
    }

    private static ListOffsetsPartition partition(Readable in) {
        ListOffsetsPartition partition =
                new ListOffsetsPartition().setPartitionIndex(in.readInt()).setTimestamp(in.readLong());
        in.readInt(); // the longest list that the client takes
        return partition;
    }

    @Override
    public Body encode(ApiMessage reply) {
        OldWriter out = new OldWriter();
        out.array(
                ((ListOffsetsResponseData) reply).topics(),
                topic -> out.string(topic.name())
                        .array(
                                topic.partitions(),
                                partition -> out.int32(partition.partitionIndex())
                                        .int16(partition.errorCode())
                                        .array(
                                                partition.offset() < 0 ? List.<Long>of() : List.of(partition.offset()),
                                                out::int64)));
        return out.body();
    }
}
