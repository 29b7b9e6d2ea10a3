package io.klamm.testkit;

import io.klamm.testkit.bridge.BrokerHandle;
import io.klamm.testkit.bridge.Engines;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;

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
    final BrokerHandle handle;

    TestBroker(Map<String, String> settings, Map<String, String> passwords, boolean manualClock) {
        handle = Engines.get().startBroker(settings, passwords, manualClock);
    }

    public static TestBroker start() {
        return start(Map.of());
    }

    /** Returns once clients are served. {@code settings} are as {@code server.properties} has them. */
    public static TestBroker start(Map<String, String> settings) {
        return new TestBroker(settings, Map.of(), false);
    }

    /**
     * The broker's time begins at the present, and then moves only by {@link #advanceClock}. So do its time-outs,
     * session deadlines and retention; ZooKeeper and the clients keep real time.
     */
    public static TestBroker startWithManualClock(Map<String, String> settings) {
        return new TestBroker(settings, Map.of(), true);
    }

    public int id() {
        return handle.id();
    }

    /** The {@code host:port} that the first listener advertises. */
    public String bootstrapServers() {
        return handle.bootstrapServers();
    }

    /** The port that the first listener advertises. */
    public int port() {
        return handle.port(null);
    }

    /** The port that the listener of this name advertises. */
    public int port(String listener) {
        return handle.port(listener);
    }

    /** {@code http://host:port} of {@code klamm.http.listener}, which must be set. Port 0 shows as the real one. */
    public String httpUrl() {
        return handle.httpUrl();
    }

    /** The connect string of its ZooKeeper, embedded or not. */
    public String zooKeeperConnect() {
        return handle.zooKeeperConnect();
    }

    /** The TLS context that a client of its embedded ZooKeeper needs, if that admits only brokers. A restart changes it. */
    public Optional<SSLContext> zooKeeperTls() {
        return handle.zooKeeperTls();
    }

    /** The first of its log dirs. */
    public Path logDir() {
        return handle.logDir();
    }

    /** The broker's time, in milliseconds since 1970. */
    public long nowMs() {
        return handle.nowMs();
    }

    /** Runs the broker's timers and chores that fall due, on this thread. What they hand to others may end later. */
    public void advanceClock(Duration by) {
        handle.advanceClock(by);
    }

    /** False once it has been stopped or killed, or could not go on. */
    public boolean isRunning() {
        return handle.isRunning();
    }

    /** Stops cleanly and keeps the data, for a {@link #restart}. */
    public void stop() {
        handle.stop();
    }

    /**
     * Ends it as kill -9 would: its connections break, it hands over no partition, flushes and checkpoints nothing, and
     * leaves its session with ZooKeeper to expire. A {@link #restart} recovers its logs.
     */
    public void kill() {
        handle.kill();
    }

    /** Stops, unless it has ended, and starts again on the same data and ports. */
    public void restart() {
        restart(Map.of());
    }

    /** Like {@link #restart()}, with these settings changed from now on. */
    public void restart(Map<String, String> changes) {
        handle.restart(changes);
    }

    /** Stops, and deletes the temporary folder. */
    @Override
    public void close() {
        handle.close();
    }
}
