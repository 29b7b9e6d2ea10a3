package io.klamm.tools.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.klamm.tools.decode.Decoded;
import io.klamm.tools.decode.Fields;
import io.klamm.tools.frame.UserClass;
import java.util.HexFormat;
import java.util.function.Function;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Adds a record's key and value to its line. */
interface Payloads {
    void add(Record record, Fields line);

    static Payloads ofGroups() {
        return (record, line) -> Decoded.ofGroups(record, true)
                .ifPresentOrElse(
                        decoded -> add(decoded, line), () -> line.and("key", "of a kind that Klamm does not know"));
    }

    static Payloads ofTransactions() {
        return (record, line) -> add(Decoded.ofTransactions(record), line);
    }

    private static void add(Decoded<?> decoded, Fields line) {
        line.and("key", decoded.key(String::valueOf))
                .and("payload", requireNonNullElse(decoded.value(String::valueOf), "<DELETE>"));
    }

    /** Without a class, the bytes are taken for UTF-8. */
    static Payloads by(@Nullable String keyClass, @Nullable String valueClass) {
        Function<byte[], String> keys = decoder("--key-decoder-class", keyClass);
        Function<byte[], String> values = decoder("--value-decoder-class", valueClass);
        return (record, line) -> {
            if (record.hasKey()) {
                line.and("key", keys.apply(Utils.toArray(record.key())));
            }
            if (record.hasValue()) {
                line.and("payload", values.apply(Utils.toArray(record.value())));
            }
        };
    }

    private static Function<byte[], String> decoder(String flag, @Nullable String className) {
        String name = requireNonNullElse(className, "");
        return switch (name.replaceFirst("^(org\\.apache\\.kafka\\.tools\\.api|kafka\\.serializer)\\.", "")) {
            case "", "StringDecoder" -> bytes -> new String(bytes, UTF_8);
            case "DefaultDecoder" -> HexFormat.of()::formatHex;
            case "IntegerDecoder" -> bytes -> Integer.toString(Ints.fromByteArray(bytes));
            case "LongDecoder" -> bytes -> Long.toString(Longs.fromByteArray(bytes));
            default -> {
                UserClass.Call fromBytes = UserClass.create(flag, name).method("fromBytes", byte[].class);
                yield bytes -> String.valueOf(fromBytes.with((Object) bytes));
            }
        };
    }
}
