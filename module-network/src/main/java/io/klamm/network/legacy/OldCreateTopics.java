package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableReplicaAssignment;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopicConfig;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;

/** CreateTopics v0 and v1: no throttle time. Version 1 adds the dry run and the error message. */
record OldCreateTopics(short version) implements Codec {
    @Override
    public ApiMessage read(Readable in) {
        CreateTopicsRequestData request = new CreateTopicsRequestData();
        request.topics().addAll(OldReader.array(in, () -> topic(in)));
        return request.setTimeoutMs(in.readInt()).setValidateOnly(version == 1 && in.readByte() != 0);
    }

    private static CreatableTopic topic(Readable in) {
        CreatableTopic topic = new CreatableTopic()
                .setName(OldReader.string(in))
                .setNumPartitions(in.readInt())
                .setReplicationFactor(in.readShort());
        topic.assignments()
                .addAll(OldReader.array(
                        in,
                        () -> new CreatableReplicaAssignment()
                                .setPartitionIndex(in.readInt())
                                .setBrokerIds(OldReader.array(in, in::readInt))));
        topic.configs()
                .addAll(OldReader.array(
                        in,
                        () -> new CreatableTopicConfig()
                                .setName(OldReader.string(in))
                                .setValue(OldReader.nullableString(in))));
        return topic;
    }

    @Override
    public Body encode(ApiMessage reply) {
        OldWriter out = new OldWriter();
        out.array(((CreateTopicsResponseData) reply).topics(), topic -> {
            out.string(topic.name()).int16(topic.errorCode());
            if (version == 1) {
                out.string(topic.errorMessage());
            }
        });
        return out.body();
    }
}
