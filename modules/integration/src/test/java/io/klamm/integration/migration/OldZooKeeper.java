package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.Packages;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The ZooKeeper 3.4 of Kafka 2.3.1, which can be upgraded by the steps of docs/migration.md. */
final class OldZooKeeper implements AutoCloseable {
    private final int port = FreePort.take();
    private final Path file;
    private final Path data;
    private RunningCommand server;

    /** It takes a snapshot after about {@code snapCount} writes, and none before. */
    OldZooKeeper(Path folder, int snapCount) throws Exception {
        data = folder.resolve("zookeeper");
        file = Files.write(
                folder.resolve("zookeeper.properties"),
                List.of(
                        "dataDir=" + data,
                        "clientPortAddress=127.0.0.1",
                        "clientPort=" + port,
                        "maxClientCnxns=0",
                        "tickTime=500",
                        "snapCount=" + snapCount));
        server = KafkaRelease.of("2.3.1")
                .toolOn(Packages.java8(), "org.apache.zookeeper.server.ZooKeeperServerMain", file)
                .start();
        ExternalZooKeeper.connect(connectString()).close();
    }

    String connectString() {
        return "127.0.0.1:" + port;
    }

    boolean hasSnapshot() throws IOException {
        try (Stream<Path> files = Files.list(data.resolve("version-2"))) {
            return files.anyMatch(each -> each.getFileName().toString().startsWith("snapshot."));
        }
    }

    void upgrade() throws Exception {
        stop();
        if (!hasSnapshot()) {
            String settings = Files.readString(file);
            Files.writeString(file, settings + "snapshot.trust.empty=true\n");
            startNew();
            assertThat(hasSnapshot()).isTrue();
            stop();
            Files.writeString(file, settings);
        }
        startNew();
    }

    private void startNew() throws Exception {
        server = Distribution.shared().script("zookeeper-server-start.sh", file).start();
        ExternalZooKeeper.connect(connectString()).close();
    }

    private void stop() throws IOException {
        server.terminate();
        server.close();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
