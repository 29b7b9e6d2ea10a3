package io.klamm.integration.plugins.sample;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.provider.ConfigProvider;

/** Gives each key spelt backwards. */
public final class SampleProvider implements ConfigProvider {
    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public ConfigData get(String path) {
        return get(path, Set.of());
    }

    @Override
    public ConfigData get(String path, Set<String> keys) {
        return new ConfigData(keys.stream()
                .collect(Collectors.toMap(
                        key -> key, key -> new StringBuilder(key).reverse().toString())));
    }

    @Override
    public void close() {}
}
