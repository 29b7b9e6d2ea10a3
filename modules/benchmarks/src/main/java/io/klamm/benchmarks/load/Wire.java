package io.klamm.benchmarks.load;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The protocol's primitive types. Each method returns its buffer where it can, so that calls chain. */
final class Wire {
    private Wire() {}

    static ByteBuffer putVarint(ByteBuffer out, int value) {
        int rest = value;
        for (; rest >= 128; rest >>>= 7) {
            out.put((byte) (rest | 128));
        }
        return out.put((byte) rest);
    }

    static int varint(ByteBuffer in) {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = in.get();
            value |= (next & 127) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    static ByteBuffer putString(ByteBuffer out, String text) {
        return out.putShort((short) text.length()).put(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    static ByteBuffer putCompactString(ByteBuffer out, String text) {
        return putVarint(out, text.length() + 1).put(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    static ByteBuffer skip(ByteBuffer in, int bytes) {
        return in.position(in.position() + bytes);
    }

    static ByteBuffer skipString(ByteBuffer in) {
        return skip(in, Math.max(0, in.getShort()));
    }

    static ByteBuffer skipCompactString(ByteBuffer in) {
        return skip(in, Math.max(0, varint(in) - 1));
    }

    static ByteBuffer skipTags(ByteBuffer in) {
        for (int left = varint(in); left > 0; left--) {
            varint(in);
            skip(in, varint(in));
        }
        return in;
    }
}
