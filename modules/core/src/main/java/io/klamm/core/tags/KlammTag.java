package io.klamm.core.tags;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.kafka.common.protocol.Message;
import org.apache.kafka.common.protocol.types.RawTaggedField;

/**
 * The one tagged field (KIP-482) by which Klamm tells what Kafka's messages have no room for. A reply has it only if the
 * request did, so no other client ever meets it. Kafka passes over it. A later release may append to a payload.
 */
public final class KlammTag {
    /** Far above Kafka's own, which count from 0. */
    public static final int NUMBER = 19_276;

    /** Writes a payload. */
    interface Writer {
        void write(DataOutput out) throws IOException;
    }

    /** Reads a payload. */
    interface Reader<T> {
        T read(DataInput in) throws IOException;
    }

    private KlammTag() {}

    /** What a request carries, except ListOffsets, where it holds offsets. */
    public static RawTaggedField question() {
        return new RawTaggedField(NUMBER, new byte[0]);
    }

    public static boolean isIn(Message message) {
        return message.unknownTaggedFields().stream().anyMatch(field -> field.tag() == NUMBER);
    }

    static void write(Message message, Writer payload) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            payload.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        message.unknownTaggedFields().add(new RawTaggedField(NUMBER, bytes.toByteArray()));
    }

    /** A payload that cannot be read counts as none. */
    static <T> Optional<T> read(Message message, Reader<T> payload) {
        for (RawTaggedField field : message.unknownTaggedFields()) {
            if (field.tag() == NUMBER) {
                try {
                    return Optional.of(payload.read(new DataInputStream(new ByteArrayInputStream(field.data()))));
                } catch (IOException malformed) {
                    return Optional.empty();
                }
            }
        }
        return Optional.empty();
    }
}
