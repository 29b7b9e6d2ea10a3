package io.klamm.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * Turns trees of maps and lists into requests, and replies into such trees, by Kafka's own definitions. It shares no
 * code with the broker, and knows the versions that kafka-clients has dropped.
 */
final class Codec {
    private final Path newJar;
    private final Path oldJar;
    private final Map<List<?>, Layout> layouts = new ConcurrentHashMap<>();

    Codec(Path newJar, Path oldJar) {
        this.newJar = newJar;
        this.oldJar = oldJar;
    }

    /** Fields that the version lacks are left out, so that one tree serves for all versions. */
    byte[] write(ApiKeys api, int version, Map<?, ?> request) {
        requireKnown(layout(newJar, api.name + "Request").fields(), request);
        Layout layout = layout(api.name + "Request", version);
        return new RequestWriter(version, layout.flexible().has(version)).bytesOf(layout.fields(), request);
    }

    Map<String, Object> read(ApiKeys api, int version, ByteBuffer body) {
        Layout layout = layout(api.name + "Response", version);
        Map<String, Object> reply =
                new ReplyReader(body, version, layout.flexible().has(version)).structure(layout.fields());
        assertThat(body.remaining())
                .as("bytes left after %s v%d", api.name, version)
                .isZero();
        return reply;
    }

    private Layout layout(String message, int version) {
        Layout newest = layout(newJar, message);
        return newest.valid().has(version) ? newest : layout(oldJar, message);
    }

    private Layout layout(Path jar, String message) {
        return layouts.computeIfAbsent(List.of(jar, message), key -> Layout.read(jar, message));
    }

    private static void requireKnown(List<Layout.Field> fields, Object value) {
        if (value instanceof List<?> elements) {
            elements.forEach(element -> requireKnown(fields, element));
        } else if (value instanceof Map<?, ?> values && !fields.isEmpty()) {
            values.forEach((name, inner) -> requireKnown(
                    fields.stream()
                            .filter(field -> field.name().equals(name))
                            .findFirst()
                            .orElseThrow(() -> new IllegalArgumentException("No field is named " + name))
                            .fields(),
                    inner));
        }
    }
}
