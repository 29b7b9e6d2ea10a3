package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static io.klamm.benchmarks.load.NotYetException.requireNone;
import static io.klamm.benchmarks.load.Wire.skip;

import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** An idempotent producer on a connection of its own. Each request has one batch for each of its partitions. */
final class Producer implements ProduceCall.Acks {
    final Connection link;

    private final String topic;
    private final List<Integer> partitions;
    private final List<byte[]> batches;
    private final Ledger ledger;
    private final long[] lastOffsets;
    private long id;
    private short epoch;
    private int sequence;
    private int inFlight;
    private int turn;

    Producer(Client client, int port, String topic, List<Integer> partitions, Batches.Kind kind, Ledger ledger)
            throws IOException {
        this.topic = topic;
        this.partitions = partitions;
        this.ledger = ledger;
        batches = Batches.of(kind);
        lastOffsets = new long[ledger.partitions()];
        Arrays.fill(lastOffsets, -1);
        link = client.open(port);
        link.reserve(partitions.size() * (kind.records() * (Batches.VALUE_BYTES + 20) + 128));
        // Asking on the new connection waits until it is accepted, so that many of them never overrun the backlog.
        client.retry(Moment.in(30), this::obtainId);
        turn = Math.floorMod(7 * id, batches.size());
    }

    private void obtainId() throws IOException {
        link.begin(ApiKeys.INIT_PRODUCER_ID, 1).putShort((short) -1).putInt(Connection.PATIENCE_MS);
        ByteBuffer in = skip(link.call(), 4);
        requireNone(in.getShort(), ApiKeys.INIT_PRODUCER_ID);
        id = in.getLong();
        epoch = in.getShort();
    }

    int inFlight() {
        return inFlight;
    }

    /** Readies the next request; the caller sends it. */
    void encode() {
        ByteBuffer out = ProduceCall.begin(link, topic, partitions.size());
        for (int partition : partitions) {
            byte[] batch = batches.get(turn++ % batches.size());
            int at = ProduceCall.putBatch(out, partition, batch);
            ledger.sent.add(
                    ledger.recordsPerBatch, batch.length, Batches.stamp(out, at, batch.length, id, epoch, sequence));
        }
        ProduceCall.finish(out);
        link.end();
        sequence += ledger.recordsPerBatch;
        inFlight++;
        ledger.requests++;
    }

    void takeAcks() throws IOException {
        do {
            link.fill();
            for (ByteBuffer in = link.poll(); in != null; in = link.poll()) {
                ProduceCall.readAcks(in, this);
                inFlight--;
                ledger.answered++;
            }
        } while (link.holdsInput());
    }

    void awaitAcks() throws IOException {
        link.await(SelectionKey.OP_READ);
        takeAcks();
    }

    @Override
    public void on(int partition, short error, long offset) {
        if (error != 0) {
            throw new IllegalStateException("Produce got " + Errors.forCode(error));
        }
        checkState(offset > lastOffsets[partition], "A connection's batches were reordered");
        lastOffsets[partition] = offset;
        ledger.acknowledged(partition, offset);
    }
}
