package io.klamm.metadata.znode;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code /config/TYPE/NAME}, and the notice of its change in {@code /config/changes}. */
public final class ConfigNode {
    private ConfigNode() {}

    /** A node without data has no settings: Kafka leaves such parents. */
    public static Map<String, String> parse(@Nullable String text) throws BadZnodeException {
        if (text == null || text.isEmpty()) {
            return Map.of();
        }
        Json config = Json.parse(text).object("config");
        Map<String, String> settings = new HashMap<>();
        for (String key : config.names()) {
            settings.put(key, config.string(key));
        }
        return Map.copyOf(settings);
    }

    public static String text(Map<String, String> settings) {
        Json config = new Json();
        new TreeMap<>(settings).forEach(config::with);
        return new Json().with("version", 1).with("config", config).text();
    }

    /** Tells Kafka's brokers that the znode at {@code path} has changed. */
    public static String changeNotice(String path) {
        return new Json()
                .with("version", 2)
                .with("entity_path", path.substring(Znodes.CONFIGS.length() + 1))
                .text();
    }
}
