package io.klamm.tools.frame;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client's settings, gathered from files and flags. What is added later overrules what was added before. */
public final class ClientSettings {
    /** Classes of old releases, whose job the client's default now does. */
    private static final Set<String> REMOVED_CLASSES = Set.of(
            "org.apache.kafka.clients.producer.internals.DefaultPartitioner",
            "org.apache.kafka.clients.producer.UniformStickyPartitioner",
            "org.apache.kafka.common.security.auth.DefaultPrincipalBuilder",
            "kafka.producer.DefaultPartitioner",
            "kafka.producer.ByteArrayPartitioner",
            "kafka.serializer.DefaultEncoder",
            "kafka.serializer.StringEncoder",
            "kafka.serializer.DefaultDecoder",
            "kafka.serializer.StringDecoder");

    private static final Map<String, String> MOVED_CLASSES = Map.of(
            "org.apache.kafka.common.security.oauthbearer.secured.OAuthBearerLoginCallbackHandler",
            "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler");

    private final Map<String, String> values = new LinkedHashMap<>();
    private final Terminal terminal;

    public ClientSettings(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Adds a properties file, if one is given. */
    public void addFile(@Nullable Path file) {
        if (file != null) {
            Pairs.inFile(file).forEach(this::put);
        }
    }

    /** Adds the {@code key=value} pairs that were given with {@code flag}. */
    public void addPairs(String flag, List<String> pairs) {
        Pairs.of(flag, pairs).forEach(this::put);
    }

    public void put(String key, String value) {
        if (REMOVED_CLASSES.contains(value.strip())) {
            terminal.warn(key + " is left out, since its class " + value.strip() + " is no longer part of the client.");
            values.remove(key);
        } else {
            values.put(key, MOVED_CLASSES.getOrDefault(value.strip(), value));
        }
    }

    public void putIfAbsent(String key, String value) {
        if (!values.containsKey(key)) {
            put(key, value);
        }
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    /** A copy, which the caller may change. */
    public Map<String, Object> toMap() {
        return new LinkedHashMap<>(values);
    }
}
