package io.klamm.testkit;

import io.klamm.testkit.bridge.BrokerHandle;
import io.klamm.testkit.bridge.Engines;
import io.klamm.testkit.bridge.ZooKeeperHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Real brokers for a test, numbered from 1, on free loopback ports and temporary folders. Their ZooKeeper belongs to none
 * of them, so any can be ended. A method that waits gives up after 90 s. The test's thread owns it.
 *
 * <pre>{@code
 * try (KlammCluster cluster = KlammCluster.builder().brokers(3).topic("orders", 6).start()) {
 *     connectTo(cluster.clientSettings());
 * }
 * }</pre>
 */
public final class KlammCluster implements AutoCloseable {
    /** Stands for one replica on each broker, up to three. */
    public static final int DEFAULT_REPLICAS = -1;

    private static final int MAX_BROKERS = 32;

    private final Map<Integer, TestBroker> brokers = new TreeMap<>();
    private final Logins logins;
    private final int defaultReplicas;
    private @Nullable ZooKeeperHandle zooKeeper;

    private KlammCluster(Builder plan) {
        logins = new Logins(new LinkedHashMap<>(plan.passwords));
        defaultReplicas = Math.min(plan.size, 3);
    }

    public static Builder builder() {
        return new Builder();
    }

    private void start(Builder plan) {
        String brokerPassword = UUID.randomUUID().toString();
        for (int id = 1; id <= plan.size; id++) {
            Map<String, String> settings = new HashMap<>(plan.settings);
            settings.putAll(plan.settingsById.apply(id));
            addDefaults(settings, id);
            logins.secure(settings, brokerPassword);
            brokers.put(id, new TestBroker(settings, id == 1 ? logins.passwords() : Map.of(), false));
        }
        awaitMembers();
        plan.topics.forEach(creation -> creation.accept(this));
    }

    private void addDefaults(Map<String, String> settings, int id) {
        String earlierId = settings.put("broker.id", Integer.toString(id));
        if (earlierId != null && !earlierId.equals(Integer.toString(id))) {
            throw new IllegalArgumentException(
                    "broker.id is " + earlierId + ", but a cluster numbers its brokers from 1");
        }
        settings.putIfAbsent("offsets.topic.replication.factor", Integer.toString(defaultReplicas));
        settings.putIfAbsent("transaction.state.log.replication.factor", Integer.toString(defaultReplicas));
        settings.putIfAbsent("transaction.state.log.min.isr", defaultReplicas == 3 ? "2" : "1");
        settings.putIfAbsent("transaction.state.log.num.partitions", "3");
        if (!settings.containsKey("zookeeper.connect")) {
            if (zooKeeper == null) {
                zooKeeper = Engines.get().startZooKeeper();
            }
            settings.put("zookeeper.connect", zooKeeper.connectString());
            // A killed broker that no other has seen die stays registered for this long.
            settings.putIfAbsent("zookeeper.session.timeout.ms", "6000");
        }
    }

    /** The {@code host:port} of each broker's first listener, with commas between. A restart keeps them. */
    public String bootstrapServers() {
        return brokers.values().stream().map(TestBroker::bootstrapServers).collect(Collectors.joining(","));
    }

    /** A new map with what a client needs to connect. If there are users, it logs in as the first. */
    public Map<String, Object> clientSettings() {
        return logins.passwords().keySet().stream()
                .findFirst()
                .map(this::clientSettings)
                .orElseGet(this::address);
    }

    /** A new map with what a client needs to log in as {@code user}, by PLAIN. */
    public Map<String, Object> clientSettings(String user) {
        Map<String, Object> settings = address();
        settings.putAll(logins.clientSettings(user));
        return settings;
    }

    private Map<String, Object> address() {
        return new HashMap<>(Map.of("bootstrap.servers", bootstrapServers()));
    }

    public String zooKeeperConnect() {
        return broker(1).zooKeeperConnect();
    }

    public List<Integer> ids() {
        return List.copyOf(brokers.keySet());
    }

    /** The ids of the brokers that serve. */
    public List<Integer> running() {
        return brokers.keySet().stream().filter(id -> broker(id).isRunning()).toList();
    }

    /** Unlike those of the cluster, its methods do not wait for other brokers to notice. */
    public TestBroker broker(int id) {
        TestBroker broker = brokers.get(id);
        if (broker == null) {
            throw new IllegalArgumentException("No broker " + id + " is among " + brokers.keySet());
        }
        return broker;
    }

    /** The id of the broker that is the controller. */
    public int controller() {
        return anyRunning().controller();
    }

    /** The id of the broker that leads the partition, or -1 if none does. */
    public int leaderOf(String topic, int partition) {
        return anyRunning().leaderOf(topic, partition);
    }

    /** With {@link #DEFAULT_REPLICAS} and no settings of its own. */
    public void createTopic(String name, int partitions) {
        createTopic(name, partitions, DEFAULT_REPLICAS, Map.of());
    }

    /** Returns once every running broker sees its leaders. A topic that exists stays as it is. No ACL is needed. */
    public void createTopic(String name, int partitions, int replicas, Map<String, String> settings) {
        anyRunning().ensureTopic(name, partitions, replicas == DEFAULT_REPLICAS ? defaultReplicas : replicas, settings);
        running().forEach(id -> broker(id).handle.awaitTopic(name));
    }

    /** Stops the broker cleanly, and returns once the others have taken over. */
    public void stop(int id) {
        broker(id).stop();
        awaitMembers();
    }

    /** Does {@link TestBroker#kill}, and returns once the others have taken over. */
    public void kill(int id) {
        broker(id).kill();
        awaitMembers();
    }

    /** Stops the broker unless it has ended, starts it on its data and ports, and returns once the others see it. */
    public void restart(int id) {
        broker(id).restart();
        awaitMembers();
    }

    /** Waits until each replica on a running broker is in sync, in every partition that has a leader. */
    public void awaitInSync() {
        Set<Integer> ids = Set.copyOf(running());
        ids.forEach(id -> broker(id).handle.awaitInSync(ids));
    }

    /** Starts the brokers that have ended, and waits until they are in sync. */
    void heal() {
        if (running().size() < brokers.size()) {
            brokers.values().stream().filter(broker -> !broker.isRunning()).forEach(TestBroker::restart);
            awaitMembers();
            awaitInSync();
        }
    }

    /** Ends all servers, and deletes their temporary folders. */
    @Override
    public void close() {
        try {
            brokers.values().forEach(TestBroker::close);
        } finally {
            if (zooKeeper != null) {
                zooKeeper.close();
                zooKeeper = null;
            }
        }
    }

    private void awaitMembers() {
        Set<Integer> ids = Set.copyOf(running());
        ids.forEach(id -> broker(id).handle.awaitMembers(ids));
    }

    private BrokerHandle anyRunning() {
        return broker(running().stream()
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("No broker of the cluster is running")))
                .handle;
    }

    /** Describes a cluster. Left alone, that is one broker which lets everyone in. */
    public static final class Builder {
        private final Map<String, String> settings = new HashMap<>();
        private final Map<String, String> passwords = new LinkedHashMap<>();
        private final List<Consumer<KlammCluster>> topics = new ArrayList<>();
        private IntFunction<Map<String, String>> settingsById = id -> Map.of();
        private int size = 1;

        private Builder() {}

        public Builder brokers(int count) {
            if (count < 1 || count > MAX_BROKERS) {
                throw new IllegalArgumentException("brokers is " + count + "; it must be from 1 to " + MAX_BROKERS);
            }
            size = count;
            return this;
        }

        /** Adds settings for every broker, as {@code server.properties} has them. */
        public Builder settings(Map<String, String> more) {
            settings.putAll(more);
            return this;
        }

        /** Gives each broker settings of its own, which win over those for all. */
        public Builder settingsById(IntFunction<Map<String, String>> byId) {
            settingsById = byId;
            return this;
        }

        public Builder topic(String name, int partitions) {
            return topic(name, partitions, DEFAULT_REPLICAS, Map.of());
        }

        public Builder topic(String name, int partitions, int replicas, Map<String, String> topicSettings) {
            Map<String, String> copy = Map.copyOf(topicSettings);
            topics.add(cluster -> cluster.createTopic(name, partitions, replicas, copy));
            return this;
        }

        /** With any user the listener is {@code SASL_PLAINTEXT}, and takes PLAIN and both kinds of SCRAM. */
        public Builder user(String name, String password) {
            Logins.check(name, password);
            passwords.put(name, password);
            return this;
        }

        /** Returns once all brokers serve and the topics have leaders. If it throws, nothing is left running. */
        public KlammCluster start() {
            KlammCluster cluster = new KlammCluster(this);
            try {
                cluster.start(this);
                return cluster;
            } catch (RuntimeException | Error failure) {
                cluster.close();
                throw failure;
            }
        }
    }
}
