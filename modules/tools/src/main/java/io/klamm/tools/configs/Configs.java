package io.klamm.tools.configs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The dynamic settings of a cluster, by either way of connecting. */
public interface Configs {
    /**
     * One key with its value.
     *
     * @param value null for a secret
     * @param synonyms what each layer has for it, the strongest first, as {@code SOURCE:key=value}
     */
    record Setting(String name, @Nullable String value, boolean sensitive, List<String> synonyms) {
        static Setting of(String name, String value) {
            return new Setting(
                    name,
                    value,
                    name.startsWith("SCRAM-") || name.matches(".*\\.(password|jaas\\.config|key)"),
                    List.of());
        }
    }

    /** One entity with its settings, by name. */
    record Described(Entity entity, List<Setting> settings) {}

    /** The entities that {@code pattern} matches, with their own settings, or with {@code all} those in force. */
    List<Described> describe(Entity pattern, boolean all) throws Exception;

    /** A key of {@code deleted} that is not set is passed over. */
    void alter(Entity entity, Map<String, String> set, Set<String> deleted) throws Exception;
}
