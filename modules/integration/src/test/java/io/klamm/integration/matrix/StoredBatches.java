package io.klamm.integration.matrix;

import com.google.common.collect.Streams;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** What a client's batches look like on the broker's disk. */
final class StoredBatches {
    private StoredBatches() {}

    /** The codecs of the records in a log's bytes. The markers of transactions are never compressed. */
    static Set<String> codecs(byte[] log) {
        return Streams.stream(
                        MemoryRecords.readableRecords(ByteBuffer.wrap(log)).batches())
                .filter(batch -> !batch.isControlBatch())
                .map(batch -> batch.compressionType().name)
                .collect(Collectors.toSet());
    }
}
