package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static io.klamm.benchmarks.load.NotYetException.requireNone;
import static io.klamm.benchmarks.load.Wire.putCompactString;
import static io.klamm.benchmarks.load.Wire.putVarint;
import static io.klamm.benchmarks.load.Wire.skip;
import static io.klamm.benchmarks.load.Wire.skipCompactString;
import static io.klamm.benchmarks.load.Wire.skipTags;
import static io.klamm.benchmarks.load.Wire.varint;

import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiKeys;

/** Reads a topic by Fetch v12, with the stock consumer's wait and size limits, and checks that offsets follow on. */
public final class Fetcher {
    private static final int MAX_WAIT_MS = 500;
    private static final int MAX_BYTES = 50 << 20;
    private static final int PARTITION_MAX_BYTES = 1 << 20;

    /** What was read, and in what time. */
    public record Result(double seconds, Tally read) {}

    final Tally read = new Tally();

    private final String topic;
    private final long[] next;
    private final boolean checksChecksums;

    Fetcher(String topic, long[] starts, boolean checksChecksums) {
        this.topic = topic;
        this.checksChecksums = checksChecksums;
        next = starts.clone();
    }

    /** Reads the topic from its start, over and over, until a pass ends beyond either limit. */
    public static Result catchUp(Client client, String topic, double seconds, long maxBytes) throws IOException {
        Leaders leaders = Leaders.of(client, topic);
        long[] ends = leaders.endOffsets(client);
        checkState(Arrays.stream(ends).sum() > 0, "There is nothing to fetch");
        Tally read = new Tally();
        Moment started = Moment.now();
        do {
            read.add(readAll(client, leaders, ends, false));
        } while (started.secondsSince() < seconds && read.bytes() < maxBytes);
        return new Result(started.secondsSince(), read);
    }

    /** Reads the topic once, and checks every checksum and that all replicas are in sync. */
    public static Tally readBack(Client client, String topic) throws IOException {
        Leaders leaders = Leaders.of(client, topic);
        return readAll(client, leaders, leaders.endOffsets(client), true);
    }

    private static Tally readAll(Client client, Leaders leaders, long[] ends, boolean checksChecksums)
            throws IOException {
        Fetcher fetcher = new Fetcher(leaders.topic(), new long[ends.length], checksChecksums);
        Moment giveUp = Moment.in(Connection.PATIENCE_MS / 1e3);
        for (Map.Entry<Integer, List<Integer>> led : leaders.partitionsByPort().entrySet()) {
            List<Integer> behind = led.getValue();
            while (true) {
                behind.removeIf(partition -> fetcher.next[partition] >= ends[partition]);
                if (behind.isEmpty()) {
                    break;
                }
                checkState(!giveUp.hasPassed(), "Fetch never reached the end offsets");
                fetcher.fetch(client.to(led.getKey()), behind);
            }
        }
        checkState(Arrays.equals(fetcher.next, ends), "Fetch went past the end offsets");
        return fetcher.read;
    }

    void fetch(Connection link, List<Integer> partitions) throws IOException {
        encode(link, partitions);
        ByteBuffer in = skip(skipTags(link.call()), 4);
        requireNone(in.getShort(), ApiKeys.FETCH);
        if (varint(skip(in, 4)) < 2) {
            return;
        }
        for (int left = varint(skipCompactString(in)) - 1; left > 0; left--) {
            int partition = in.getInt();
            requireNone(in.getShort(), ApiKeys.FETCH);
            // The high watermark is skipped: Kafka's own can lag the records in the same response.
            checkState(varint(skip(in, 24)) <= 1, "Fetch names aborted transactions where there are none");
            int length = Math.max(0, varint(skip(in, 4)) - 1);
            take(partition, in.slice(in.position(), length));
            skipTags(skip(in, length));
        }
    }

    private void encode(Connection link, List<Integer> partitions) {
        link.reserve(partitions.size() * 40);
        ByteBuffer out = link.begin(ApiKeys.FETCH, 12).put((byte) 0);
        // A consumer that waits for one byte, reads uncommitted records, and has no session.
        out.putInt(-1)
                .putInt(MAX_WAIT_MS)
                .putInt(1)
                .putInt(MAX_BYTES)
                .put((byte) 0)
                .putInt(0)
                .putInt(-1);
        putVarint(putCompactString(out.put((byte) 2), topic), partitions.size() + 1);
        for (int partition : partitions) {
            out.putInt(partition).putInt(-1).putLong(next[partition]).putInt(-1).putLong(-1);
            out.putInt(PARTITION_MAX_BYTES).put((byte) 0);
        }
        out.put((byte) 0).put((byte) 1).put((byte) 1).put((byte) 0);
    }

    /** The last batch may be cut short. */
    private void take(int partition, ByteBuffer batches) {
        int at = 0;
        while (batches.limit() - at >= Batches.HEADER_BYTES) {
            int size = batches.getInt(at + Batches.LENGTH) + Batches.PREFIX_BYTES;
            if (size > batches.limit() - at) {
                return;
            }
            int count = batches.getInt(at + Batches.COUNT);
            int checksum = batches.getInt(at + Batches.CRC);
            checkState(
                    size > Batches.HEADER_BYTES && count > 0 && batches.getInt(at + Batches.LAST_DELTA) == count - 1,
                    "A fetched batch is malformed");
            checkState(batches.getLong(at) == next[partition], "The fetched offsets have a gap or a repeat");
            checkState(
                    !checksChecksums || checksum == Batches.checksum(batches, at, size),
                    "A fetched batch fails its checksum");
            next[partition] += count;
            read.add(count, size, checksum);
            at += size;
        }
    }
}
