package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.TestProgram;
import io.klamm.tools.frame.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The links in {@code bin/}, and what the launcher does for a tool. */
class ToolLauncherIT {
    @Test
    void everyCommandOfKafkasIsALinkWithAndWithoutItsEnding() throws Exception {
        Path bin = Distribution.shared().home().resolve("bin");
        List<String> scripts = Stream.concat(
                        Commands.ALL.stream().map(Commands.Entry::script).filter(Objects::nonNull),
                        Stream.of("zookeeper-server-start", "zookeeper-server-stop"))
                .toList();

        for (String script : scripts) {
            assertThat(Files.readSymbolicLink(bin.resolve(script))).hasToString("klamm");
            assertThat(Files.readSymbolicLink(bin.resolve(script + ".sh"))).hasToString("klamm");
        }
        assertThat(Files.readSymbolicLink(bin.resolve("kafka-server-start"))).hasToString("kafka-server-start.sh");
        assertThat(Files.readSymbolicLink(bin.resolve("kafka-server-stop"))).hasToString("kafka-server-stop.sh");
    }

    @Test
    void runClassGivesTheJvmItsOptionsAndKnowsTheBrokersClass() throws Exception {
        Command.Result tool = Distribution.shared()
                .script(
                        "kafka-run-class.sh",
                        "-XshowSettings:properties",
                        "-Dsome=thing",
                        "kafka.admin.TopicCommand",
                        "--list")
                .env("XDG_CACHE_HOME", "/dev/null")
                .run();

        assertThat(tool.exitCode()).isOne();
        assertThat(tool.err())
                .contains("some = thing")
                .endsWith("\nError: Name a broker with --bootstrap-server HOST:PORT.\n");
        assertThat(Distribution.shared()
                        .script("kafka-run-class", "kafka.Kafka")
                        .run()
                        .err())
                .startsWith("Usage: kafka-server-start.sh");
    }

    @Test
    void runClassLetsAProgramLiveAsLongAsItsThreads() throws Exception {
        assertThat(Distribution.shared()
                        .script("kafka-run-class", Relay.class.getName(), 5_000)
                        .env("CLASSPATH", TestProgram.locationOf(Relay.class))
                        .output())
                .isEqualTo("5000 threads have run\n");
    }

    @Test
    void shellCompletesCommandsFlagsAndValues() throws Exception {
        String script = Distribution.shared().script("klamm", "completion").output() + """
                offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _klamm; echo "${COMPREPLY[*]}"; }
                offer klamm top
                offer klamm config sh
                offer klamm topics --list --boot
                offer bin/kafka-configs.sh --entity-type bro
                offer kafka-leader-election --election-type ''
                offer kafka-topics --command-config ''
                """;

        assertThat(Command.of("bash").input(script).output().lines())
                .containsExactly(
                        "topics", "show", "--bootstrap-server", "brokers broker-loggers", "preferred unclean", "");
    }

    @Test
    void noArchiveIsKeptUnderAnotherUsersFolder(@TempDir Path own) throws Exception {
        // Only root can give a folder away. To anyone else, /tmp is another's folder that can be written.
        boolean root = Files.getAttribute(own, "unix:uid").equals(0);
        Path foreign = root ? Files.setAttribute(own, "unix:uid", 65_534) : Path.of("/tmp");
        Path cache = foreign.resolve("klamm-" + UUID.randomUUID());

        assertThat(Distribution.shared()
                        .script("kafka-topics", "--version")
                        .env("XDG_CACHE_HOME", cache)
                        .output())
                .isNotBlank();

        assertThat(cache).doesNotExist();
    }

    /** In the matrix for its length. */
    @Test
    @Tag("matrix")
    void firstUseMakesAnArchiveOfClassesAndADamagedOneDoesNoHarm(@TempDir Path cache) throws Exception {
        Path folder = cache.resolve("klamm/classes");
        Command version =
                Distribution.shared().script("kafka-topics", "--version").env("XDG_CACHE_HOME", cache);
        String expected = version.output();

        Await.untilAsserted(() ->
                assertThat(folder.toFile().list()).singleElement().asString().endsWith(".jsa"));
        assertThat(version.env("KAFKA_OPTS", "-Xlog:class+load").output())
                .contains("io.klamm.tools.topics.TopicsCommand source: shared objects file");

        Path archive = folder.resolve(folder.toFile().list()[0]);
        Files.delete(archive);
        Files.writeString(archive, "damaged".repeat(1_000));
        assertThat(version.env("KAFKA_OPTS", "").run()).isEqualTo(new Command.Result(0, expected, ""));
    }
}
