package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static io.klamm.benchmarks.load.Wire.putCompactString;
import static io.klamm.benchmarks.load.Wire.putVarint;
import static io.klamm.benchmarks.load.Wire.skip;
import static io.klamm.benchmarks.load.Wire.skipCompactString;
import static io.klamm.benchmarks.load.Wire.skipTags;
import static io.klamm.benchmarks.load.Wire.varint;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;

/** Produce v9 for one topic, with acks=all. */
final class ProduceCall {
    private static final int TIMEOUT_MS = 30_000;

    /** Takes each partition's answer. */
    interface Acks {
        void on(int partition, short error, long offset);
    }

    private ProduceCall() {}

    /** Writes the request up to its first partition. */
    static ByteBuffer begin(Connection link, String topic, int partitions) {
        ByteBuffer out = link.begin(ApiKeys.PRODUCE, 9).put((byte) 0);
        out.put((byte) 0).putShort((short) -1).putInt(TIMEOUT_MS).put((byte) 2);
        return putVarint(putCompactString(out, topic), partitions + 1);
    }

    /** Returns where the batch begins. */
    static int putBatch(ByteBuffer out, int partition, byte[] batch) {
        int at = putVarint(out.putInt(partition), batch.length + 1).position();
        out.put(batch).put((byte) 0);
        return at;
    }

    /** Writes the tagged fields of the topic and of the request. */
    static void finish(ByteBuffer out) {
        out.putShort((short) 0);
    }

    /** Sends {@code batch} to each partition, and returns as {@link #readAcks} does. */
    static short once(Connection link, String topic, List<Integer> partitions, byte[] batch, Acks acks)
            throws IOException {
        link.reserve(partitions.size() * (batch.length + 16));
        ByteBuffer out = begin(link, topic, partitions.size());
        partitions.forEach(partition -> putBatch(out, partition, batch));
        finish(out);
        return readAcks(link.call(), acks);
    }

    /** Returns an error code from the response, or 0 if it has none. */
    static short readAcks(ByteBuffer in, Acks acks) {
        short found = 0;
        checkState(varint(skipTags(in)) == 2, "Produce must answer for one topic");
        for (int left = varint(skipCompactString(in)) - 1; left > 0; left--) {
            int partition = in.getInt();
            short error = in.getShort();
            acks.on(partition, error, in.getLong());
            found = error == 0 ? found : error;
            for (int recordErrors = varint(skip(in, 16)) - 1; recordErrors > 0; recordErrors--) {
                skipTags(skipCompactString(skip(in, 4)));
            }
            skipTags(skipCompactString(in));
        }
        return found;
    }
}
