package io.klamm.integration.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.ByteBufferAccessor;

/** Writes one request. A field that the tree leaves out is null if it may be, and has its default otherwise. */
final class RequestWriter {
    private static final int MAX_BYTES = 16 * 1024;

    private final ByteBuffer bytes = ByteBuffer.allocate(MAX_BYTES);
    private final ByteBufferAccessor out = new ByteBufferAccessor(bytes);
    private final int version;
    private final boolean flexible;

    RequestWriter(int version, boolean flexible) {
        this.version = version;
        this.flexible = flexible;
    }

    byte[] bytesOf(List<Layout.Field> fields, Map<?, ?> values) {
        structure(fields, values);
        return written();
    }

    private byte[] written() {
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private void structure(List<Layout.Field> fields, Map<?, ?> values) {
        NavigableMap<Integer, byte[]> tagged = new TreeMap<>();
        for (Layout.Field field : fields) {
            boolean given = values.containsKey(field.name());
            if (field.tagged().has(version)) {
                if (given) {
                    RequestWriter inner = new RequestWriter(version, true);
                    inner.field(field, values.get(field.name()));
                    tagged.put(field.tag(), inner.written());
                }
            } else if (field.versions().has(version)) {
                field(field, given || field.nullable().has(version) ? values.get(field.name()) : field.defaultValue());
            }
        }
        if (flexible) {
            out.writeUnsignedVarint(tagged.size());
            tagged.forEach((tag, value) -> {
                out.writeUnsignedVarint(tag);
                out.writeUnsignedVarint(value.length);
                out.writeByteArray(value);
            });
        }
    }

    private void field(Layout.Field field, Object value) {
        if (field.array()) {
            List<?> elements = (List<?>) value;
            length(elements == null ? -1 : elements.size(), false);
            if (elements != null) {
                elements.forEach(element -> element(field, element));
            }
        } else if (!field.fields().isEmpty() && field.nullable().has(version)) {
            out.writeByte((byte) (value == null ? -1 : 1));
            if (value != null) {
                element(field, value);
            }
        } else {
            element(field, value);
        }
    }

    private void element(Layout.Field field, Object value) {
        switch (field.type()) {
            case "bool" -> out.writeByte((byte) ((Boolean) value ? 1 : 0));
            case "int8" -> out.writeByte(((Number) value).byteValue());
            case "int16" -> out.writeShort(((Number) value).shortValue());
            case "int32" -> out.writeInt(((Number) value).intValue());
            case "int64" -> out.writeLong(((Number) value).longValue());
            case "float64" -> out.writeDouble(((Number) value).doubleValue());
            case "uuid" -> out.writeUuid(Uuid.fromString((String) value));
            case "string" -> sized(value == null ? null : value.toString().getBytes(UTF_8), true);
            case "bytes" -> sized(value == null ? null : value.toString().getBytes(ISO_8859_1), false);
            case "records" -> sized(value == null ? null : Batches.build((List<?>) value, version), false);
            default -> structure(field.fields(), (Map<?, ?>) value);
        }
    }

    private void sized(byte[] value, boolean isString) {
        length(value == null ? -1 : value.length, isString);
        if (value != null) {
            out.writeByteArray(value);
        }
    }

    private void length(int length, boolean isString) {
        if (flexible) {
            out.writeUnsignedVarint(length + 1);
        } else if (isString) {
            out.writeShort((short) length);
        } else {
            out.writeInt(length);
        }
    }
}
