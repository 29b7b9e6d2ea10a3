package io.klamm.benchmarks.workloads;

import static com.google.common.base.Preconditions.checkState;

import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.load.Client;
import io.klamm.benchmarks.load.Fetcher;
import io.klamm.benchmarks.load.Flood;
import io.klamm.benchmarks.load.Tally;
import io.klamm.benchmarks.load.Topics;
import io.klamm.benchmarks.servers.Broker;
import io.klamm.benchmarks.servers.Cluster;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** The topic of one run, which has a replica on every broker and remembers what was sent to it. */
final class RunTopic {
    private static final int PARTITIONS = 8;
    private static final AtomicInteger MADE = new AtomicInteger();

    final String name = "race" + MADE.incrementAndGet();
    final Tally sent = new Tally();

    private final Cluster cluster;

    RunTopic(Cluster cluster) throws IOException {
        this(cluster, PARTITIONS);
    }

    RunTopic(Cluster cluster, int partitions) throws IOException {
        this.cluster = cluster;
        try (Client client = cluster.client()) {
            Topics.createAndAwait(
                    client, name, Topics.Layout.of(partitions, cluster.brokers().size()));
        }
    }

    Flood.Result produce(Flood flood, Listener listener) throws IOException {
        try (Client client = listener.clientOf(cluster)) {
            Flood.Result result = flood.run(client, name);
            sent.add(result.sent());
            return result;
        }
    }

    /** Checks that the topic holds what was sent. */
    void verify() throws IOException {
        Tally read = readBack();
        checkState(read.matches(sent), "Sent %s, but read back %s", sent, read);
    }

    /** Reads it all, and checks that every replica has it in its files. */
    Tally readBack() throws IOException {
        try (Client client = cluster.client()) {
            Tally read = Fetcher.readBack(client, name);
            for (Broker broker : cluster.brokers()) {
                long stored = bytesOn(broker);
                checkState(
                        stored >= read.bytes(),
                        "%s bytes were acknowledged, but a replica's files hold %s",
                        read.bytes(),
                        stored);
            }
            return read;
        }
    }

    /** Returns once its records have left the disk, so that the next run does not pay for that. */
    void delete() throws IOException {
        try (Client client = cluster.client()) {
            Topics.delete(client, name);
        }
        Moment giveUp = Moment.in(45);
        while (cluster.brokers().stream().anyMatch(broker -> bytesOn(broker) > 0)) {
            checkState(!giveUp.hasPassed(), "The files of the deleted topic %s are still there", name);
            Moment.sleep(0.05);
        }
    }

    void verifyAndDelete() throws IOException {
        verify();
        delete();
    }

    private long bytesOn(Broker broker) {
        return broker.bytesOnDisk(name + "-");
    }
}
