package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import io.klamm.tools.frame.Commands;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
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
    void producerGivesUpOnAMutePortAsOtherToolsDo() throws Exception {
        try (ServerSocket mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + mute.getLocalPort();

            assertThat(ToolRun.of("kafka-console-producer", "--bootstrap-server", address, "--topic", "t")
                            .and("--command-property", "default.api.timeout.ms=50")
                            .failure())
                    .contains(address + " did not answer in time", "within 50 ms");
        }
    }

    @Test
    void unreachableAdvertisedAddressIsNamed() {
        String advertised = "127.0.0.1:" + FreePort.take();
        String bound = "127.0.0.1:" + FreePort.take();
        try (TestBroker hidden = TestBroker.start(Map.of(
                "listeners",
                "PLAINTEXT://" + bound,
                "advertised.listeners",
                "PLAINTEXT://" + advertised,
                "auto.create.topics.enable",
                "false"))) {
            Object[] flags = {"--bootstrap-server", bound, "--command-property", "default.api.timeout.ms=50"};

            assertThat(ToolRun.of("kafka-topics", flags).and("--list").failure())
                    .contains("advertises", "broker " + hidden.id() + " at " + advertised);
            assertThat(ToolRun.of("kafka-console-producer", flags)
                            .and("--topic", "t", "--max-block-ms", 70)
                            .failure())
                    .contains(advertised, "after 70 ms");
        }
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
