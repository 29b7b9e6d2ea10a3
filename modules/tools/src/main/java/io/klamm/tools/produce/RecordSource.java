package io.klamm.tools.produce;

import java.io.IOException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Turns standard input into records. */
interface RecordSource extends AutoCloseable {
    /**
     * Null at the end of the input.
     *
     * @throws RecordTooLargeException after passing over a line that no request could hold
     */
    @Nullable
    ProducerRecord<byte[], byte[]> next() throws IOException;

    @Override
    default void close() {}
}
