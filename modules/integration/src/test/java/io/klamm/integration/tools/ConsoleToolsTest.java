package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The console producer and consumer. */
public class ConsoleToolsTest {
    private static TestBroker broker;

    private final String topic = "t" + UUID.randomUUID();

    @BeforeAll
    static void start() {
        broker = TestBroker.start(Map.of("offsets.topic.num.partitions", "1", "message.max.bytes", "2000"));
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void everyKindOfLineEndCounts() {
        producer().input("a\r\nü\n\rlast").output();

        assertThat(consumer(4).output()).isEqualTo("a\nü\n\nlast\n");
    }

    @Test
    void headersKeysAndNullsComeBack() {
        producer(
                        "--property",
                        "parse.key=true",
                        "--property",
                        "key.separator=→",
                        "--reader-property",
                        "parse.headers=true")
                .and("--property", "null.marker=N", "--compression-codec", "--sync")
                .input("h:1,i:N\tk→v→w\nN\tN→N\n")
                .output();

        assertThat(consumer(2, "--property", "print.key=true", "--property", "print.headers=true")
                        .and("--formatter-property", "print.offset=true", "--property", "null.literal=-")
                        .output())
                .isEqualTo("Offset:0\th:1,i:-\tk\tv→w\nOffset:1\tNO_HEADERS\t-\t-\n");
        assertThat(consumer(1, "--json").output())
                .endsWith(
                        "\"headers\":[{\"key\":\"h\",\"value\":\"1\"},{\"key\":\"i\",\"value\":null}],\"key\":\"k\",\"value\":\"v→w\"}\n");
    }

    @Test
    void refusedLinesFailTheRunAndTheOthersAreStored() {
        String input = "a\n" + "x".repeat(3_000) + "\nb\n" + "y".repeat(100_000) + "\nc\n";

        assertThat(producer("--sync", "--producer-property", "max.request.size=5000")
                        .input(input)
                        .failure())
                .contains("2 lines, of which line 2 is the first, were not stored");
        assertThat(consumer(3).output()).isEqualTo("a\nb\nc\n");
    }

    @Test
    void jsonCountsTheLinesThatWereWrittenAndLost() {
        assertThat(producer("--json").input("a\nb\n").output())
                .isEqualTo("{\"written\":2,\"lost\":0,\"firstLost\":null}\n");

        Command.Result result = producer("--json", "--sync")
                .input("a\n" + "x".repeat(3_000) + "\nb\n")
                .run();

        assertThat(result.out()).isEqualTo("{\"written\":2,\"lost\":1,\"firstLost\":2}\n");
        assertThat(result.exitCode()).isOne();
    }

    @Test
    void lineWithoutItsKeyEndsTheRunUnlessErrorsAreIgnored() {
        String input = "k\ta\nb\nk\tc\n";

        assertThat(producer("--property", "parse.key=true").input(input).failure())
                .contains("Line 2 was not stored, and nothing after line 2 was read", "key.separator");
        producer("--property", "parse.key=true", "--property", "ignore.error=true")
                .input(input)
                .output();

        assertThat(consumer(4).output()).isEqualTo("a\na\nb\nc\n");
    }

    @Test
    void lastLineThatTheBrokerRefusesFailsTheRun() throws Exception {
        new Clients(broker.bootstrapServers()).createTopic(topic, 1, Map.of("cleanup.policy", "compact"));

        assertThat(producer().input("has no key").failure()).contains("Line 1 was not stored");
    }

    @Test
    void groupCommitsExactlyWhatWasPrinted() {
        producer().input("1234\nbad\n5678\n").output();
        ToolRun numbers = inGroup(3).and("--value-deserializer", IntegerDeserializer.class.getName());

        Command.Result stopped = numbers.run();
        assertThat(stopped.out()).isEqualTo(0x31323334 + "\n");
        assertThat(stopped.err()).startsWith("Error: The record at offset 1 of " + topic + "-0 cannot be formatted");

        assertThat(inGroup(1).output()).isEqualTo("bad\n");
        assertThat(inGroup(1).run()).isEqualTo(new Command.Result(0, "5678\n", "Processed a total of 1 messages\n"));
        assertThat(consumer(3, "--value-deserializer", IntegerDeserializer.class.getName(), "--skip-message-on-error")
                        .output()
                        .lines())
                .hasSize(2);
    }

    @Test
    void patternAndOffsetChooseWhatIsRead() {
        producer().input("a\nb\nc\n").output();

        assertThat(tool("kafka-console-consumer", "--whitelist", topic + ".*", "--from-beginning", "--max-messages", 1)
                        .output())
                .isEqualTo("a\n");
        assertThat(tool(
                                "kafka-console-consumer",
                                "--topic",
                                topic,
                                "--partition",
                                0,
                                "--offset",
                                2,
                                "--max-messages",
                                1)
                        .output())
                .isEqualTo("c\n");
        assertThat(tool("kafka-console-consumer", "--topic", topic, "--partition", 0, "--timeout-ms", 50)
                        .output())
                .isEmpty();
    }

    @Test
    void ownReaderAndFormatterGetTheirProperties() {
        producer("--line-reader", WholeInput.class.getName()).input("a\nb").output();

        assertThat(consumer(1, "--formatter", Sizes.class.getName(), "--property", "unit=B")
                        .output())
                .isEqualTo("3B\n");
    }

    @Test
    void offsetsAreShownInTheShapeOfTheFormattersRelease() {
        producer().input("a\n").output();
        inGroup(1).output();

        assertThat(offsetsBy("org.apache.kafka.tools.consumer.OffsetsMessageFormatter"))
                .contains("{\"key\":{\"type\":1,\"data\":{\"group\":\"" + topic + "\",\"topic\":\"" + topic
                        + "\",\"partition\":0}},\"value\":{\"version\":3,\"data\":{\"offset\":1,");
        assertThat(offsetsBy("kafka.coordinator.group.GroupMetadataManager$OffsetsMessageFormatter"))
                .contains("[" + topic + "," + topic + ",0]::OffsetAndMetadata(offset=1, leaderEpoch=Optional[0], ");
    }

    @Test
    void unknownPropertyIsWarnedOf() {
        assertThat(producer("--property", "parse.keys=true").run().err()).contains("no property \"parse.keys\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --offset 1                                                       | --offset needs --partition
            --partition 9                                                    | has no partition 9
            --partition 0 --offset soon                                      | --offset is "soon"
            --partition 0 --group g                                          | --group cannot be used with --partition
            --include x                                                      | exactly one of
            --group g --consumer-property group.id=h                         | contradicts the setting group.id=h
            --property print.key=yes                                         | must be true or false
            --formatter no.Such                                              | CLASSPATH
            --formatter java.lang.Object                                     | no public method writeTo
            --formatter kafka.tools.ChecksumMessageFormatter                 | no checksums
            --isolation-level some                                           | isolation.level
            """)
    void badFlagsAreOneSentence(String flags, String expected) {
        assertThat(tool("kafka-console-consumer", "--topic", "any")
                        .and((Object[]) flags.split(" "))
                        .failure())
                .contains(expected);
    }

    /** A reader as Kafka 4 has them. */
    public static final class WholeInput {
        private String topic;

        public void configure(Map<String, ?> properties) {
            topic = (String) properties.get("topic");
        }

        public Iterator<ProducerRecord<byte[], byte[]>> readRecords(InputStream in) throws IOException {
            return List.of(new ProducerRecord<byte[], byte[]>(topic, in.readAllBytes()))
                    .iterator();
        }
    }

    /** Prints each value's size. */
    public static final class Sizes implements MessageFormatter {
        private Object unit;

        @Override
        public void configure(Map<String, ?> properties) {
            unit = properties.get("unit");
        }

        @Override
        public void writeTo(ConsumerRecord<byte[], byte[]> record, PrintStream out) {
            out.println(record.value().length + "" + unit);
        }
    }

    private static String offsetsBy(String formatter) {
        String end = tool("kafka-get-offsets", "--topic", "__consumer_offsets")
                .output()
                .strip();
        return tool("kafka-console-consumer", "--topic", "__consumer_offsets", "--partition", 0, "--from-beginning")
                .and("--formatter", formatter, "--max-messages", end.substring(end.lastIndexOf(':') + 1))
                .output();
    }

    private ToolRun producer(Object... flags) {
        return tool("kafka-console-producer", "--topic", topic).and(flags);
    }

    private ToolRun consumer(int count, Object... flags) {
        return tool(
                        "kafka-console-consumer",
                        "--topic",
                        topic,
                        "--partition",
                        0,
                        "--from-beginning",
                        "--max-messages",
                        count)
                .and(flags);
    }

    private ToolRun inGroup(int count) {
        return tool(
                "kafka-console-consumer",
                "--topic",
                topic,
                "--group",
                topic,
                "--from-beginning",
                "--max-messages",
                count);
    }

    private static ToolRun tool(String name, Object... flags) {
        // A consumer's close waits for its last fetch.
        return ToolRun.of(
                        name,
                        "--bootstrap-server",
                        broker.bootstrapServers(),
                        "--command-property",
                        "fetch.max.wait.ms=10")
                .and(flags);
    }
}
