package io.klamm.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.tools.frame.Knobs;
import io.klamm.tools.frame.UserClass;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Passes a record's parts through the deserializers that the formatter's properties name. Null stays null. */
final class Deserializers implements AutoCloseable {
    private final @Nullable Deserializer<?> keys;
    private final @Nullable Deserializer<?> values;
    private final @Nullable Deserializer<?> headers;

    Deserializers(Knobs knobs) {
        keys = create(knobs, "key.deserializer", true);
        values = create(knobs, "value.deserializer", false);
        // Kafka's help gives the second spelling.
        headers = create(
                knobs,
                knobs.text("header.deserializer").isPresent() ? "header.deserializer" : "headers.deserializer",
                false);
    }

    private static @Nullable Deserializer<?> create(Knobs knobs, String property, boolean forKeys) {
        Optional<String> className = knobs.text(property);
        if (className.isEmpty()) {
            return null;
        }
        Deserializer<?> deserializer =
                UserClass.create(property, className.get().strip()).as(Deserializer.class);
        deserializer.configure(knobs.under(property + "."), forKeys);
        return deserializer;
    }

    byte @Nullable [] key(ConsumerRecord<byte[], byte[]> record) {
        return apply(keys, record, record.key());
    }

    byte @Nullable [] value(ConsumerRecord<byte[], byte[]> record) {
        return apply(values, record, record.value());
    }

    byte @Nullable [] header(ConsumerRecord<byte[], byte[]> record, Header header) {
        return apply(headers, record, header.value());
    }

    private static byte @Nullable [] apply(
            @Nullable Deserializer<?> deserializer, ConsumerRecord<byte[], byte[]> record, byte @Nullable [] bytes) {
        if (deserializer == null || bytes == null) {
            return bytes;
        }
        Object value = deserializer.deserialize(record.topic(), record.headers(), bytes);
        return value == null ? null : value.toString().getBytes(UTF_8);
    }

    @Override
    public void close() {
        Stream.of(keys, values, headers).filter(Objects::nonNull).forEach(Deserializer::close);
    }
}
