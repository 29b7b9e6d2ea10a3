package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;
import org.apache.kafka.common.requests.DescribeConfigsResponse.ConfigSource;

/** DescribeConfigs v0: no synonyms, and in place of a value's source only whether it is a default. */
record OldDescribeConfigs() implements Codec {
    @Override
    public ApiMessage read(Readable in) {
        return new DescribeConfigsRequestData()
                .setResources(OldReader.array(
                        in,
                        () -> new DescribeConfigsResource()
                                .setResourceType(in.readByte())
                                .setResourceName(OldReader.string(in))
                                .setConfigurationKeys(OldReader.nullableArray(in, () -> OldReader.string(in)))));
    }

    @Override
    public Body encode(ApiMessage message) {
        DescribeConfigsResponseData reply = (DescribeConfigsResponseData) message;
        OldWriter out = new OldWriter().int32(reply.throttleTimeMs());
        out.array(
                reply.results(),
                resource -> out.int16(resource.errorCode())
                        .string(resource.errorMessage())
                        .int8(resource.resourceType())
                        .string(resource.resourceName())
                        .array(
                                resource.configs(),
                                entry -> out.string(entry.name())
                                        .string(entry.value())
                                        .bool(entry.readOnly())
                                        .bool(isDefault(resource.resourceType(), entry))
                                        .bool(entry.isSensitive())));
        return out.body();
    }

    /** Old clients take any other value of a topic for its override, and write it back as one when they alter. */
    private static boolean isDefault(byte resourceType, DescribeConfigsResourceResult entry) {
        return resourceType == ConfigResource.Type.TOPIC.id()
                ? entry.configSource() != ConfigSource.TOPIC_CONFIG.id()
                : entry.configSource() == ConfigSource.DEFAULT_CONFIG.id();
    }
}
