package io.klamm.tools.produce;

import static java.util.Objects.requireNonNull;

import io.klamm.tools.frame.Knobs;
import io.klamm.tools.frame.UserClass;
import java.io.InputStream;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The records of an operator's own reader: a {@code RecordReader}, or a {@code MessageReader} of Kafka 2. */
final class UserRecords implements RecordSource {
    private final UserClass reader;
    private final Supplier<@Nullable Object> records;

    UserRecords(UserClass reader, InputStream in, Knobs knobs) {
        this.reader = reader;
        Optional<UserClass.Call> readMessage = reader.find("readMessage");
        if (readMessage.isPresent()) {
            reader.find("init", InputStream.class, Properties.class)
                    .ifPresent(init -> init.with(in, knobs.asProperties()));
            records = readMessage.get()::with;
        } else {
            reader.find("configure", Map.class).ifPresent(configure -> configure.with(knobs.under("")));
            Iterator<?> all = (Iterator<?>) requireNonNull(
                    reader.method("readRecords", InputStream.class).with(in));
            records = () -> all.hasNext() ? all.next() : null;
        }
    }

    @Override
    @SuppressWarnings("unchecked") // Both interfaces promise bytes, and the producer's serializer checks it.
    public @Nullable ProducerRecord<byte[], byte[]> next() {
        return (ProducerRecord<byte[], byte[]>) records.get();
    }

    @Override
    public void close() {
        reader.find("close").ifPresent(UserClass.Call::with);
    }
}
