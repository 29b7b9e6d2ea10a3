package io.klamm.benchmarks.workloads;

import static com.google.common.base.Preconditions.checkState;

import io.klamm.benchmarks.host.Child;
import io.klamm.benchmarks.host.CpuReading;
import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.host.Proc;
import io.klamm.benchmarks.load.Brokers;
import io.klamm.benchmarks.load.Client;
import io.klamm.benchmarks.load.Topics;
import io.klamm.benchmarks.load.Touch;
import io.klamm.benchmarks.report.Figure;
import io.klamm.benchmarks.servers.Broker;
import io.klamm.benchmarks.servers.Cluster;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The workloads that begin with a cluster whose brokers are not launched yet, and use it up. */
public final class Fresh {
    private static final int PARTITIONS_PER_TOPIC = 100;

    private Fresh() {}

    /** From the launch to the first acknowledged record; then the memory at rest, and after load. */
    public static Map<Figure, Double> launch(Cluster cluster) throws IOException {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        Broker broker = cluster.brokers().get(0);
        Moment launched = broker.launch();
        writeFirstRecord(cluster);
        figures.put(Figure.FIRST_ACK, launched.secondsSince());
        figures.put(Figure.LAUNCH_CPU, Proc.cpuSeconds(broker.child().pid()));
        Moment.sleep(2);
        figures.put(Figure.IDLE_MEMORY, Proc.residentMegabytes(broker.child().pid()));

        RunTopic topic = new RunTopic(cluster);
        topic.produce(Steady.SMALL.lasting(2), Listener.PLAINTEXT);
        topic.produce(Steady.BULK.lasting(10), Listener.PLAINTEXT);
        topic.verify();
        noteMemory(cluster, Figure.LOADED_MEMORY, figures);
        return figures;
    }

    /** Creates the partitions, lets them idle, and starts the broker again after {@code kill -9}. */
    public static Map<Figure, Double> scale(Cluster cluster, int partitions) throws IOException {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        Touch many = Touch.of("many", partitions / PARTITIONS_PER_TOPIC, PARTITIONS_PER_TOPIC);
        Broker broker = cluster.brokers().get(0);
        broker.launch();
        writeFirstRecord(cluster);

        CpuReading before = cluster.cpu();
        Moment started = Moment.now();
        try (Client client = cluster.client()) {
            many.create(client, Topics.Layout.of(PARTITIONS_PER_TOPIC, 1));
        }
        figures.put(Figure.CREATE, started.secondsSince());
        figures.put(Figure.CREATE_CPU, cluster.cpu().since(before).seconds());

        Moment.sleep(5);
        Timed<Moment> idle = Timed.on(cluster, () -> {
            Moment since = Moment.now();
            Moment.sleep(10);
            return since;
        });
        figures.put(Figure.IDLE_CPU, 1e3 * idle.cpuSeconds() / idle.result().secondsSince());
        noteMemory(cluster, Figure.IDLE_MEMORY, figures);

        broker.kill();
        Moment relaunched = broker.launch();
        try (Client client = new Client(List.of(broker.port()), null, broker::relaunchIfDown)) {
            many.again(client, 0);
        }
        figures.put(Figure.RESTART, relaunched.secondsSince());
        figures.put(Figure.RESTART_CPU, Proc.cpuSeconds(broker.child().pid()));
        return figures;
    }

    /** From {@code kill -9} of the broker that leads all the partitions until each has acknowledged a record again. */
    public static Map<Figure, Double> failOver(Cluster cluster, int partitions) throws IOException {
        Touch led = Touch.of("led", partitions / PARTITIONS_PER_TOPIC, PARTITIONS_PER_TOPIC);
        cluster.start();
        Broker victim;
        try (Client client = cluster.client()) {
            int controllerId = Brokers.of(client).controllerId();
            victim = cluster.brokers().stream()
                    .filter(broker -> broker.id() != controllerId)
                    .findFirst()
                    .orElseThrow();
            led.create(client, ledBy(victim, cluster));
            checkState(led.areLedBy(client, victim.port()), "Broker %s does not lead all its partitions", victim.id());
        }

        Moment killed = Moment.now();
        victim.kill();
        try (Client client = cluster.client()) {
            Brokers.await(
                    client,
                    "the killed broker to be dropped",
                    listed -> !listed.ports().containsKey(victim.id()));
            Moment noticed = Moment.now();
            led.again(client, 1);
            return Map.of(
                    Figure.FAIL_OVER, killed.secondsSince(), Figure.FAIL_OVER_ONCE_NOTICED, noticed.secondsSince());
        }
    }

    /** The other brokers take turns at being next in line. */
    private static Topics.Layout ledBy(Broker leader, Cluster cluster) {
        List<Integer> followers = cluster.brokers().stream()
                .map(Broker::id)
                .filter(id -> id != leader.id())
                .toList();
        return Topics.Layout.assigned(IntStream.range(0, PARTITIONS_PER_TOPIC)
                .mapToObj(i -> List.of(leader.id(), followers.get(i % 2), followers.get((i + 1) % 2)))
                .toList());
    }

    private static void writeFirstRecord(Cluster cluster) throws IOException {
        try (Client client = cluster.client()) {
            Touch.of("first", 1, 1).create(client, Topics.Layout.of(1, 1));
        }
    }

    private static void noteMemory(Cluster cluster, Figure figure, Map<Figure, Double> figures) throws IOException {
        figures.put(
                figure, Proc.residentMegabytes(cluster.brokers().get(0).child().pid()));
        Optional<Child> zooKeeper = cluster.zooKeeper();
        if (zooKeeper.isPresent()) {
            figures.put(
                    Figure.ZOOKEEPER_MEMORY,
                    Proc.residentMegabytes(zooKeeper.get().pid()));
        }
    }
}
