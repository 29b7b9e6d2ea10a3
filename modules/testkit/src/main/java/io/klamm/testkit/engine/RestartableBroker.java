package io.klamm.testkit.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Throwables;
import com.google.inject.Binder;
import io.klamm.broker.wiring.WiredBroker;
import io.klamm.config.BrokerConfig;
import io.klamm.config.Listener;
import io.klamm.core.time.Clock;
import io.klamm.core.time.ManualClock;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.security.NewUsers;
import io.klamm.testkit.bridge.BrokerHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.Endpoint;
import org.jspecify.annotations.Nullable;

/** A broker that keeps its folder and its ports from run to run. The test's thread owns it. */
final class RestartableBroker implements BrokerHandle {
    private static final Map<String, String> DEFAULTS = Map.of(
            "listeners", "PLAINTEXT://127.0.0.1:0",
            "group.initial.rebalance.delay.ms", "0",
            "offsets.topic.num.partitions", "3",
            "offsets.topic.replication.factor", "1");
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Map<String, String> settings = new HashMap<>(DEFAULTS);
    private final Path folder;
    private @Nullable ManualClock manualClock;
    private BrokerConfig config;
    private WiredBroker broker;

    RestartableBroker(Path folder, Map<String, String> given, Map<String, String> passwords, boolean manual) {
        this.folder = folder;
        manualClock = manual ? new ManualClock(Clock.SYSTEM.wallMs()) : null;
        if (!given.containsKey("log.dir")) {
            settings.put("log.dirs", folder.toString());
        }
        settings.putAll(given);
        config = BrokerConfig.of(settings);
        addUsers(config, passwords);
        broker = boot(config, manualClock);
        keepPorts();
    }

    @Override
    public int id() {
        return broker.identity().id();
    }

    @Override
    public String bootstrapServers() {
        return WiredBroker.hostAndPort(broker.endpoints().get(0));
    }

    @Override
    public int port(@Nullable String listener) {
        List<Endpoint> endpoints = broker.endpoints();
        return endpoints.stream()
                .filter(endpoint -> listener == null || endpoint.listener().equalsIgnoreCase(listener))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No listener " + listener + " is among " + endpoints))
                .port();
    }

    @Override
    public String httpUrl() {
        return broker.httpUrl()
                .orElseThrow(() -> new IllegalStateException("Set klamm.http.listener, such as to 127.0.0.1:0"));
    }

    @Override
    public String zooKeeperConnect() {
        return broker.zooKeeper().connectString();
    }

    @Override
    public Optional<SSLContext> zooKeeperTls() {
        return broker.zooKeeper().tls();
    }

    @Override
    public Path logDir() {
        return config.log().logDirs().get(0);
    }

    @Override
    public long nowMs() {
        return (manualClock == null ? Clock.SYSTEM : manualClock).wallMs();
    }

    @Override
    public void advanceClock(Duration by) {
        checkState(manualClock != null, "This broker has the real clock; start it with startWithManualClock");
        manualClock.advance(by);
    }

    @Override
    public boolean isRunning() {
        return !broker.stopped().toCompletableFuture().isDone();
    }

    @Override
    public void stop() {
        broker.stop();
    }

    @Override
    public void kill() {
        broker.kill();
    }

    @Override
    public void restart(Map<String, String> changes) {
        stop();
        settings.putAll(changes);
        if (manualClock != null) {
            // The old clock still holds the stopped broker's timers.
            manualClock = new ManualClock(manualClock.wallMs());
        }
        config = BrokerConfig.of(settings);
        broker = boot(config, manualClock);
        keepPorts();
    }

    @Override
    public void close() {
        stop();
        Folders.delete(folder);
    }

    @Override
    public void ensureTopic(String name, int partitions, int replicas, Map<String, String> topicSettings) {
        join("Topic " + name + " cannot be created", broker.ensureTopic(name, partitions, replicas, topicSettings));
    }

    @Override
    public int controller() {
        return broker.images().current().controllerId();
    }

    @Override
    public int leaderOf(String topic, int partition) {
        TopicImage found = broker.images().current().topic(topic);
        PartitionImage state = found == null ? null : found.partition(partition);
        checkArgument(state != null, "There is no partition %s of a topic %s", partition, topic);
        return state.leader();
    }

    @Override
    public void awaitTopic(String name) {
        await("the topic " + name, image -> {
            TopicImage topic = image.topic(name);
            return topic != null && topic.partitions().stream().allMatch(PartitionImage::isStarted);
        });
    }

    @Override
    public void awaitMembers(Set<Integer> ids) {
        await(
                "a cluster of the brokers " + ids,
                image -> image.brokers().keySet().equals(ids)
                        && ids.contains(image.controllerId())
                        && led(image).allMatch(partition -> ids.contains(partition.leader())));
    }

    @Override
    public void awaitInSync(Set<Integer> ids) {
        await(
                "the replicas of the brokers " + ids + " in sync",
                image -> led(image)
                        .allMatch(partition -> partition.replicas().stream()
                                .filter(ids::contains)
                                .allMatch(partition.isr()::contains)));
    }

    private static Stream<PartitionImage> led(ClusterImage image) {
        return image.topics().stream()
                .flatMap(topic -> topic.partitions().stream())
                .filter(partition -> partition.leader() != PartitionImage.NO_LEADER);
    }

    private void await(String what, Predicate<ClusterImage> condition) {
        join("Broker " + id() + " did not see " + what, broker.images().await(condition, PATIENCE));
    }

    private static void join(String otherwise, CompletionStage<?> result) {
        try {
            result.toCompletableFuture().get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(otherwise + " before the thread was interrupted", e);
        } catch (ExecutionException | TimeoutException e) {
            Throwable cause = Throwables.getRootCause(e);
            throw new IllegalStateException(
                    otherwise
                            + (cause instanceof TimeoutException
                                    ? " within " + PATIENCE.toSeconds() + " s"
                                    : ": " + cause.getMessage()),
                    cause);
        }
    }

    private static void addUsers(BrokerConfig config, Map<String, String> passwords) {
        try {
            for (Map.Entry<String, String> user : passwords.entrySet()) {
                NewUsers.add(config, user.getKey(), user.getValue());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static WiredBroker boot(BrokerConfig config, @Nullable ManualClock clock) {
        WiredBroker broker =
                clock == null ? new WiredBroker(config) : new WiredBroker(config, binder -> bind(binder, clock));
        broker.start();
        return broker;
    }

    private static void bind(Binder binder, ManualClock clock) {
        binder.bind(Clock.class).toProvider(() -> clock);
        binder.bind(Scheduler.class).toProvider(() -> clock);
    }

    /** Writes the ports that the system chose into the settings, so that clients find the broker after a restart. */
    private void keepPorts() {
        broker.httpUrl().ifPresent(url -> settings.put("klamm.http.listener", url.substring("http://".length())));
        settings.put(
                "listeners",
                config.network().listeners().stream()
                        .map(listener -> withChosenPort(listener).toString())
                        .collect(Collectors.joining(",")));
        if (broker.zooKeeper().embedded() && config.metadata().quorum().voters().isEmpty()) {
            String address = zooKeeperConnect();
            settings.put("klamm.zookeeper.port", address.substring(address.lastIndexOf(':') + 1));
        }
    }

    private Listener withChosenPort(Listener listener) {
        boolean advertisesChosenPort = config.network().advertisedListeners().stream()
                .anyMatch(advertised -> advertised.name().equals(listener.name()) && advertised.port() == 0);
        return listener.port() == 0 && advertisesChosenPort
                ? new Listener(listener.name(), listener.host(), port(listener.name()), listener.protocol())
                : listener;
    }
}
