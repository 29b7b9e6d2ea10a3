package io.klamm.testkit;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.inject.Binder;
import io.klamm.broker.wiring.WiredBroker;
import io.klamm.config.BrokerConfig;
import io.klamm.config.Listener;
import io.klamm.core.time.Clock;
import io.klamm.core.time.ManualClock;
import io.klamm.core.time.Scheduler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * A real broker for a test: on a free loopback port, with an embedded ZooKeeper and its data in a temporary folder.
 * Any setting may be replaced. The test's thread owns it.
 *
 * <pre>{@code
 * try (TestBroker broker = TestBroker.start(Map.of("num.partitions", "3"))) {
 *     connectTo(broker.bootstrapServers());
 * }
 * }</pre>
 */
public final class TestBroker implements AutoCloseable {
    private static final Map<String, String> DEFAULTS = Map.of(
            "listeners", "PLAINTEXT://127.0.0.1:0",
            "group.initial.rebalance.delay.ms", "0",
            "offsets.topic.num.partitions", "3",
            "offsets.topic.replication.factor", "1");

    private final Map<String, String> settings = new HashMap<>(DEFAULTS);
    private final Path folder;
    private @Nullable ManualClock manualClock;
    private BrokerConfig config;
    private WiredBroker broker;

    private TestBroker(Path folder, Map<String, String> given, @Nullable ManualClock manualClock) {
        this.folder = folder;
        this.manualClock = manualClock;
        if (!given.containsKey("log.dir")) {
            settings.put("log.dirs", folder.toString());
        }
        settings.putAll(given);
        config = BrokerConfig.of(settings);
        broker = boot(config, manualClock);
        keepPorts();
    }

    public static TestBroker start() {
        return start(Map.of());
    }

    /** Returns once clients are served. {@code settings} are as {@code server.properties} has them. */
    public static TestBroker start(Map<String, String> settings) {
        return start(settings, null);
    }

    /**
     * The broker's time begins at the present, and then moves only by {@link #advanceClock}. So do its time-outs,
     * session deadlines and retention; ZooKeeper and the clients keep real time.
     */
    public static TestBroker startWithManualClock(Map<String, String> settings) {
        return start(settings, new ManualClock(Clock.SYSTEM.wallMs()));
    }

    private static TestBroker start(Map<String, String> settings, @Nullable ManualClock manualClock) {
        Path folder = createFolder();
        try {
            return new TestBroker(folder, settings, manualClock);
        } catch (RuntimeException failure) {
            delete(folder);
            throw failure;
        }
    }

    public int id() {
        return broker.identity().id();
    }

    /** The {@code host:port} that the first listener advertises. */
    public String bootstrapServers() {
        return WiredBroker.hostAndPort(broker.endpoints().get(0));
    }

    /** The port that the first listener advertises. */
    public int port() {
        return broker.endpoints().get(0).port();
    }

    /** The port that the listener of this name advertises. */
    public int port(String listener) {
        List<Endpoint> endpoints = broker.endpoints();
        return endpoints.stream()
                .filter(endpoint -> endpoint.listener().equalsIgnoreCase(listener))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No listener " + listener + " is among " + endpoints))
                .port();
    }

    /** {@code http://host:port} of {@code klamm.http.listener}, which must be set. Port 0 shows as the real one. */
    public String httpUrl() {
        return broker.httpUrl()
                .orElseThrow(() -> new IllegalStateException("Set klamm.http.listener, such as to 127.0.0.1:0"));
    }

    /** The connect string of its ZooKeeper, embedded or not. */
    public String zooKeeperConnect() {
        return broker.zooKeeper().connectString();
    }

    /** The TLS context that a client of its embedded ZooKeeper needs, if that admits only brokers. A restart changes it. */
    public Optional<SSLContext> zooKeeperTls() {
        return broker.zooKeeper().tls();
    }

    /** The first of its log dirs. */
    public Path logDir() {
        return config.log().logDirs().get(0);
    }

    /** The broker's time, in milliseconds since 1970. */
    public long nowMs() {
        return (manualClock == null ? Clock.SYSTEM : manualClock).wallMs();
    }

    /** Runs the broker's timers and chores that fall due, on this thread. What they hand to others may end later. */
    public void advanceClock(Duration by) {
        checkState(manualClock != null, "This broker has the real clock; start it with startWithManualClock");
        manualClock.advance(by);
    }

    /** Stops cleanly and keeps the data, for a {@link #restart}. */
    public void stop() {
        broker.stop();
    }

    /** Stops, unless it has stopped, and starts again on the same data and ports. */
    public void restart() {
        restart(Map.of());
    }

    /** Like {@link #restart()}, with these settings changed from now on. */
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

    /** Stops, and deletes the temporary folder. */
    @Override
    public void close() {
        stop();
        delete(folder);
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

    private static Path createFolder() {
        try {
            return Files.createTempDirectory("klamm-test-");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void delete(Path folder) {
        try {
            if (Files.exists(folder)) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
