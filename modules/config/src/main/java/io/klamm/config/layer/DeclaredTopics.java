package io.klamm.config.layer;

import io.klamm.config.DeclaredTopic;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.value.Quote;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;

/** Reads the settings under {@code klamm.topics}. */
public final class DeclaredTopics {
    public static final String PREFIX = "klamm.topics.";
    public static final String PARTITIONS = ".partitions";

    private static final String REPLICATION_FACTOR = ".replication-factor";
    private static final String CONFIG = ".config.";
    private static final Pattern COUNT = Pattern.compile("-1|[1-9]\\d{0,3}|10000");

    private DeclaredTopics() {}

    /** The topic key that {@code name} sets for a declared topic. */
    public static Optional<ConfigKey<?>> topicKeyOf(String name) {
        int config = name.lastIndexOf(CONFIG);
        return name.startsWith(PREFIX) && config > 0
                ? Optional.ofNullable(Keys.TOPIC.get(name.substring(config + CONFIG.length())))
                : Optional.empty();
    }

    public static List<DeclaredTopic> read(Settings broker, Findings findings) {
        Map<String, Map<String, Setting>> byTopic = new TreeMap<>();
        for (Setting setting : broker.written()) {
            String name = setting.name();
            if (!name.startsWith(PREFIX)) {
                continue;
            }
            int end = name.endsWith(PARTITIONS) || name.endsWith(REPLICATION_FACTOR)
                    ? name.lastIndexOf('.')
                    : name.lastIndexOf(CONFIG);
            String topic = end < PREFIX.length() ? "" : name.substring(PREFIX.length(), end);
            if (Topic.isValid(topic)) {
                byTopic.computeIfAbsent(topic, unused -> new TreeMap<>()).put(name.substring(end), setting);
            } else {
                findings.error(
                        setting.origin().place(),
                        Quote.of(name) + " must be " + PREFIX
                                + "<topic> and then .partitions, .replication-factor or .config.<topic key>; a topic's name has 1 to 249 of a-z, A-Z, 0-9, '.', '_' and '-'");
            }
        }
        return byTopic.entrySet().stream()
                .map(topic -> read(topic.getKey(), topic.getValue(), broker, findings))
                .toList();
    }

    private static DeclaredTopic read(String name, Map<String, Setting> parts, Settings broker, Findings findings) {
        List<Setting> own = new ArrayList<>();
        parts.forEach((part, setting) -> {
            if (part.startsWith(CONFIG)) {
                Origin origin = setting.origin();
                own.add(new Setting(
                        part.substring(CONFIG.length()),
                        setting.text(),
                        new Origin(origin.layer(), origin.place() + ": " + PREFIX + name, origin.syntax())));
            }
        });
        TopicSettings config = new TopicSettings(own, broker, findings);
        config.checkTogether(findings);
        return new DeclaredTopic(
                name,
                count(parts.get(PARTITIONS), findings),
                count(parts.get(REPLICATION_FACTOR), findings),
                config.overrides());
    }

    private static int count(@Nullable Setting setting, Findings findings) {
        if (setting == null) {
            return -1;
        }
        if (!COUNT.matcher(setting.text().trim()).matches()) {
            findings.error(
                    setting.origin().place(),
                    setting.name() + " is " + Quote.of(setting.text()) + "; it must be a whole number from 1 to 10000");
            return -1;
        }
        return Integer.parseInt(setting.text().trim());
    }
}
