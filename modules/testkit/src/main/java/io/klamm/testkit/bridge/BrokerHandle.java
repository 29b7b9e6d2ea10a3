package io.klamm.testkit.bridge;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One broker over all its runs. {@code TestBroker} and {@code KlammCluster} describe the methods. */
public interface BrokerHandle {
    int id();

    String bootstrapServers();

    /** With null, of the first listener. */
    int port(@Nullable String listener);

    String httpUrl();

    String zooKeeperConnect();

    Optional<SSLContext> zooKeeperTls();

    Path logDir();

    long nowMs();

    void advanceClock(Duration by);

    boolean isRunning();

    void stop();

    void kill();

    void restart(Map<String, String> changes);

    void close();

    void ensureTopic(String name, int partitions, int replicas, Map<String, String> settings);

    int controller();

    int leaderOf(String topic, int partition);

    /** Waits until this broker sees each partition of the topic with its first leader. */
    void awaitTopic(String name);

    /** Waits until this broker sees just these brokers, with the controller and every leader among them. */
    void awaitMembers(Set<Integer> ids);

    /** Waits until this broker sees the replicas on these brokers in sync, wherever a partition has a leader. */
    void awaitInSync(Set<Integer> ids);
}
