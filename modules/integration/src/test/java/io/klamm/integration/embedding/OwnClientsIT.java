package io.klamm.integration.embedding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.TestProgram;
import io.klamm.testkit.KlammCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The testkit beside another release of {@code kafka-clients}, and that release's codecs, Jackson, Netty and ZooKeeper. */
@Tag("matrix")
class OwnClientsIT {
    @ParameterizedTest
    @ValueSource(strings = {"2.3.1", "3.9.2", "4.0.0", "4.4.0"})
    void onTheClassPath(String version) throws Exception {
        // A build tool would leave out Klamm's releases of these. Coming first has the same effect.
        String path = Stream.of(
                                TestProgram.locationOf(Application.class),
                                KafkaRelease.of(version).libs().resolve("*"),
                                TestProgram.locationOf(KlammCluster.class))
                        .map(Path::toString)
                        .collect(joining(File.pathSeparator))
                + File.pathSeparator
                + klammJars("logback|slf4j|kafka-clients");

        assertWorks(version, java().and("-cp", path));
    }

    @Test
    void onTheModulePath() throws Exception {
        String path = String.join(
                File.pathSeparator,
                KafkaRelease.of("3.9.2")
                        .libs()
                        .resolve("kafka-clients-3.9.2.jar")
                        .toString(),
                TestProgram.locationOf(KlammCluster.class).toString(),
                klammJars("kafka-clients"));

        assertWorks(
                "3.9.2",
                java().and(
                                "-cp",
                                TestProgram.locationOf(Application.class),
                                "-p",
                                path,
                                "--add-modules",
                                "ALL-MODULE-PATH,ALL-DEFAULT"));
    }

    private static void assertWorks(String version, Command java) throws IOException {
        assertThat(java.and(Application.class.getName()).output())
                .contains("read [gzip, snappy, lz4, zstd]")
                .contains(
                        version.equals("4.4.0")
                                ? "num.partitions"
                                : "Broker.start: Klamm needs kafka-clients 4.4, but this program has " + version);
    }

    private static Command java() {
        return Command.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                Distribution.QUICK_JVM,
                "-XX:+UseSerialGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    }

    private static String klammJars(String exceptPrefixes) throws IOException {
        try (Stream<Path> jars = Files.list(Distribution.shared().home().resolve("libs"))) {
            return jars.filter(jar -> !jar.getFileName().toString().matches("(" + exceptPrefixes + ")-.*"))
                    .map(Path::toString)
                    .collect(joining(File.pathSeparator));
        }
    }
}
