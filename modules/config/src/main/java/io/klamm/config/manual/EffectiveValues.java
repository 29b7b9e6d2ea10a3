package io.klamm.config.manual;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.Setting;
import io.klamm.config.layer.Settings;
import io.klamm.config.value.Quote;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lists the value in force for every broker key. */
public final class EffectiveValues {
    private static final String HIDDEN = "[hidden]";

    private EffectiveValues() {}

    /** Sorted lines of the form {@code key=value}. */
    public static List<String> of(Settings settings, boolean withSources) {
        Map<String, String> lines = new TreeMap<>();
        Keys.BROKER.forEach((name, key) -> {
            String source = settings.sourceOf(key)
                    .map(set -> sourceOf(name, set.setting()))
                    .orElse("default");
            lines.put(name, line(name, textOf(key, settings), withSources, source));
        });
        for (Assignment<?> set : settings.allInForce()) {
            String name = set.setting().name();
            String text = set.key().isSecret() ? HIDDEN : set.plainText().orElse("");
            lines.putIfAbsent(
                    name, line(name, text, withSources, set.setting().origin().place()));
        }
        return List.copyOf(lines.values());
    }

    private static String textOf(ConfigKey<?> key, Settings settings) {
        return key.textIn(settings).map(text -> key.isSecret() ? HIDDEN : text).orElse("");
    }

    private static String sourceOf(String name, Setting setting) {
        return setting.origin().place() + (setting.name().equals(name) ? "" : ", from " + setting.name());
    }

    private static String line(String name, String text, boolean withSource, String source) {
        return Quote.oneLine(name + "=" + text + (withSource ? "  # " + source : ""));
    }
}
