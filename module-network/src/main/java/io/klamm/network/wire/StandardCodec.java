package io.klamm.network.wire;

import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.MessageSizeAccumulator;
import org.apache.kafka.common.protocol.ObjectSerializationCache;
import org.apache.kafka.common.protocol.Readable;

/** Reads and writes through the message classes of {@code kafka-clients}. */
record StandardCodec(ApiKeys api, short version) implements Codec {
    @Override
    public ApiMessage read(Readable in) {
        ApiMessage request = api.messageType.newRequest();
        request.read(in, version);
        return request;
    }

    @Override
    public Body encode(ApiMessage reply) {
        ObjectSerializationCache cache = new ObjectSerializationCache();
        MessageSizeAccumulator size = new MessageSizeAccumulator();
        reply.addSize(size, cache, version);
        return new Body(size.totalSize(), size.sizeExcludingZeroCopy(), out -> reply.write(out, cache, version));
    }
}
