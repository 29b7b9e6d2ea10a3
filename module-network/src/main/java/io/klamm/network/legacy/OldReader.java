package io.klamm.network.legacy;

import io.klamm.network.wire.MalformedRequestException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.protocol.Readable;
import org.jspecify.annotations.Nullable;

/** Reads the strings and arrays of the versions before tagged fields. */
final class OldReader {
    private OldReader() {}

    static String string(Readable in) {
        return in.readString(in.readShort());
    }

    static @Nullable String nullableString(Readable in) {
        short length = in.readShort();
        return length < 0 ? null : in.readString(length);
    }

    static <T> List<T> array(Readable in, Supplier<T> element) {
        List<T> elements = nullableArray(in, element);
        if (elements == null) {
            throw new MalformedRequestException("an array that must be there is null");
        }
        return elements;
    }

    /** The count is not trusted: the list grows as elements are read, and a read past the frame throws. */
    static <T> @Nullable List<T> nullableArray(Readable in, Supplier<T> element) {
        int count = in.readInt();
        if (count < 0) {
            return null;
        }
        List<T> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(element.get());
        }
        return elements;
    }
}
