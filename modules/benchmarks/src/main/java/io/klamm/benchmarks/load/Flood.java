package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;

import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Produces as fast as the broker answers, from one thread, until either limit is reached.
 *
 * @param window the requests that a connection may have in flight
 * @param toAllPartitions whether each request has a batch for every partition of its broker, rather than for one
 */
public record Flood(
        int connections, int window, Batches.Kind batch, boolean toAllPartitions, double seconds, long maxBytes) {
    /** What a flood sent. All of it was acknowledged. */
    public record Result(double seconds, long requests, Tally sent) {}

    public Flood over(int otherConnections, int otherWindow) {
        return new Flood(otherConnections, otherWindow, batch, toAllPartitions, seconds, maxBytes);
    }

    public Flood lasting(double otherSeconds) {
        return new Flood(connections, window, batch, toAllPartitions, otherSeconds, maxBytes);
    }

    public Flood upTo(long otherMaxBytes) {
        return new Flood(connections, window, batch, toAllPartitions, seconds, otherMaxBytes);
    }

    public Result run(Client client, String topic) throws IOException {
        Leaders leaders = Leaders.of(client, topic);
        Ledger ledger = new Ledger(leaders.endOffsets(client), batch.records());
        double took;
        try (Selector selector = Selector.open()) {
            for (Producer producer : producers(client, leaders, ledger)) {
                producer.link.moveTo(selector, producer);
            }
            Moment started = Moment.now();
            pump(selector, ledger);
            took = started.secondsSince();
        }
        ledger.settle(leaders.endOffsets(client));
        return new Result(took, ledger.requests, ledger.sent);
    }

    private List<Producer> producers(Client client, Leaders leaders, Ledger ledger) throws IOException {
        List<Producer> producers = new ArrayList<>();
        for (int i = 0; i < connections; i++) {
            int own = i % leaders.ports().size();
            Map<Integer, List<Integer>> targets = toAllPartitions
                    ? leaders.partitionsByPort()
                    : Map.of(leaders.ports().get(own), List.of(own));
            for (Map.Entry<Integer, List<Integer>> led : targets.entrySet()) {
                producers.add(new Producer(client, led.getKey(), leaders.topic(), led.getValue(), batch, ledger));
            }
        }
        return producers;
    }

    private void pump(Selector selector, Ledger ledger) throws IOException {
        Moment deadline = Moment.in(seconds);
        do {
            checkState(selector.select(Connection.PATIENCE_MS) > 0, "Produce got no answer");
            boolean more = !deadline.hasPassed();
            for (SelectionKey key : selector.selectedKeys()) {
                serve(key, more, ledger);
            }
            selector.selectedKeys().clear();
        } while (ledger.answered < ledger.requests);
    }

    private void serve(SelectionKey key, boolean more, Ledger ledger) throws IOException {
        Producer producer = (Producer) key.attachment();
        if (key.isReadable()) {
            producer.takeAcks();
        }
        boolean drained = producer.link.flush();
        while (drained && more && producer.inFlight() < window && ledger.sent.bytes() < maxBytes) {
            producer.encode();
            drained = producer.link.flush();
        }
        key.interestOps(drained ? SelectionKey.OP_READ : SelectionKey.OP_READ | SelectionKey.OP_WRITE);
    }
}
