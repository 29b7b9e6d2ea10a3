package io.klamm.benchmarks.servers;

import static java.util.Objects.requireNonNull;

import io.klamm.benchmarks.host.Child;
import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.host.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One broker's folder, ports and process. */
public final class Broker {
    final int id;
    final Path folder;
    final int tlsPort;
    final int quorumPort;

    private final Distribution distribution;
    private final Sandbox sandbox;
    private final int port;
    private @Nullable Child child;

    Broker(int id, Distribution distribution, Sandbox sandbox) throws IOException {
        this.id = id;
        this.distribution = distribution;
        this.sandbox = sandbox;
        folder = sandbox.newFolder();
        port = sandbox.freePort();
        tlsPort = sandbox.freePort();
        quorumPort = sandbox.freePort();
    }

    public int id() {
        return id;
    }

    public int port() {
        return port;
    }

    void configure(Map<String, Object> common, boolean tls) throws IOException {
        String listeners = "PLAINTEXT://127.0.0.1:" + port
                + (tls ? ",SSL://127.0.0.1:" + tlsPort : "")
                + (distribution.isKraft() ? ",CONTROLLER://127.0.0.1:" + quorumPort : "");
        Map<String, Object> settings = new HashMap<>(common);
        settings.putAll(Map.of("broker.id", id, "listeners", listeners, "log.dirs", data()));
        Settings.write(config(), settings);
    }

    Child formatStorage(String clusterId) throws IOException {
        return sandbox.start(
                "kafka-storage", distribution.command(Tool.STORAGE, "format", "-t", clusterId, "-c", config()));
    }

    /** Starts the process without waiting for it, and returns when that was. */
    public Moment launch() throws IOException {
        Moment now = Moment.now();
        child = sandbox.start("Broker " + id, distribution.command(Tool.BROKER, config()));
        return now;
    }

    /** As a supervisor would: Kafka 3 exits for as long as its old ZooKeeper session lives. */
    public void relaunchIfDown() throws IOException {
        if (child == null || !child.process().isAlive()) {
            launch();
        }
    }

    /** As {@code kill -9} does. */
    public void kill() {
        if (child != null) {
            child.kill();
            child = null;
        }
    }

    /** Whether it was launched and not killed; it may still have exited. */
    boolean isLaunched() {
        return child != null;
    }

    public Child child() {
        return requireNonNull(child, "The broker is not launched");
    }

    /** The size of the files of the topics whose names begin so, deleted ones included. */
    public long bytesOnDisk(String topicPrefix) {
        long total = 0;
        for (File replica : list(data().toFile())) {
            if (replica.getName().startsWith(topicPrefix)) {
                total += list(replica).stream()
                        .filter(file -> file.getName().contains(".log"))
                        .mapToLong(File::length)
                        .sum();
            }
        }
        return total;
    }

    /** Empty for a folder that has been deleted meanwhile. */
    private static List<File> list(File folder) {
        File[] files = folder.listFiles();
        return files == null ? List.of() : List.of(files);
    }

    private Path data() {
        return folder.resolve("data");
    }

    private Path config() {
        return folder.resolve("server.properties");
    }
}
