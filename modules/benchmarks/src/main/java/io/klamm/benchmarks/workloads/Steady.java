package io.klamm.benchmarks.workloads;

import static com.google.common.base.Preconditions.checkState;

import io.klamm.benchmarks.load.Batches;
import io.klamm.benchmarks.load.Client;
import io.klamm.benchmarks.load.CommittingGroup;
import io.klamm.benchmarks.load.Damage;
import io.klamm.benchmarks.load.Fetcher;
import io.klamm.benchmarks.load.Flood;
import io.klamm.benchmarks.load.LatencyProbe;
import io.klamm.benchmarks.load.Tally;
import io.klamm.benchmarks.report.Figure;
import io.klamm.benchmarks.servers.Cluster;
import io.klamm.benchmarks.servers.Tool;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The workloads for a cluster that stays up. Each makes a topic, times its load, reads all back, and deletes it. */
public final class Steady {
    public static final Flood SMALL = new Flood(16, 5, Batches.Kind.SINGLE, false, 2.5, 500_000_000);
    public static final Flood BULK = new Flood(4, 5, Batches.Kind.FULL, true, 4, 1_000_000_000);
    public static final Flood LZ4 = new Flood(4, 5, Batches.Kind.FULL_LZ4, true, 2.5, 400_000_000);

    private static final Flood BACKLOG = BULK.upTo(400_000_000);
    private static final int STOCK_RECORDS = 2_000_000;
    private static final Pattern STOCK_RATE =
            Pattern.compile("(?m)^" + STOCK_RECORDS + " records sent, ([\\d.]+) records/sec");

    private Steady() {}

    public static void requireValidation(Cluster cluster) throws IOException {
        try (Client client = cluster.client()) {
            Damage.requireRefused(client, new RunTopic(cluster, 1).name);
        }
    }

    public static Map<Figure, Double> requests(Cluster cluster, Flood flood) throws IOException {
        Timed<Flood.Result> run = produce(cluster, flood, Listener.PLAINTEXT);
        return run.perRequest(run.result().requests(), run.result().seconds());
    }

    public static Map<Figure, Double> bytes(Cluster cluster, Flood flood, Listener listener) throws IOException {
        Timed<Flood.Result> run = produce(cluster, flood, listener);
        return run.perGigabyte(run.result().sent().records(), run.result().seconds());
    }

    private static Timed<Flood.Result> produce(Cluster cluster, Flood flood, Listener listener) throws IOException {
        RunTopic topic = new RunTopic(cluster);
        Timed<Flood.Result> run = Timed.on(cluster, () -> topic.produce(flood, listener));
        topic.verifyAndDelete();
        return run;
    }

    public static Map<Figure, Double> fetch(Cluster cluster, Listener listener) throws IOException {
        RunTopic topic = new RunTopic(cluster);
        topic.produce(BACKLOG, Listener.PLAINTEXT);
        Timed<Fetcher.Result> run = Timed.on(cluster, () -> {
            try (Client client = listener.clientOf(cluster)) {
                return Fetcher.catchUp(client, topic.name, 1.5, 8_000_000_000L);
            }
        });
        topic.verifyAndDelete();
        return run.perGigabyte(run.result().read().records(), run.result().seconds());
    }

    public static Map<Figure, Double> latency(Cluster cluster) throws IOException {
        RunTopic topic = new RunTopic(cluster, 1);
        Timed<LatencyProbe.Result> run = Timed.on(cluster, () -> {
            try (Client client = cluster.client()) {
                return LatencyProbe.run(client, topic.name, 2_000, 2.5);
            }
        });
        topic.sent.add(run.result().sent());
        topic.verifyAndDelete();
        return Map.of(
                Figure.P50, run.result().p50Micros(),
                Figure.P99, run.result().p99Micros(),
                Figure.CPU_PER_RECORD, run.cpuSeconds() / topic.sent.records() * 1e6,
                Figure.JIT, run.jitPercent());
    }

    public static Map<Figure, Double> stock(Cluster cluster) throws IOException {
        RunTopic topic = new RunTopic(cluster);
        List<String> command = cluster.venue()
                .kafka3()
                .command(
                        Tool.PRODUCER_PERF_TEST,
                        "--topic=" + topic.name,
                        "--num-records=" + STOCK_RECORDS,
                        "--record-size=" + Batches.VALUE_BYTES,
                        "--throughput=-1",
                        "--producer-props",
                        "acks=all",
                        "linger.ms=5",
                        "bootstrap.servers=" + cluster.bootstrap());
        Timed<String> run = Timed.on(
                cluster,
                () -> cluster.venue()
                        .sandbox()
                        .start("The stock producer", command)
                        .finish(120));
        Matcher rate = STOCK_RATE.matcher(run.result());
        checkState(rate.find(), "The stock producer gave no rate: %s", run.result());
        Tally read = topic.readBack();
        checkState(read.records() == STOCK_RECORDS, "Sent %s records, but read back %s", STOCK_RECORDS, read);
        topic.delete();
        return run.perGigabyte(STOCK_RECORDS, STOCK_RECORDS / Double.parseDouble(rate.group(1)));
    }

    public static Map<Figure, Double> group(Cluster cluster) throws IOException {
        RunTopic topic = new RunTopic(cluster);
        topic.produce(BACKLOG, Listener.PLAINTEXT);
        Timed<CommittingGroup.Result> run;
        try (Client client = cluster.client();
                CommittingGroup group = new CommittingGroup(client, cluster.bootstrap(), topic.name)) {
            group.form();
            run = Timed.on(cluster, () -> group.read(2.5));
            group.verify();
        }
        topic.verifyAndDelete();
        return Map.of(
                Figure.CPU_PER_COMMIT,
                run.cpuSeconds() / run.result().commits() * 1e6,
                Figure.COMMIT_RATE,
                run.result().commits() / run.result().seconds(),
                Figure.JIT,
                run.jitPercent());
    }
}
