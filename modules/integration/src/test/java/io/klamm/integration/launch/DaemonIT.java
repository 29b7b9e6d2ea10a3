package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kafka-server-start.sh -daemon} and {@code kafka-server-stop.sh}, with the shipped server.properties. */
class DaemonIT {
    @TempDir
    private Path folder;

    private Distribution distribution;

    @BeforeEach
    void unpack() throws Exception {
        distribution = Distribution.unpackInto(folder.resolve("kafka [new]"));
    }

    @AfterEach
    void killWhatIsLeft() throws Exception {
        distribution.script("kafka-server-stop.sh").env("SIGNAL", "KILL").run();
    }

    @Test
    void daemonServesOnReturnAndStopEndsItButNoOtherDistributionsBroker() throws Exception {
        int port = FreePort.take();
        Path log = distribution.home().resolve("logs/server.log");
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                BrokerProcess other = BrokerProcess.start(Map.of())) {
            Command daemon = daemon("listeners=PLAINTEXT://127.0.0.1:" + port)
                    .and("--override", "zookeeper.connect=" + zooKeeper.connectString())
                    .and("--override", "num.partition=3");

            assertThat(daemon.output())
                    .contains("num.partition", "num.partitions", "127.0.0.1:" + port, log.toString())
                    .doesNotContain(" INFO ");
            assertThat(FreePort.isFree(port)).isFalse();

            Command.Result second = daemon.run();
            assertThat(second.exitCode()).isOne();
            assertThat(second.err())
                    .contains(folder.resolve("data").toString(), "did not start")
                    .doesNotContain(BrokerProcess.READY);
            new Clients("127.0.0.1:" + port).createTopic("served", 1, Map.of());

            assertThat(distribution.script("kafka-server-stop.sh").output()).hasLineCount(1);
            assertThat(FreePort.isFree(port)).isTrue();
            assertThat(log).content().contains(BrokerProcess.READY, "INFO Stopped");
            other.clients().createTopic("still-served", 1, Map.of());
        }
    }

    @Test
    void failedBootShowsItsCauseAndExitsNonZero() throws Exception {
        Path logs = folder.resolve("other logs");

        Command.Result result =
                daemon("num.partitions=none").env("LOG_DIR", logs).run();

        assertThat(result.exitCode()).isOne();
        assertThat(result.err()).contains("num.partitions", "none", logs.toString());
        assertThat(logs.toFile().list())
                .containsExactlyInAnyOrder("server.log", "kafkaServer.out", "kafka-authorizer.log");
    }

    @Test
    void stopSaysSoWhenNoBrokerRuns() throws Exception {
        Command.Result result = distribution.script("kafka-server-stop.sh").run();

        assertThat(result.exitCode()).isOne();
        assertThat(result.err()).isEqualTo("No broker runs from " + distribution.home() + ".\n");
    }

    @Test
    void startWithoutAFileShowsItsUsage() throws Exception {
        Command.Result result =
                distribution.script("kafka-server-start.sh", "-daemon").run();

        assertThat(result.exitCode()).isOne();
        assertThat(result.err()).startsWith("Usage: kafka-server-start.sh [-daemon] FILE");
    }

    private Command daemon(String setting) {
        return distribution
                .script("kafka-server-start.sh", "-daemon", "config/server.properties")
                .and("--override", "log.dirs=" + folder.resolve("data"), "--override", setting)
                .in(distribution.home());
    }
}
