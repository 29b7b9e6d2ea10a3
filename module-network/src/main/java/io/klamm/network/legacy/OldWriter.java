package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds a reply of the versions before tagged fields. One thread uses it. */
final class OldWriter {
    private final ByteBuf bytes = Unpooled.buffer();

    OldWriter bool(boolean value) {
        bytes.writeBoolean(value);
        return this;
    }

    OldWriter int8(byte value) {
        bytes.writeByte(value);
        return this;
    }

    OldWriter int16(short value) {
        bytes.writeShort(value);
        return this;
    }

    OldWriter int32(int value) {
        bytes.writeInt(value);
        return this;
    }

    OldWriter int64(long value) {
        bytes.writeLong(value);
        return this;
    }

    OldWriter string(@Nullable String value) {
        if (value == null) {
            return int16((short) -1);
        }
        byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
        if (utf8.length > Short.MAX_VALUE) {
            throw new IllegalArgumentException("A string of " + utf8.length + " bytes does not fit in a reply");
        }
        bytes.writeShort(utf8.length).writeBytes(utf8);
        return this;
    }

    <T> OldWriter array(Collection<T> elements, Consumer<T> element) {
        bytes.writeInt(elements.size());
        elements.forEach(element);
        return this;
    }

    Codec.Body body() {
        ByteBuffer written = bytes.nioBuffer();
        return new Codec.Body(written.remaining(), written.remaining(), out -> out.writeByteBuffer(written));
    }
}
