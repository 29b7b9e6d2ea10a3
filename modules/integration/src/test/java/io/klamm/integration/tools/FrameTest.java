package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import io.klamm.tools.frame.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What all commands share, shown on {@code kafka-topics}. */
class FrameTest {
    private static TestBroker broker;

    @BeforeAll
    static void start() {
        broker = TestBroker.start();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    static Stream<String> commands() {
        return Commands.ALL.stream().map(Commands.Entry::name);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpHasExamples(String name) {
        assertThat(ToolRun.of(name, "--help").output())
                .startsWith("Usage: klamm " + name)
                .containsPattern("(?s)\nExamples:\n.*klamm " + name);
    }

    @Test
    void unreachableAddressIsNamed() throws Exception {
        String address = "127.0.0.1:" + FreePort.take();

        assertThat(ToolRun.of("kafka-topics", "--bootstrap-server", address, "--list")
                        .failure())
                .contains(address, "refused");
    }

    @Test
    void oneLiveAddressIsEnough() throws Exception {
        String addresses = "127.0.0.1:" + FreePort.take() + "," + broker.bootstrapServers();

        assertThat(ToolRun.of("kafka-topics", "--broker-list", addresses, "--list", "--json")
                        .output())
                .isEqualTo("[]\n");
    }

    @Test
    void removedClassIsDroppedWithAWarning(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(
                folder.resolve("client.properties"),
                "partitioner.class=org.apache.kafka.clients.producer.internals.DefaultPartitioner\nbootstrap.servers="
                        + broker.bootstrapServers());

        Command.Result result =
                ToolRun.of("kafka-topics", "--command-config", file, "--list").run();

        assertThat(result.exitCode()).isZero();
        assertThat(result.err()).startsWith("Warning: partitioner.class is left out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --list                                             | --bootstrap-server HOST:PORT
            --list --bootstrap-server nowhere                  | "nowhere" does not have the form HOST:PORT
            --list --bootstrap-server 127.0.0.1:65536          | does not have the form HOST:PORT
            --list --nonsense                                  | see kafka-topics --help
            --list --command-config no-such-file               | no-such-file does not exist
            --list --command-property secret                   | must have the form key=value
            --list --bootstrap-controller 127.0.0.1:1          | KRaft
            """)
    void badInputIsOneSentence(String arguments, String expected) {
        assertThat(ToolRun.of("kafka-topics", (Object[]) arguments.split(" ")).failure())
                .contains(expected);
    }
}
