package io.klamm.config.layer;

import com.google.common.collect.Maps;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.Names;
import io.klamm.config.key.TopicKeys;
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
                findings.error(setting.origin().place(), aboutUnknown(setting.name()));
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

    /** Reports own values that are each good alone, and contradict each other. */
    public void checkTogether(Findings findings) {
        ConfigKey<Long> least = TopicKeys.MIN_COMPACTION_LAG_MS;
        ConfigKey<Long> most = TopicKeys.MAX_COMPACTION_LAG_MS;
        Assignment<?> written = own.get(least.name());
        if (written != null && isSet(most) && get(least) > get(most)) {
            findings.error(
                    written.setting().origin().place(),
                    least.name() + " is " + get(least) + ", which must not be above " + most.name() + ", " + get(most));
        }
    }

    private static String aboutUnknown(String name) {
        if (Keys.FOREIGN_TOPIC.contains(name)) {
            return name + " is a topic key of Kafka's for a feature that Klamm does not have";
        }
        Optional<String> meant = Keys.TOPIC.values().stream()
                .filter(key -> key.fallsBackTo().contains(name))
                .map(ConfigKey::name)
                .findFirst()
                .or(() -> Names.nearest(name, Keys.TOPIC.keySet()));
        return "Unknown topic config name: " + Quote.of(name)
                + meant.map(key -> "; did you mean " + key + "?").orElse("");
    }
}
