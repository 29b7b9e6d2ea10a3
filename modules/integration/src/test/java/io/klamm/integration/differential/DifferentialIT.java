package io.klamm.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sends the same requests to Klamm and to real Kafka, in every version that Klamm advertises, and compares the replies. */
@Tag("matrix")
class DifferentialIT {
    /** Kafka 3.9 on ZooKeeper refuses each request of these. */
    private static final Set<ApiKeys> OF_KRAFT =
            EnumSet.of(ApiKeys.CONSUMER_GROUP_HEARTBEAT, ApiKeys.CONSUMER_GROUP_DESCRIBE);

    private static Comparison comparison;

    @BeforeAll
    static void compare(@TempDir Path oldFolder, @TempDir Path newFolder) throws Exception {
        int port = FreePort.take();
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                KafkaServer old = KafkaServer.launchOnZooKeeper("3.9.2", oldFolder, zooKeeper);
                KafkaServer latest = KafkaServer.launchOnKraft("4.4.0", newFolder);
                BrokerProcess klamm = BrokerProcess.start(Server.settings(port))) {
            comparison =
                    new Comparison(new Server(port, klamm.logDir()), new Codec(latest.clientJar(), old.clientJar()));
            Map<ApiKeys, Versions> ofOld = old.server().advertised();
            BiPredicate<ApiKeys, Integer> oldServes = (api, version) -> !OF_KRAFT.contains(api)
                    && ofOld.containsKey(api)
                    && ofOld.get(api).has(version);
            comparison.against(old.server(), oldServes);
            comparison.against(latest.server(), oldServes.negate());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {Server.ROOT, Server.NOBODY, Server.VIEWER})
    void everyAdvertisedVersionHasACase(String user) {
        assertThat(comparison.neverSentBy(user)).isEmpty();
    }

    @Test
    void everyDifferenceIsListed() throws IOException {
        List<String> unlisted = new ArrayList<>(comparison.differences());
        KnownDifferences.patternsByName().values().stream()
                .map(KnownDifferences::matcher)
                .forEach(unlisted::removeIf);
        assertThat(String.join("\n", unlisted))
                .as("API | user | case | field | Kafka | Klamm")
                .isEmpty();
    }

    @Test
    void everyListedDifferenceStillOccurs() throws IOException {
        List<String> found = comparison.differences();
        assertThat(KnownDifferences.patternsByName().values())
                .filteredOn(pattern -> found.stream().noneMatch(KnownDifferences.matcher(pattern)))
                .isEmpty();
    }
}
