package io.klamm.broker;

import io.klamm.broker.wiring.ClientsVersion;
import io.klamm.broker.wiring.WiredBroker;
import io.klamm.config.BrokerConfig;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/**
 * A broker inside this JVM. It never exits the JVM and adds no shutdown hook: closing it is up to its owner. Any thread
 * may use it.
 *
 * <pre>{@code
 * try (Broker broker = Broker.start(Map.of("log.dirs", "data", "listeners", "PLAINTEXT://127.0.0.1:0"))) {
 *     connectTo(broker.bootstrapServers());
 * }
 * }</pre>
 */
public final class Broker implements AutoCloseable {
    private final WiredBroker wired;

    private Broker(WiredBroker wired) {
        this.wired = wired;
    }

    /**
     * Returns once clients are served.
     *
     * @param settings keys and values as {@code server.properties} has them
     * @throws RuntimeException with a message that names the cause, after stopping all that had started
     */
    public static Broker start(Map<String, String> settings) {
        ClientsVersion.require();
        WiredBroker wired = new WiredBroker(BrokerConfig.of(settings));
        wired.start();
        return new Broker(wired);
    }

    public int id() {
        return wired.identity().id();
    }

    /** The {@code host:port} that the first listener advertises. A configured port 0 shows as the real one. */
    public String bootstrapServers() {
        return WiredBroker.hostAndPort(wired.endpoints().get(0));
    }

    /** Completes once the broker has stopped: normally after {@link #close}, exceptionally if it could not go on. */
    public CompletionStage<Void> stopped() {
        return wired.stopped();
    }

    /** Stops cleanly, and returns once ports and files are released. A second call does nothing. */
    @Override
    public void close() {
        wired.stop();
    }
}
