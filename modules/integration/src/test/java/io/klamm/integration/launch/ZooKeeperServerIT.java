package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.ToolRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code zookeeper-server-start} and {@code -stop}, from a distribution of their own. */
class ZooKeeperServerIT {
    @TempDir
    static Path folder;

    private static Distribution klamm;

    @BeforeAll
    static void unpack() throws Exception {
        klamm = Distribution.unpackInto(folder.resolve("klamm"));
    }

    @AfterEach
    void stopWhatIsLeft() throws Exception {
        klamm.script("zookeeper-server-stop").env("SIGNAL", "KILL").run();
    }

    @Test
    void shippedFileServesUntilItsOwnDistributionStopsIt() throws Exception {
        int port = FreePort.take();
        Path file = Files.writeString(
                folder.resolve("zoo.cfg"),
                Files.readString(klamm.home().resolve("config/zookeeper.properties")) + "clientPort=" + port
                        + "\ndataDir=" + folder.resolve("alone"));

        assertThat(klamm.script("zookeeper-server-start.sh", "-daemon", file).output())
                .contains("ZooKeeper is ready", "127.0.0.1:" + port, "logs/zookeeper.log");
        Command.Result second =
                klamm.script("klamm", "zookeeper-server-start", "-daemon", file).run();
        assertThat(second.exitCode()).isOne();
        assertThat(second.err()).contains("cannot listen on 127.0.0.1:" + port).doesNotContain("\tat ");

        assertThat(klamm.script("kafka-server-stop.sh").run().err()).startsWith("No broker runs");
        assertThat(Distribution.shared()
                        .script("zookeeper-server-stop.sh")
                        .run()
                        .err())
                .startsWith("No ZooKeeper server runs");
        assertThat(ToolRun.of("zookeeper-shell", "127.0.0.1:" + port, "ls", "/").output())
                .endsWith("[zookeeper]\n");
        assertThat(klamm.script("zookeeper-server-stop.sh").output())
                .startsWith("Stopped the ZooKeeper server in process");
    }

    @Test
    @Tag("matrix")
    void ensembleIsStartedMemberByMember() throws Exception {
        StringBuilder members = new StringBuilder("initLimit=10\nsyncLimit=5\nadmin.serverPort=8080\n");
        List<Integer> ports = List.of(FreePort.take(), FreePort.take(), FreePort.take());
        for (int id = 1; id <= 3; id++) {
            members.append("server.%d=127.0.0.1:%d:%d;127.0.0.1:%d\n"
                    .formatted(id, FreePort.take(), FreePort.take(), ports.get(id - 1)));
        }
        List<String> banners = new ArrayList<>();
        for (int id = 1; id <= 3; id++) {
            Path data = Files.createDirectory(folder.resolve("member-" + id));
            Path file = Files.writeString(data.resolve("zoo.cfg"), members + "tickTime=2000\ndataDir=" + data);
            if (id == 1) {
                assertThat(klamm.script("zookeeper-server-start", file)
                                .run()
                                .err()
                                .lines()
                                .skip(1))
                        .singleElement()
                        .asString()
                        .contains("myid");
            }
            Files.writeString(data.resolve("myid"), id + "\n");
            banners.add(klamm.script("zookeeper-server-start", "-daemon", file).output());
        }

        assertThat(banners.get(0))
                .contains("The admin keys have no effect", "server 1 waits for a quorum", "zookeeper-1.log");
        Await.untilAsserted(() -> ToolRun.of("zookeeper-shell", "127.0.0.1:" + ports.get(0), "create", "/shared", "x")
                .output());
        Await.untilAsserted(() -> assertThat(
                        ToolRun.of("zookeeper-shell", "127.0.0.1:" + ports.get(2), "get", "/shared")
                                .output())
                .endsWith("x\n"));
        assertThat(klamm.script("klamm", "zookeeper-server-stop").output().lines())
                .hasSize(3);
    }
}
