package io.klamm.testkit.engine;

import io.klamm.broker.wiring.ClientsVersion;
import io.klamm.config.BrokerConfig;
import io.klamm.metadata.embedded.LoneZooKeeper;
import io.klamm.testkit.bridge.BrokerHandle;
import io.klamm.testkit.bridge.Engine;
import io.klamm.testkit.bridge.ZooKeeperHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the production wiring, in whichever class loader has loaded this class. */
public final class WiredEngine implements Engine {
    private static final Logger LOG = LoggerFactory.getLogger(WiredEngine.class);

    /** For {@code Engines}, which knows it only by name. */
    public WiredEngine() {
        ClientsVersion.require();
    }

    @Override
    public BrokerHandle startBroker(Map<String, String> settings, Map<String, String> passwords, boolean manualClock) {
        Path folder = Folders.create();
        try {
            return new RestartableBroker(folder, settings, passwords, manualClock);
        } catch (RuntimeException failure) {
            Folders.delete(folder);
            throw failure;
        }
    }

    @Override
    public ZooKeeperHandle startZooKeeper() {
        Path folder = Folders.create();
        BrokerConfig config = BrokerConfig.of(Map.of("log.dirs", folder.toString(), "klamm.zookeeper.port", "0"));
        try {
            return new ZooKeeperInFolder(LoneZooKeeper.start(config.metadata(), LOG::error), folder);
        } catch (IOException | InterruptedException failure) {
            Folders.delete(folder);
            if (failure instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalStateException("The cluster's ZooKeeper did not start", failure);
        }
    }

    private record ZooKeeperInFolder(LoneZooKeeper server, Path folder) implements ZooKeeperHandle {
        @Override
        public String connectString() {
            return server.connectString();
        }

        @Override
        public void close() {
            try {
                server.close();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            } finally {
                Folders.delete(folder);
            }
        }
    }
}
