package io.klamm.integration.differential;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.apache.kafka.common.Uuid;

/** The fields of a request or reply in all its versions, from the definition in a kafka-clients jar. */
record Layout(Versions valid, Versions flexible, List<Layout.Field> fields) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .build();

    /**
     * One field, or one array.
     *
     * @param type of the field, or of the array's elements
     * @param fields empty unless the type is a structure
     */
    record Field(
            String name,
            String type,
            boolean array,
            Versions versions,
            Versions nullable,
            Versions tagged,
            int tag,
            String defaultText,
            List<Field> fields) {

        /** What it means to leave the field out. */
        Object defaultValue() {
            if (defaultText.equals("null") || type.equals("records")) {
                return null;
            }
            if (array) {
                return List.of();
            }
            return switch (type) {
                case "string", "bytes" -> defaultText;
                case "bool" -> Boolean.parseBoolean(defaultText);
                case "uuid" -> Uuid.ZERO_UUID.toString();
                default -> fields.isEmpty() ? Long.decode(defaultText.isEmpty() ? "0" : defaultText) : defaults();
            };
        }

        private Map<String, Object> defaults() {
            Map<String, Object> values = new LinkedHashMap<>();
            fields.forEach(field -> values.put(field.name(), field.defaultValue()));
            return values;
        }
    }

    /** {@code message} is such as {@code FetchRequest}. */
    static Layout read(Path jar, String message) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            JsonNode root = JSON.readTree(zip.getInputStream(zip.getEntry("common/message/" + message + ".json")));
            return new Layout(versions(root, "validVersions"), versions(root, "flexibleVersions"), fields(root, root));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Field> fields(JsonNode structure, JsonNode root) {
        List<Field> fields = new ArrayList<>();
        for (JsonNode field : structure.path("fields")) {
            String written = field.get("type").asText();
            String type = written.replace("[]", "");
            JsonNode inner = Streams.stream(root.path("commonStructs"))
                    .filter(common -> common.get("name").asText().equals(type))
                    .findFirst()
                    .orElse(field);
            String name = field.get("name").asText();
            fields.add(new Field(
                    Character.toUpperCase(name.charAt(0)) + name.substring(1),
                    type,
                    written.startsWith("[]"),
                    versions(field, field.has("versions") ? "versions" : "taggedVersions"),
                    versions(field, "nullableVersions"),
                    versions(field, "taggedVersions"),
                    field.path("tag").asInt(),
                    field.path("default").asText(""),
                    fields(inner, root)));
        }
        return fields;
    }

    private static Versions versions(JsonNode node, String name) {
        return Versions.parse(node.path(name).asText("none"));
    }
}
