package io.klamm.coordinator.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.IntMath;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields in the encodings of Kafka's protocol, and never allocates more than the input holds. Malformed input
 * throws {@link IllegalArgumentException} or {@link BufferUnderflowException}. One thread uses an instance.
 */
public final class FieldReader {
    private static final int NULL = -1;

    private final ByteBuffer in;
    private boolean flexible;

    public FieldReader(ByteBuffer in) {
        this.in = in.duplicate();
    }

    /** Reads the leading version, which decides the encoding of all that follows. */
    public short version(int latest, int firstFlexible) {
        short version = int16();
        if (version < 0 || version > latest) {
            throw new IllegalArgumentException("its version is " + version + ", and 0 to " + latest + " are known");
        }
        flexible = version >= firstFlexible;
        return version;
    }

    public byte int8() {
        return in.get();
    }

    public short int16() {
        return in.getShort();
    }

    public int int32() {
        return in.getInt();
    }

    public long int64() {
        return in.getLong();
    }

    public String string() {
        String text = nullableString();
        if (text == null) {
            throw new IllegalArgumentException("a string that is required is null");
        }
        return text;
    }

    @Nullable
    public String nullableString() {
        int length = flexible ? compactLength() : in.getShort();
        if (length == NULL) {
            return null;
        }
        // Most offsets have no metadata, and a million of them should share one empty string.
        String text = length == 0 ? "" : new String(take(length), UTF_8);
        if (!FieldWriter.fits(text)) {
            throw new IllegalArgumentException("a string is longer than " + FieldWriter.MAX_STRING_BYTES + " bytes");
        }
        return text;
    }

    public byte[] bytes() {
        return take(count());
    }

    /** The length of an array that may be null, which counts as empty. */
    public int nullableCount() {
        int count = flexible ? compactLength() : in.getInt();
        return count == NULL ? 0 : available(count);
    }

    /** Passes over bytes that may be null, and returns how many there were. */
    public int skipBytes() {
        int length = in.getInt();
        int skipped = length == NULL ? 0 : available(length);
        in.position(in.position() + skipped);
        return skipped;
    }

    /** An array, which is empty if it was null. */
    public int[] int32s() {
        int length = flexible ? compactLength() : in.getInt();
        int[] values = new int
                [length == NULL ? 0 : available(IntMath.saturatedMultiply(length, Integer.BYTES)) / Integer.BYTES];
        Arrays.setAll(values, i -> in.getInt());
        return values;
    }

    /** The length of an array. */
    public int count() {
        return available(flexible ? compactLength() : in.getInt());
    }

    /** Reads the end of a structure, and returns its tagged fields. */
    public Map<Integer, byte[]> tags() {
        if (!flexible) {
            return Map.of();
        }
        Map<Integer, byte[]> tags = new HashMap<>();
        for (int left = available(ByteUtils.readUnsignedVarint(in)); left > 0; left--) {
            int tag = ByteUtils.readUnsignedVarint(in);
            tags.put(tag, take(ByteUtils.readUnsignedVarint(in)));
        }
        return tags;
    }

    /** Reads the end of a structure, and returns a reader of the field with tag 0 if that is there. */
    @Nullable
    public FieldReader firstTag() {
        byte[] field = tags().get(0);
        if (field == null) {
            return null;
        }
        FieldReader tagged = new FieldReader(ByteBuffer.wrap(field));
        tagged.flexible = true;
        return tagged;
    }

    private int compactLength() {
        return ByteUtils.readUnsignedVarint(in) - 1;
    }

    private byte[] take(int length) {
        byte[] bytes = new byte[available(length)];
        in.get(bytes);
        return bytes;
    }

    private int available(int length) {
        if (length < 0 || length > in.remaining()) {
            throw new IllegalArgumentException("a length is " + length + " where " + in.remaining() + " bytes remain");
        }
        return length;
    }
}
