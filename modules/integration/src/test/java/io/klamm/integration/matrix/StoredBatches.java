package io.klamm.integration.matrix;

import com.google.common.collect.Streams;
import io.klamm.integration.fixture.BrokerProcess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** What a client's batches look like on the broker's disk. */
final class StoredBatches {
    private StoredBatches() {}

    /** The codecs in the first segment of a topic's first partition. */
    static Set<String> codecs(BrokerProcess broker, String topic) throws IOException {
        byte[] segment = Files.readAllBytes(broker.logDir().resolve(topic + "-0/00000000000000000000.log"));
        return Streams.stream(
                        MemoryRecords.readableRecords(ByteBuffer.wrap(segment)).batches())
                .map(batch -> batch.compressionType().name)
                .collect(Collectors.toSet());
    }
}
