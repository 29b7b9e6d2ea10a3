package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Distribution;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TarballIT {
    @Test
    void itHoldsItsFoldersAndNothingElse() throws Exception {
        assertThat(Distribution.shared().home().toFile().list())
                .containsExactlyInAnyOrder("bin", "config", "libs", "plugins", "licenses", "THIRD-PARTY-NOTICES.md");
    }

    @Test
    void noticesNameEveryLibraryAndNoOther() throws Exception {
        Path home = Distribution.shared().home();
        List<String> named = Pattern.compile("(?m)(?:^\\| |`, )`([^`]+)(?=`)")
                .matcher(Files.readString(home.resolve("THIRD-PARTY-NOTICES.md")))
                .results()
                .map(match -> match.group(1) + "-")
                .toList();
        List<String> jars = List.of(home.resolve("libs").toFile().list());

        assertThat(jars)
                .filteredOn(jar -> !jar.startsWith("klamm-"))
                .allMatch(jar -> named.stream().anyMatch(jar::startsWith));
        assertThat(named).allMatch(name -> jars.stream().anyMatch(jar -> jar.startsWith(name)));
    }

    @Test
    void clientsJarIsTheOnlyOneOfKafka() throws Exception {
        assertThat(Distribution.shared().home().resolve("libs").toFile().list())
                .filteredOn(jar -> jar.contains("kafka"))
                .singleElement()
                .asString()
                .startsWith("kafka-clients-");
    }

    @Test
    void shippedFileKeepsToLoopbackAndTheWellKnownPorts() throws Exception {
        Distribution distribution = Distribution.shared();

        assertThat(distribution
                        .script("klamm", "config", "show", distribution.home().resolve("config/klamm.conf"))
                        .output()
                        .lines())
                .contains(
                        "broker.id=0",
                        "listeners=PLAINTEXT://127.0.0.1:9092",
                        "klamm.zookeeper.port=2181",
                        "klamm.http.listener=127.0.0.1:8092",
                        "zookeeper.connect=");
    }
}
