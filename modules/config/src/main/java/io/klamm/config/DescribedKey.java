package io.klamm.config;

import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/**
 * One key's state, as DescribeConfigs tells it.
 *
 * @param value null if it is unset or a secret
 * @param synonyms every place that gives it a value, the strongest first
 */
public record DescribedKey(
        String name,
        @Nullable String value,
        Source source,
        boolean secret,
        boolean readOnly,
        ConfigDef.Type type,
        String documentation,
        List<Synonym> synonyms) {

    /** The strongest comes first. */
    public enum Source {
        TOPIC,
        PER_BROKER,
        CLUSTER_DEFAULT,
        STATIC,
        DEFAULT
    }

    public record Synonym(String name, @Nullable String value, Source source) {}
}
