package io.klamm.integration.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RunningCommand;
import io.klamm.integration.fixture.ToolRun;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Our ZooKeeper server and that of Kafka 3.9.2 take turns on one {@code zoo.cfg} and its data. Kafka's start script only
 * runs this class. Its stop script sends SIGTERM to every ZooKeeper of the machine, so the test sends that to its own.
 */
@Tag("matrix")
class ZooKeeperServersIT {
    private static final String STOCK_SERVER = "org.apache.zookeeper.server.quorum.QuorumPeerMain";

    private final int port = FreePort.take();

    @TempDir
    Path folder;

    @Test
    void eachServesWhatTheOtherHasStored() throws Exception {
        Path file = Files.writeString(
                folder.resolve("zoo.cfg"), """
                dataDir=%s
                dataLogDir=%s
                clientPort=%d
                clientPortAddress=127.0.0.1
                tickTime=500
                maxSessionTimeout=20000
                maxClientCnxns=17
                admin.enableServer=false
                4lw.commands.whitelist=conf
                """.formatted(folder.resolve("data"), folder.resolve("log"), port));
        Command stock = KafkaRelease.of("3.9.2").tool(STOCK_SERVER, file);
        // A copy of its own, so that the stop can find no other test's server.
        Distribution klamm = Distribution.unpackInto(folder.resolve("klamm"));
        List<String> settings;
        String node;

        try (RunningCommand server = stock.start()) {
            settings = awaitSettings();
            shell("create", "/stock", "first", "world:anyone:ra");
            node = describe("/stock");
            server.terminate();
        }
        assertThat(settings).contains("maxClientCnxns=17", "maxSessionTimeout=20000");
        assertThat(node).contains("first", "\"permissions\":\"ra\"");

        try (RunningCommand server =
                klamm.script("zookeeper-server-start.sh", file).start()) {
            assertThat(awaitSettings()).isEqualTo(settings);
            assertThat(describe("/stock")).isEqualTo(node);
            shell("create", "/ours", "second");
            node = describe("/ours");
            assertThat(klamm.script("zookeeper-server-stop.sh").output())
                    .contains("process " + server.process().pid());
            server.awaitExit();
        }

        try (RunningCommand server = stock.start()) {
            awaitSettings();
            assertThat(describe("/ours")).isEqualTo(node).contains("second");
            assertThat(shell("ls", "/")).contains("[\"ours\",\"stock\",\"zookeeper\"]");
            server.terminate();
        }
    }

    /** What the server says that it runs with, once it serves. */
    private List<String> awaitSettings() throws IOException {
        Await.untilAsserted(() -> {
            shell("ls", "/");
        });
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write("conf".getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.matches("data(Dir|Log)Size=.*"))
                    .toList();
        }
    }

    private String describe(String path) {
        return shell("get", "-s", path) + shell("getAcl", path);
    }

    private String shell(Object... command) {
        return ToolRun.of("zookeeper-shell", "--json", "127.0.0.1:" + port)
                .and(command)
                .output();
    }
}
