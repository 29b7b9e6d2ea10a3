package io.klamm.controller.configs;

import io.klamm.config.DescribedKey;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.requests.DescribeConfigsResponse;

/** The protocol's numbers for a key's source and type. */
public final class WireCodes {
    private WireCodes() {}

    public static byte of(DescribedKey.Source source) {
        DescribeConfigsResponse.ConfigSource onWire = switch (source) {
            case TOPIC -> DescribeConfigsResponse.ConfigSource.TOPIC_CONFIG;
            case PER_BROKER -> DescribeConfigsResponse.ConfigSource.DYNAMIC_BROKER_CONFIG;
            case CLUSTER_DEFAULT -> DescribeConfigsResponse.ConfigSource.DYNAMIC_DEFAULT_BROKER_CONFIG;
            case STATIC -> DescribeConfigsResponse.ConfigSource.STATIC_BROKER_CONFIG;
            case DEFAULT -> DescribeConfigsResponse.ConfigSource.DEFAULT_CONFIG;
        };
        return onWire.id();
    }

    static byte of(ConfigDef.Type type) {
        return DescribeConfigsResponse.ConfigType.valueOf(type.name()).id();
    }
}
