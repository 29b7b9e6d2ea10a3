package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;

/**
 * Times records from produce to a waiting fetch, on partition 0. The loop is open: a record that a full window holds up
 * is timed from when it was due, so that stalls count in full.
 */
public final class LatencyProbe {
    private static final int WINDOW = 5;
    private static final long LEAD_NANOS = 20_000_000;

    /** The percentiles of the delay, and what was sent. */
    public record Result(double p50Micros, double p99Micros, Tally sent) {}

    private final int count;
    private final long gapNanos;
    private final AtomicLongArray sentAtNanos;
    private final Moment giveUp;

    private LatencyProbe(int perSecond, double seconds) {
        count = (int) (perSecond * seconds);
        gapNanos = 1_000_000_000L / perSecond;
        sentAtNanos = new AtomicLongArray(count);
        giveUp = Moment.in(seconds + Connection.PATIENCE_MS / 1e3);
    }

    public static Result run(Client client, String topic, int perSecond, double seconds) throws IOException {
        Leaders leaders = Leaders.of(client, topic);
        int port = leaders.ports().get(0);
        long[] starts = leaders.endOffsets(client);
        Ledger ledger = new Ledger(starts, 1);
        Producer producer = new Producer(client, port, topic, List.of(0), Batches.Kind.SINGLE, ledger);
        Connection link = client.open(port);
        LatencyProbe probe = new LatencyProbe(perSecond, seconds);

        Future<long[]> consumer = Background.start(() -> probe.consume(new Fetcher(topic, starts, false), link));
        probe.produce(producer);
        long[] delays = requireNonNull(Futures.getUnchecked(consumer));

        ledger.settle(leaders.endOffsets(client));
        Arrays.sort(delays);
        return new Result(delays[delays.length / 2] / 1e3, delays[(int) (delays.length * 0.99)] / 1e3, ledger.sent);
    }

    private void produce(Producer producer) throws IOException {
        long due = System.nanoTime() + LEAD_NANOS;
        boolean heldUp = false;
        for (int i = 0; i < count; i++) {
            checkState(!giveUp.hasPassed(), "The broker cannot keep up with the rate");
            for (long early = due - System.nanoTime(); early > 0; early = due - System.nanoTime()) {
                LockSupport.parkNanos(early);
                heldUp = false;
            }
            producer.takeAcks();
            while (producer.inFlight() == WINDOW) {
                producer.awaitAcks();
                heldUp = true;
            }
            producer.encode();
            sentAtNanos.set(i, heldUp ? due : System.nanoTime());
            producer.link.send();
            due += gapNanos;
        }
        while (producer.inFlight() > 0) {
            producer.awaitAcks();
        }
    }

    private long[] consume(Fetcher fetcher, Connection link) throws IOException {
        long[] delays = new long[count];
        int seen = 0;
        while (seen < count) {
            checkState(!giveUp.hasPassed(), "Records never arrived");
            fetcher.fetch(link, List.of(0));
            long now = System.nanoTime();
            for (; seen < fetcher.read.records(); seen++) {
                checkState(sentAtNanos.get(seen) != 0, "A record was fetched that was never sent");
                delays[seen] = now - sentAtNanos.get(seen);
            }
        }
        return delays;
    }
}
