package io.klamm.config.layer;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A key and its text as someone wrote them, not yet checked. */
public record Setting(String name, String text, Origin origin) {
    public static List<Setting> allOf(Map<String, String> texts, Origin origin) {
        return new TreeMap<>(texts)
                .entrySet().stream()
                        .map(entry -> new Setting(entry.getKey(), entry.getValue(), origin))
                        .toList();
    }

    /** Leaves out the text, which may be a secret. */
    @Override
    public String toString() {
        return name + " at " + origin.place();
    }
}
