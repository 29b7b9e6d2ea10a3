package io.klamm.tools.frame;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringWriter;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --json}, as a picocli mixin for the commands that have something to show. */
public final class JsonOutput {
    @Option(names = "--json", description = "Prints the result as JSON, for programs.")
    boolean wanted;

    public JsonOutput() {}

    public boolean isWanted() {
        return wanted;
    }

    /** Prints {@code value} as one line of JSON if that is wanted, and else runs {@code asText}. */
    public void print(PrintStream out, Object value, Runnable asText) {
        if (wanted) {
            out.println(text(value));
        } else {
            asText.run();
        }
    }

    /** Records and maps become objects, collections arrays, an empty optional null, and anything else its text. */
    public static String text(@Nullable Object value) {
        return Writing.text(value);
    }

    /** Apart, so that a run without JSON does not load Jackson. */
    private static final class Writing {
        private static final JsonFactory FACTORY = new JsonFactory();

        static String text(@Nullable Object value) {
            StringWriter text = new StringWriter();
            try (JsonGenerator json = FACTORY.createGenerator(text)) {
                write(json, value);
            } catch (IOException | ReflectiveOperationException e) {
                throw new IllegalStateException("A result cannot be written as JSON", e);
            }
            return text.toString();
        }

        private static void write(JsonGenerator json, @Nullable Object value)
                throws IOException, ReflectiveOperationException {
            if (value instanceof Record record) {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                for (RecordComponent component : record.getClass().getRecordComponents()) {
                    component.getAccessor().setAccessible(true);
                    fields.put(component.getName(), component.getAccessor().invoke(record));
                }
                write(json, fields);
            } else if (value instanceof Map<?, ?> map) {
                json.writeStartObject();
                for (Map.Entry<?, ?> field : map.entrySet()) {
                    json.writeFieldName(String.valueOf(field.getKey()));
                    write(json, field.getValue());
                }
                json.writeEndObject();
            } else if (value instanceof Collection<?> items) {
                json.writeStartArray();
                for (Object item : items) {
                    write(json, item);
                }
                json.writeEndArray();
            } else if (value instanceof Optional<?> optional) {
                write(json, optional.orElse(null));
            } else if (value == null || value instanceof Number || value instanceof Boolean) {
                json.writeObject(value);
            } else {
                json.writeString(value.toString());
            }
        }
    }
}
