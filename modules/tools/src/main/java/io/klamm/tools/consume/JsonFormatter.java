package io.klamm.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Streams;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Knobs;
import java.io.PrintStream;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** {@code --json}: one object on a line for each record, whose bytes are taken for UTF-8. */
final class JsonFormatter implements MessageFormatter {
    private record Line(
            String topic,
            int partition,
            long offset,
            long timestamp,
            TimestampType timestampType,
            List<NamedValue> headers,
            @Nullable String key,
            @Nullable String value) {}

    private record NamedValue(String key, @Nullable String value) {}

    private final Deserializers deserializers;

    JsonFormatter(Knobs knobs) {
        deserializers = new Deserializers(knobs);
    }

    @Override
    public void writeTo(ConsumerRecord<byte[], byte[]> record, PrintStream out) {
        out.println(JsonOutput.text(new Line(
                record.topic(),
                record.partition(),
                record.offset(),
                record.timestamp(),
                record.timestampType(),
                Streams.stream(record.headers())
                        .map(header -> new NamedValue(header.key(), text(deserializers.header(record, header))))
                        .toList(),
                text(deserializers.key(record)),
                text(deserializers.value(record)))));
    }

    static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    @Override
    public void close() {
        deserializers.close();
    }
}
