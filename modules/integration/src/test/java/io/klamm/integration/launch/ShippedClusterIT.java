package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.VoterPorts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of {@code config/cluster}, with only their ports and data folders replaced. */
@Tag("matrix")
class ShippedClusterIT {
    private static final List<Integer> IDS = List.of(1, 2, 3);

    @Test
    void threeDaemonsStartOneAfterTheOtherAndStopTogether(@TempDir Path folder) throws Exception {
        Distribution distribution = Distribution.unpackInto(folder);
        String voters =
                IDS.stream().map(id -> id + "@127.0.0.1:" + VoterPorts.take()).collect(Collectors.joining(","));
        List<String> shown = new ArrayList<>();
        String stopped;
        try {
            for (int id : IDS) {
                shown.add(distribution
                        .script("kafka-server-start.sh", "-daemon", "config/cluster/broker-" + id + ".properties")
                        .and("--override", "controller.quorum.voters=" + voters)
                        .and("--override", "listeners=PLAINTEXT://127.0.0.1:0")
                        .and("--override", "klamm.http.listener=127.0.0.1:0")
                        .and("--override", "log.dirs=" + folder.resolve("data-" + id))
                        .in(distribution.home())
                        .output());
            }
            assertThat(shown.get(0)).contains("Voter 1 waits for a quorum");
            for (int id : IDS) {
                Await.untilAsserted(() -> assertThat(distribution.home().resolve("logs/broker-" + id + "/server.log"))
                        .content()
                        .containsOnlyOnce(BrokerProcess.READY)
                        .contains("broker " + id + " of cluster", "one of 3 voters"));
            }
            String address = Files.readString(distribution.home().resolve("logs/broker-1/server.log"))
                    .replaceFirst("(?s).*Connect to +(\\S+).*", "$1");
            assertThat(distribution
                            .script("klamm", "doctor", "--bootstrap-server", address)
                            .output())
                    .contains("3 brokers")
                    .endsWith("Nothing is wrong.\n");
        } finally {
            stopped = distribution.script("kafka-server-stop.sh").run().out();
        }
        assertThat(stopped.lines()).hasSize(3).allMatch(line -> line.startsWith("Stopped the broker"));
    }
}
