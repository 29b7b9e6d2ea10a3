package io.klamm.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.klamm.tools.frame.Knobs;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** The default formatter: the chosen fields of a record on one line, with its bytes as they are. */
final class PlainFormatter implements MessageFormatter {
    private static final String ABSENT = "NOT_PRESENT";

    /** One column of the line. */
    private interface Field {
        byte @Nullable [] of(ConsumerRecord<byte[], byte[]> record);
    }

    private final Deserializers deserializers;
    private final List<Field> fields = new ArrayList<>();
    private final byte[] fieldSeparator;
    private final byte[] lineSeparator;
    private final byte[] headersSeparator;
    private final byte[] nullLiteral;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    PlainFormatter(Knobs knobs) {
        deserializers = new Deserializers(knobs);
        fieldSeparator = bytes(knobs.text("key.separator").orElse("\t"));
        lineSeparator = bytes(knobs.text("line.separator").orElse("\n"));
        headersSeparator = bytes(knobs.text("headers.separator").orElse(","));
        nullLiteral = bytes(knobs.text("null.literal").orElse("null"));
        choose(
                knobs,
                "timestamp",
                record -> bytes(
                        record.timestampType() == TimestampType.NO_TIMESTAMP_TYPE
                                ? "NO_TIMESTAMP"
                                : record.timestampType() + ":" + record.timestamp()));
        choose(knobs, "partition", record -> bytes("Partition:" + record.partition()));
        choose(knobs, "offset", record -> bytes("Offset:" + record.offset()));
        choose(
                knobs,
                "delivery",
                record -> bytes("Delivery:"
                        + record.deliveryCount().map(String::valueOf).orElse(ABSENT)));
        choose(
                knobs,
                "epoch",
                record -> bytes(
                        "Epoch:" + record.leaderEpoch().map(String::valueOf).orElse(ABSENT)));
        choose(knobs, "headers", this::headers);
        choose(knobs, "key", deserializers::key);
        choose(knobs, "value", deserializers::value);
    }

    private void choose(Knobs knobs, String name, Field field) {
        if (knobs.isOn("print." + name, name.equals("value"))) {
            fields.add(field);
        }
    }

    /** A deserializer that fails leaves no half of a line. */
    @Override
    public void writeTo(ConsumerRecord<byte[], byte[]> record, PrintStream out) {
        line.reset();
        for (int i = 0; i < fields.size(); i++) {
            line.writeBytes(requireNonNullElse(fields.get(i).of(record), nullLiteral));
            line.writeBytes(i + 1 < fields.size() ? fieldSeparator : lineSeparator);
        }
        out.writeBytes(line.toByteArray());
    }

    private byte[] headers(ConsumerRecord<byte[], byte[]> record) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (Header header : record.headers()) {
            if (text.size() > 0) {
                text.writeBytes(headersSeparator);
            }
            text.writeBytes(bytes(header.key() + ":"));
            text.writeBytes(requireNonNullElse(deserializers.header(record, header), nullLiteral));
        }
        return text.size() == 0 ? bytes("NO_HEADERS") : text.toByteArray();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    @Override
    public void close() {
        deserializers.close();
    }
}
