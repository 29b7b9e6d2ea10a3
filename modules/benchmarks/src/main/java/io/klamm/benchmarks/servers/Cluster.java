package io.klamm.benchmarks.servers;

import static java.util.stream.Collectors.joining;

import io.klamm.benchmarks.host.Child;
import io.klamm.benchmarks.host.CpuReading;
import io.klamm.benchmarks.load.Brokers;
import io.klamm.benchmarks.load.Client;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Brokers on loopback, with an external ZooKeeper or, for Kafka 4, with a KRaft controller in each. */
public final class Cluster implements Closeable {
    /**
     * What a workload needs of a cluster.
     *
     * @param tls whether each broker has a TLS listener beside its plain one
     */
    public record Plan(int size, boolean tls, Map<String, Object> settings) {}

    private final Venue venue;
    private final List<Broker> brokers = new ArrayList<>();
    private final @Nullable ZooKeeperServer zooKeeper;

    /** Starts ZooKeeper or formats KRaft's storage, but launches no broker. */
    public Cluster(Distribution distribution, Plan plan, Venue venue) throws IOException {
        this.venue = venue;
        for (int id = 1; id <= plan.size(); id++) {
            brokers.add(new Broker(id, distribution, venue.sandbox()));
        }
        zooKeeper = distribution.isKraft() ? null : ZooKeeperServer.start(venue.kafka3(), venue.sandbox());
        Map<String, Object> settings = settings(plan);
        for (Broker broker : brokers) {
            broker.configure(settings, plan.tls());
        }
        if (distribution.isKraft()) {
            formatStorage();
        }
    }

    private Map<String, Object> settings(Plan plan) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "offsets.topic.replication.factor",
                plan.size(),
                "offsets.topic.num.partitions",
                3,
                "transaction.state.log.replication.factor",
                plan.size(),
                "transaction.state.log.min.isr",
                Math.min(plan.size(), 2),
                "transaction.state.log.num.partitions",
                3,
                "group.initial.rebalance.delay.ms",
                0));
        if (zooKeeper == null) {
            settings.put("process.roles", "broker,controller");
            settings.put("controller.listener.names", "CONTROLLER");
            settings.put(
                    "controller.quorum.voters",
                    brokers.stream()
                            .map(each -> each.id + "@127.0.0.1:" + each.quorumPort)
                            .collect(joining(",")));
            settings.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,SSL:SSL,CONTROLLER:PLAINTEXT");
        } else {
            settings.put("zookeeper.connect", "127.0.0.1:" + zooKeeper.port() + "/kafka");
        }
        if (plan.tls()) {
            settings.putAll(venue.certificate().brokerSettings());
        }
        settings.putAll(plan.settings());
        return settings;
    }

    private void formatStorage() throws IOException {
        String clusterId = Uuid.randomUuid().toString();
        List<Child> formatting = new ArrayList<>();
        for (Broker broker : brokers) {
            formatting.add(broker.formatStorage(clusterId));
        }
        formatting.forEach(child -> child.finish(120));
    }

    /** Returns once each broker lists them all. */
    public void start() throws IOException {
        for (Broker broker : brokers) {
            broker.launch();
        }
        for (Broker broker : brokers) {
            try (Client client = new Client(List.of(broker.port()), null, this::requireAlive)) {
                Brokers.await(
                        client,
                        "all brokers to be listed",
                        listed -> listed.ports().size() == brokers.size());
            }
        }
    }

    public Venue venue() {
        return venue;
    }

    public List<Broker> brokers() {
        return brokers;
    }

    public Optional<Child> zooKeeper() {
        return Optional.ofNullable(zooKeeper).map(ZooKeeperServer::child);
    }

    public String bootstrap() {
        return launched().map(broker -> "127.0.0.1:" + broker.port()).collect(joining(","));
    }

    /** A client of the launched brokers, which stops retrying if a server exits. */
    public Client client() {
        return new Client(launched().map(Broker::port).toList(), null, this::requireAlive);
    }

    public Client tlsClient() {
        return new Client(
                launched().map(broker -> broker.tlsPort).toList(),
                venue.certificate().trust(),
                this::requireAlive);
    }

    /** Of the brokers and ZooKeeper. */
    public CpuReading cpu() throws IOException {
        requireAlive();
        return new CpuReading(servers().map(Child::pid).toList());
    }

    public String lastOutput() {
        return servers()
                .map(server -> server.name() + " last wrote:\n" + server.tail())
                .collect(joining("\n"));
    }

    private void requireAlive() {
        servers().forEach(Child::requireAlive);
    }

    private Stream<Broker> launched() {
        return brokers.stream().filter(Broker::isLaunched);
    }

    private Stream<Child> servers() {
        return Stream.concat(launched().map(Broker::child), zooKeeper().stream());
    }

    /** Kills the servers and removes their data. It throws if one had exited by itself, to say why. */
    @Override
    public void close() {
        try {
            requireAlive();
        } finally {
            brokers.forEach(Broker::kill);
            brokers.forEach(broker -> venue.sandbox().remove(broker.folder));
            if (zooKeeper != null) {
                zooKeeper.child().kill();
                venue.sandbox().remove(zooKeeper.folder());
            }
        }
    }
}
