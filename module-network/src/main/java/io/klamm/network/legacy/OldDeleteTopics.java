package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.message.DeleteTopicsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;

/** DeleteTopics v0: the request is v1's, and the reply has no throttle time. */
record OldDeleteTopics() implements Codec {
    @Override
    public ApiMessage read(Readable in) {
        return Codec.standard(ApiKeys.DELETE_TOPICS, 1).read(in);
    }

    @Override
    public Body encode(ApiMessage reply) {
        OldWriter out = new OldWriter();
        out.array(
                ((DeleteTopicsResponseData) reply).responses(),
                topic -> out.string(topic.name()).int16(topic.errorCode()));
        return out.body();
    }
}
