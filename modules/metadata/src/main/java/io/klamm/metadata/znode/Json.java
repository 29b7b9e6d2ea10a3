package io.klamm.metadata.znode;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.klamm.core.text.UserText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, with typed reads that say what is wrong. It uses Jackson's streaming layer alone, because loading the
 * data-binding layer would cost a noticeable part of the boot.
 */
final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    static Json parse(@Nullable String text) throws BadZnodeException {
        if (text == null) {
            throw new BadZnodeException("it holds no data");
        }
        try (JsonParser parser = FACTORY.createParser(text)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                Json object = readObject(parser);
                if (parser.nextToken() == null) {
                    return object;
                }
            }
            throw new BadZnodeException("it is not one JSON object");
        } catch (IOException e) {
            throw new BadZnodeException("it is not well-formed JSON");
        }
    }

    private static Json readObject(JsonParser parser) throws IOException {
        Json object = new Json();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            object.fields.put(name, readValue(parser));
        }
        return object;
    }

    private static @Nullable Object readValue(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(readValue(parser));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    /** Takes a string, a whole number, a boolean, another object, a list of those, or null. */
    Json with(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    Set<String> names() {
        return Collections.unmodifiableSet(fields.keySet());
    }

    /** False also for a field that is null. */
    boolean has(String name) {
        return fields.get(name) != null;
    }

    int integer(String name) throws BadZnodeException {
        return as(Integer.class, fields.get(name), name, "a 32-bit integer");
    }

    boolean flag(String name) throws BadZnodeException {
        return as(Boolean.class, fields.get(name), name, "true or false");
    }

    long longInteger(String name) throws BadZnodeException {
        return as(Number.class, fields.get(name), name, "a number").longValue();
    }

    String string(String name) throws BadZnodeException {
        return as(String.class, fields.get(name), name, "a string");
    }

    Json object(String name) throws BadZnodeException {
        return as(Json.class, fields.get(name), name, "an object");
    }

    <T> List<T> list(String name, Class<T> itemType) throws BadZnodeException {
        String expected = "a list of " + itemType.getSimpleName() + "s";
        List<?> items = as(List.class, fields.get(name), name, expected);
        List<T> typed = new ArrayList<>(items.size());
        for (Object item : items) {
            typed.add(as(itemType, item, name, expected));
        }
        return List.copyOf(typed);
    }

    private static <T> T as(Class<T> type, @Nullable Object value, String name, String expected)
            throws BadZnodeException {
        if (value == null || !type.isInstance(value)) {
            throw new BadZnodeException(UserText.quote(name) + " is not " + expected);
        }
        return type.cast(value);
    }

    String text() {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            write(generator, this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator generator, @Nullable Object value) throws IOException {
        if (value instanceof Json object) {
            generator.writeStartObject();
            for (Map.Entry<String, @Nullable Object> field : object.fields.entrySet()) {
                generator.writeFieldName(field.getKey());
                write(generator, field.getValue());
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> items) {
            generator.writeStartArray();
            for (Object item : items) {
                write(generator, item);
            }
            generator.writeEndArray();
        } else {
            generator.writeObject(value);
        }
    }
}
