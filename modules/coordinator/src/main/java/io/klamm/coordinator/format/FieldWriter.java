package io.klamm.coordinator.format;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Writes fields in the encodings of Kafka's protocol. One thread uses an instance. */
public final class FieldWriter {
    public static final int MAX_STRING_BYTES = Short.MAX_VALUE;

    private static final int MAX_BYTES_PER_CHAR = 3;

    private final ByteArrayDataOutput out = ByteStreams.newDataOutput();

    private final boolean flexible;

    /** Begins with {@code version}, and writes lengths of fixed width. */
    public FieldWriter(int version) {
        this.flexible = false;
        out.writeShort(version);
    }

    private FieldWriter() {
        this.flexible = true;
    }

    /** Begins with nothing, and writes lengths as varints. */
    public static FieldWriter flexible() {
        return new FieldWriter();
    }

    /**
     * Whether {@code text} can be stored and sent. A request's string may not: each byte of it that was not UTF-8 has
     * become a character that takes three.
     */
    public static boolean fits(String text) {
        return text.length() <= MAX_STRING_BYTES / MAX_BYTES_PER_CHAR
                || text.getBytes(UTF_8).length <= MAX_STRING_BYTES;
    }

    public FieldWriter int8(int value) {
        out.writeByte(value);
        return this;
    }

    public FieldWriter int16(int value) {
        out.writeShort(value);
        return this;
    }

    public FieldWriter int32(int value) {
        out.writeInt(value);
        return this;
    }

    public FieldWriter int64(long value) {
        out.writeLong(value);
        return this;
    }

    public FieldWriter string(@Nullable String text) {
        if (text == null) {
            return stringLength(-1);
        }
        byte[] bytes = text.getBytes(UTF_8);
        checkArgument(bytes.length <= MAX_STRING_BYTES, "A string of %s bytes cannot be stored", bytes.length);
        stringLength(bytes.length);
        out.write(bytes);
        return this;
    }

    public FieldWriter bytes(byte[] bytes) {
        count(bytes.length);
        out.write(bytes);
        return this;
    }

    public FieldWriter uuid(Uuid id) {
        return int64(id.getMostSignificantBits()).int64(id.getLeastSignificantBits());
    }

    /** The length of an array. */
    public FieldWriter count(int count) {
        return flexible ? varint(count + 1) : int32(count);
    }

    public FieldWriter int32s(List<Integer> values) {
        count(values.size());
        values.forEach(out::writeInt);
        return this;
    }

    /** Ends a structure of the flexible encoding. */
    public FieldWriter noTags() {
        return varint(0);
    }

    /** Ends a structure of the flexible encoding with one tagged field, whose tag is 0. */
    public FieldWriter firstTag(FieldWriter field) {
        byte[] bytes = field.toBytes();
        varint(1).varint(0).varint(bytes.length);
        out.write(bytes);
        return this;
    }

    public byte[] toBytes() {
        return out.toByteArray();
    }

    private FieldWriter stringLength(int length) {
        return flexible ? varint(length + 1) : int16(length);
    }

    private FieldWriter varint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.writeByte(rest | 0x80);
        }
        return int8(rest);
    }
}
