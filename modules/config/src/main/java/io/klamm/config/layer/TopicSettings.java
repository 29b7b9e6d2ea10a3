package io.klamm.config.layer;

import com.google.common.collect.Maps;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.Values;
import io.klamm.config.value.Quote;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A topic's own settings, parsed, over those of a broker. Immutable. */
public final class TopicSettings implements Values {
    private final Values broker;
    private final Map<String, Assignment<?>> own = new TreeMap<>();

    /** Reports, and leaves out, each setting that is not a good value of a topic key. */
    public TopicSettings(List<Setting> written, Values broker, Findings findings) {
        this.broker = broker;
        for (Setting setting : written) {
            ConfigKey<?> key = Keys.TOPIC.get(setting.name());
            if (key == null) {
                findings.error(setting.origin().place(), Quote.of(setting.name()) + " is not a topic key");
            } else {
                Assignment.parse(setting, key, findings).ifPresent(parsed -> own.put(setting.name(), parsed));
            }
        }
    }

    /** The topic's own settings as Kafka would write them. */
    public Map<String, String> overrides() {
        return Map.copyOf(Maps.transformValues(own, each -> each.plainText().orElse("")));
    }

    @Override
    public boolean isSet(ConfigKey<?> key) {
        return own.containsKey(key.name());
    }

    @Override
    public <T> Optional<T> find(ConfigKey<T> key) {
        return Optional.ofNullable(own.get(key.name()))
                .flatMap(assignment -> assignment.valueOf(key))
                .or(() -> key.fallback().flatMap(fallback -> fallback.derive().apply(broker)))
                .or(key::defaultValue);
    }
}
