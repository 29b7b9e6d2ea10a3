package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Distribution;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("matrix")
class ClassArchiveIT {
    private static final String MAPPED = "io.klamm.broker.wiring.WiredBroker source: shared objects file";

    @Test
    void aBrokerThatHasServedLeavesAnArchiveForTheNextAndADamagedOneDoesNoHarm(@TempDir Path cache) throws Exception {
        Path loaded = cache.resolve("loaded.log");
        Path folder = cache.resolve("klamm/classes");
        Map<String, String> environment = Map.of(
                "XDG_CACHE_HOME",
                cache.toString(),
                "KAFKA_OPTS",
                Distribution.QUICK_JVM + " -Xlog:class+load:file=" + loaded + "::filecount=0");
        try (BrokerProcess broker = BrokerProcess.start(Map.of(), environment)) {
            Await.untilAsserted(() -> assertThat(folder.toFile().list())
                    .singleElement()
                    .asString()
                    .endsWith(".broker.jsa"));
            broker.kill();
            assertThat(Files.readString(loaded)).doesNotContain(MAPPED);

            broker.startAgain();
            broker.stop();
            assertThat(Files.readString(loaded)).contains(MAPPED);

            Path archive = folder.resolve(folder.toFile().list()[0]);
            Files.delete(archive);
            Files.writeString(archive, "damaged".repeat(1_000));
            broker.startAgain();
            broker.clients().createTopic("served", 1, Map.of());
        }
    }
}
