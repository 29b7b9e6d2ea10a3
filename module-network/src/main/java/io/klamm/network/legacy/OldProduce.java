package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;

/** Produce v0 to v2: no transactional id. The reply gains the throttle time in v1, and the append time in v2. */
record OldProduce(short version) implements Codec {
    @Override
    public ApiMessage read(Readable in) {
        ProduceRequestData request =
                new ProduceRequestData().setAcks(in.readShort()).setTimeoutMs(in.readInt());
        request.topicData()
                .addAll(OldReader.array(
                        in,
                        () -> new TopicProduceData()
                                .setName(OldReader.string(in))
                                .setPartitionData(OldReader.array(
                                        in,
                                        () -> new PartitionProduceData()
                                                .setIndex(in.readInt())
                                                .setRecords(in.readRecords(in.readInt()))))));
        return request;
    }

    @Override
    public Body encode(ApiMessage message) {
        ProduceResponseData reply = (ProduceResponseData) message;
        OldWriter out = new OldWriter();
        out.array(
                reply.responses(),
                topic -> out.string(topic.name()).array(topic.partitionResponses(), partition -> {
                    out.int32(partition.index()).int16(partition.errorCode()).int64(partition.baseOffset());
                    if (version >= 2) {
                        out.int64(partition.logAppendTimeMs());
                    }
                }));
        if (version >= 1) {
            out.int32(reply.throttleTimeMs());
        }
        return out.body();
    }
}
