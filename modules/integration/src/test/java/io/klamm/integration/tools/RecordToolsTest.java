package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that count, measure and delete records. */
class RecordToolsTest {
    private static TestBroker broker;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        broker = TestBroker.start(Map.of("offsets.topic.num.partitions", "1", "num.partitions", "3"));
        for (String topic : List.of("north", "south")) {
            produce(topic, 30, "--payload-monotonic", "--key-distribution", "range", "--record-key-range", 1)
                    .output();
        }
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void offsetsAreChosenByPatternRangeAndTime() {
        assertThat(offsets("--topic", "north")).containsExactly("north:0:0", "north:1:0", "north:2:30");
        assertThat(offsets("--topic-partitions", "n.rth:2-,south:-1,south:1"))
                .containsExactly("north:2:30", "south:0:0", "south:1:0");
        assertThat(offsets("--topic", "north", "--partitions", "1,2", "--time", -2, "--offsets", 1))
                .containsExactly("north:1:0", "north:2:0");
        assertThat(offsets("--topic", "north", "--time", 1, "--json"))
                .containsExactly("[{\"topic\":\"north\",\"partition\":2,\"offset\":0}]");
    }

    @Test
    void logDirsAreChosenByBrokerAndTopic() {
        String text = tool("kafka-log-dirs", "--describe", "--broker-list", broker.id(), "--topic-list", "north")
                .output();

        assertThat(text.lines())
                .hasSize(3)
                .last()
                .asString()
                .contains("\"north-2\"", broker.logDir().toString())
                .doesNotContain("south");
        assertThat(text)
                .endsWith("\n"
                        + tool("kafka-log-dirs", "--topic-list", "north", "--json")
                                .output());
    }

    @Test
    void recordsAreDeletedAndAnyRefusalFailsTheRun() throws Exception {
        assertThat(delete("{'topic':'south','partition':2,'offset':10}").output())
                .endsWith("partition: south-2\tlow_watermark: 10\n");
        assertThat(delete("{'topic':'south','partition':2,'offset':20}, {'topic':'west','partition':0,'offset':1}")
                        .failure())
                .contains("west-0");
        assertThat(delete("{'topic':'south','partition':2,'offset':31}").failure())
                .contains("failed in 1 of 1");
        assertThat(delete("{'topic':'south','partition':2}").failure()).contains("needs an \"offset\"");

        assertThat(offsets("--topic-partitions", "south:2", "--time", "earliest"))
                .containsExactly("south:2:10");
    }

    @Test
    void consumerCountsWhatProducerSent() throws Exception {
        Path payloads = Files.writeString(folder.resolve("payloads"), "x".repeat(1024) + ";" + "y".repeat(1024));

        assertThat(produce("load", 1024, "--payload-file", payloads, "--payload-delimiter", ";", "--warmup-records", 24)
                        .and(
                                "--transaction-duration-ms",
                                60_000,
                                "--print-metrics",
                                "--producer-props",
                                "linger.ms=1",
                                "client.id=mine")
                        .output())
                .contains("Number of messages read: 2", "\n1024 records sent, ", "\n1000 steady state records sent, ")
                .containsPattern("producer-metrics:record-send-total:\\{client-id=mine} +: 1024.000");
        assertThat(consume("load", "--messages", 1024, "--threads", 1, "--date-format", "'t'")
                        .output()
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .matches("t, t, 1.0000, [\\d.]+, 1024, [\\d.]+, \\d+, \\d+, [\\d.]+, [\\d.]+");
    }

    @Test
    void measurementThatFallsShortFails() {
        assertThat(produce("north", 1, "--record-size", 2_000_000).failure())
                .contains("not stored", "max.request.size");
        assertThat(consume("north", "--num-records", 31, "--timeout", 100).failure())
                .contains("of 31 records");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kafka-get-offsets --topic west                                                        | No partition matches
            kafka-get-offsets --topic (                                                           | no regular expression
            kafka-get-offsets --topic-partitions a:b                                              | does not have the form
            kafka-get-offsets --time -9                                                           | --time is "-9"
            kafka-get-offsets --offsets 2                                                         | can only be 1
            kafka-log-dirs --broker-list 77                                                       | the live brokers are
            kafka-producer-perf-test --topic t --num-records 1                                    | exactly one of --record-size
            kafka-producer-perf-test --topic t --num-records 0 --record-size 1                    | must be above 0
            kafka-producer-perf-test --topic t --num-records 1 --record-size 1 --record-key-range 2 | need each other
            kafka-consumer-perf-test --topic t --messages 1 --threads 4                           | can only be 1
            """)
    void badInputIsOneSentence(String line, String expected) {
        String[] words = line.split(" ", -1);

        assertThat(tool(words[0], (Object[]) Arrays.copyOfRange(words, 1, words.length))
                        .failure())
                .contains(expected);
    }

    private ToolRun delete(String items) throws IOException {
        String json = ("{'partitions':[" + items + "],'version':1}").replace('\'', '"');
        return tool("kafka-delete-records", "--offset-json-file", Files.writeString(folder.resolve("cut.json"), json));
    }

    private static List<String> offsets(Object... arguments) {
        return tool("kafka-get-offsets", arguments).output().lines().toList();
    }

    private static ToolRun produce(String topic, int count, Object... arguments) {
        return tool("kafka-producer-perf-test", "--topic", topic, "--num-records", count, "--throughput", -1)
                .and(arguments);
    }

    private static ToolRun consume(String topic, Object... arguments) {
        return tool("kafka-consumer-perf-test", "--topic", topic, "--command-property", "fetch.max.wait.ms=10")
                .and(arguments);
    }

    private static ToolRun tool(String name, Object... arguments) {
        return ToolRun.of(name, "--bootstrap-server", broker.bootstrapServers()).and(arguments);
    }
}
