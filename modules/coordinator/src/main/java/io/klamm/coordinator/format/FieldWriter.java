package io.klamm.coordinator.format;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import org.jspecify.annotations.Nullable;

/** Writes fields with the fixed-width lengths of Kafka's protocol. One thread uses an instance. */
public final class FieldWriter {
    public static final int MAX_STRING_BYTES = Short.MAX_VALUE;

    private static final int MAX_BYTES_PER_CHAR = 3;

    private final ByteArrayDataOutput out = ByteStreams.newDataOutput();

    public FieldWriter(int version) {
        out.writeShort(version);
    }

    /**
     * Whether {@code text} can be stored and sent. A request's string may not: each byte of it that was not UTF-8 has
     * become a character that takes three.
     */
    public static boolean fits(String text) {
        return text.length() <= MAX_STRING_BYTES / MAX_BYTES_PER_CHAR
                || text.getBytes(UTF_8).length <= MAX_STRING_BYTES;
    }

    public FieldWriter int8(int value) { out.writeByte(value); return this; }

public FieldWriter int16(int value) { out.writeShort(value); return this; }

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
            out.writeShort(-1);
            return this;
        }
        byte[] bytes = text.getBytes(UTF_8);
        checkArgument(bytes.length <= MAX_STRING_BYTES, "A string of %s bytes cannot be stored", bytes.length);
        out.writeShort(bytes.length);
        out.write(bytes);
        return this;
    }

    public FieldWriter bytes(byte[] bytes) {
        out.writeInt(bytes.length);
        out.write(bytes);
        return this;
    }

    public byte[] toBytes() {
        return out.toByteArray();
    }
}
