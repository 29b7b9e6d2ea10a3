package io.klamm.tools.frame;

import io.klamm.core.text.UserText;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The properties of a formatter or a reader. It remembers which were asked for, so that none is ignored in silence. */
public final class Knobs {
    private final Map<String, String> values = new TreeMap<>();
    private final Set<String> used = new HashSet<>();

    /** The pairs that were given with {@code flag} overrule the file. */
    public Knobs(@Nullable Path file, String flag, List<String> pairs) {
        if (file != null) {
            values.putAll(Pairs.inFile(file));
        }
        values.putAll(Pairs.of(flag, pairs));
    }

    public void putIfAbsent(String key, String value) {
        values.putIfAbsent(key, value);
    }

    public Optional<String> text(String key) {
        used.add(key);
        return Optional.ofNullable(values.get(key));
    }

    public boolean isOn(String key, boolean unlessGiven) {
        String value = text(key).orElse(Boolean.toString(unlessGiven)).strip();
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new ToolException(
                    "The property " + key + " is " + UserText.quote(value) + "; it must be true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    /** Those that start with {@code prefix}, without it. */
    public Map<String, String> under(String prefix) {
        Map<String, String> found = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                used.add(key);
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }

    /** All of them, for an operator's own class that was written for Kafka 2. */
    public Properties asProperties() {
        Properties properties = new Properties();
        properties.putAll(under(""));
        return properties;
    }

    public void warnOfUnused(Terminal terminal, String user) {
        values.keySet().stream()
                .filter(key -> !used.contains(key))
                .forEach(key -> terminal.warn("The " + user + " has no property " + UserText.quote(key) + "."));
    }
}
