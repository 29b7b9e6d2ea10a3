package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.Packages;
import io.klamm.integration.fixture.RunningCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ZooKeeper 3.4 that comes with Kafka 2.3.1. */
@Tag("matrix")
class OldZooKeeperIT {
    @Test
    void itStopsTheBootBeforeAnythingIsWritten(@TempDir Path folder) throws Exception {
        int port = FreePort.take();
        String address = "127.0.0.1:" + port;
        Path serverFile = Files.write(
                folder.resolve("zoo.cfg"),
                List.of("dataDir=" + folder.resolve("zookeeper"), "clientPortAddress=127.0.0.1", "clientPort=" + port));
        try (RunningCommand server = KafkaRelease.of("2.3.1")
                .toolOn(Packages.java8(), "org.apache.zookeeper.server.ZooKeeperServerMain", serverFile)
                .start()) {
            ZooKeeper client = ExternalZooKeeper.connect(address);
            try {
                for (String connect : List.of(address, address + "/chroot")) {
                    assertThat(boot(folder, connect))
                            .returns(1, Command.Result::exitCode)
                            .extracting(result -> result.err().strip())
                            .isEqualTo("ZooKeeper at " + connect
                                    + " is too old: it must be version 3.6 or later; check zookeeper.connect.");
                }
                assertThat(client.getChildren("/", false)).as(server.err()).containsExactly("zookeeper");
            } finally {
                client.close();
            }
        }
    }

    private static Command.Result boot(Path folder, String connect) throws Exception {
        Path file = Files.write(
                folder.resolve("server.properties"),
                List.of(
                        "zookeeper.connect=" + connect,
                        "listeners=PLAINTEXT://127.0.0.1:0",
                        "log.dirs=" + folder.resolve("data")));
        return Distribution.shared().script("kafka-server-start.sh", file).run();
    }
}
