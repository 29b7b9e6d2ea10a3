package io.klamm.integration.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ByteBufferAccessor;

/** Reads one reply. Every whole number becomes a {@code Long}, and bytes become a string with a character for each. */
final class ReplyReader {
    private final ByteBufferAccessor in;
    private final int version;
    private final boolean flexible;

    ReplyReader(ByteBuffer body, int version, boolean flexible) {
        this.in = new ByteBufferAccessor(body);
        this.version = version;
        this.flexible = flexible;
    }

    Map<String, Object> structure(List<Layout.Field> fields) {
        Map<String, Object> values = new LinkedHashMap<>();
        Map<Integer, Layout.Field> byTag = new HashMap<>();
        for (Layout.Field field : fields) {
            if (field.tagged().has(version)) {
                byTag.put(field.tag(), field);
                values.put(field.name(), field.defaultValue());
            } else if (field.versions().has(version)) {
                values.put(field.name(), field(field));
            }
        }
        for (int left = flexible ? in.readUnsignedVarint() : 0; left > 0; left--) {
            int tag = in.readUnsignedVarint();
            int size = in.readUnsignedVarint();
            Layout.Field field = byTag.get(tag);
            if (field == null) {
                values.put("tag " + tag, new String(in.readArray(size), ISO_8859_1));
            } else {
                values.put(field.name(), field(field));
            }
        }
        return values;
    }

    private Object field(Layout.Field field) {
        if (field.array()) {
            int count = length(false);
            return count < 0
                    ? null
                    : Stream.generate(() -> element(field)).limit(count).toList();
        }
        boolean absent = !field.fields().isEmpty() && field.nullable().has(version) && in.readByte() < 0;
        return absent ? null : element(field);
    }

    private Object element(Layout.Field field) {
        return switch (field.type()) {
            case "bool" -> in.readByte() != 0;
            case "int8" -> (long) in.readByte();
            case "int16" -> (long) in.readShort();
            case "int32" -> (long) in.readInt();
            case "int64" -> in.readLong();
            case "float64" -> in.readDouble();
            case "uuid" -> in.readUuid().toString();
            case "string" -> sized(true, bytes -> new String(bytes, UTF_8));
            case "bytes" -> sized(false, bytes -> new String(bytes, ISO_8859_1));
            case "records" -> sized(false, Batches::describe);
            default -> structure(field.fields());
        };
    }

    private Object sized(boolean isString, Function<byte[], Object> meaning) {
        int length = length(isString);
        return length < 0 ? null : meaning.apply(in.readArray(length));
    }

    private int length(boolean isString) {
        if (flexible) {
            return in.readUnsignedVarint() - 1;
        }
        return isString ? in.readShort() : in.readInt();
    }
}
