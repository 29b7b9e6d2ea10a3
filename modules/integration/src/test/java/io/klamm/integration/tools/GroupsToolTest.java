package io.klamm.integration.tools;

import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.SideBySide;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code kafka-consumer-groups}. Both partitions of the topic hold the offsets 2 to 9, one for each hour from noon. */
class GroupsToolTest {
    private static final Instant NOON = Instant.parse("2020-01-01T12:00:00Z");

    private static TestBroker broker;
    private static Clients clients;
    private static Admin admin;

    private final String group = "g" + UUID.randomUUID();

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.start(Map.of("offsets.topic.num.partitions", "1"));
        clients = new Clients(broker.bootstrapServers());
        admin = clients.admin();
        clients.createTopic("t", 2, Map.of("retention.ms", "-1"));
        try (Producer<String, String> producer = clients.producer(Map.of())) {
            for (int i = 0; i < 20; i++) {
                producer.send(new ProducerRecord<>(
                                "t", i % 2, NOON.plusSeconds(i / 2 * 3600L).toEpochMilli(), "k", "v"))
                        .get();
            }
        }
        admin.deleteRecords(Map.of(
                        partition(0), RecordsToDelete.beforeOffset(2), partition(1), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();
    }

    @AfterAll
    static void stop() {
        admin.close();
        broker.close();
    }

    @BeforeEach
    void commit() throws Exception {
        admin.alterConsumerGroupOffsets(group, Map.of(partition(0), new OffsetAndMetadata(5)))
                .all()
                .get();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --to-earliest                                  | 2
            --to-latest                                    | 10
            --to-current                                   | 5
            --to-offset 7                                  | 7
            --to-offset 0                                  | 2
            --shift-by -2                                  | 3
            --shift-by 9223372036854775807                 | 10
            --to-datetime 2020-01-01T15:30:00.000          | 4
            --to-datetime 2020-01-01T15:30:00.000-02:00    | 6
            --to-datetime 2020-01-01T19:00:00+0100         | 6
            --to-datetime 2021-01-01T00:00:00.000Z         | 10
            --by-duration P40000D                          | 2
            --by-duration PT1H                             | 10
            """)
    void resetMovesTheOffset(String target, long expected) throws Exception {
        tool("--reset-offsets", "--group", group, "--all-topics", "--execute")
                .and((Object[]) target.split(" "))
                .output();

        assertThat(offsets(group)).containsExactly(expected);
    }

    @Test
    void resetIsOnlyPlannedUnlessItIsToBeExecuted() throws Exception {
        assertThat(rows(tool("--reset-offsets", "--group", group, "--all-topics", "--to-latest")))
                .containsExactly("GROUP TOPIC PARTITION NEW-OFFSET", group + " t 0 10");
        assertThat(offsets(group)).containsExactly(5L);
    }

    @Test
    void exportIsReadBackForOneGroupAndForSeveral(@TempDir Path folder) throws Exception {
        String odd = group + ",\"odd\"";
        String one = tool("--reset-offsets", "--group", group, "--topic", "t", "--to-current", "--export")
                .output();
        String two = tool(
                        "--reset-offsets",
                        "--group",
                        group,
                        "--group",
                        odd,
                        "--topic",
                        "t:1",
                        "--to-offset",
                        3,
                        "--export")
                .output();
        assertThat(one).isEqualTo("t,0,5\nt,1,10\n");

        tool(
                        "--reset-offsets",
                        "--group",
                        odd,
                        "--execute",
                        "--from-file",
                        Files.writeString(folder.resolve("one"), one))
                .output();
        assertThat(offsets(odd)).containsExactly(5L, 10L);
        tool(
                        "--reset-offsets",
                        "--all-groups",
                        "--execute",
                        "--from-file",
                        Files.writeString(folder.resolve("two"), two))
                .output();
        assertThat(offsets(odd)).containsExactly(5L, 3L);
        assertThat(offsets(group)).containsExactly(5L, 3L);

        assertThat(tool("--reset-offsets", "--all-groups", "--from-file", folder.resolve("one"))
                        .failure())
                .contains("Line 1", "GROUP,TOPIC");
    }

    @Test
    void activeGroupIsDescribedAndIsNeitherResetNorDeleted() throws Exception {
        try (Consumer<String, String> consumer = clients.consumer(
                Map.of("group.id", group, "client.id", "c", "group.instance.id", "i", "fetch.max.wait.ms", 10))) {
            consumer.subscribe(List.of("t"));
            Clients.poll(consumer, 1);
            String member = consumer.groupMetadata().memberId();

            assertThat(rows(tool("--describe", "--group", group)))
                    .endsWith(
                            group + " t 0 5 10 5 " + member + " /127.0.0.1 c",
                            group + " t 1 - 10 - " + member + " /127.0.0.1 c");
            assertThat(rows(tool("--describe", "--group", group, "--members", "--verbose")))
                    .endsWith(group + " " + member + " i /127.0.0.1 c 2 - t:0,1 - -");
            assertThat(tool("--describe", "--group", group, "--state", "--json").output())
                    .contains("\"state\":\"Stable\"", "\"members\":1");
            assertThat(rows(tool("--list", "--state", "stable", "--type")))
                    .containsExactly("GROUP TYPE STATE", group + " Classic Stable");

            assertThat(tool("--reset-offsets", "--group", group, "--topic", "t", "--to-latest", "--execute")
                            .failure())
                    .contains("inactive", group);
            assertThat(tool("--delete", "--group", group).failure()).contains("not empty");
            assertThat(tool("--delete-offsets", "--group", group, "--topic", "t")
                            .failure())
                    .contains("subscribed");
            assertThat(offsets(group)).containsExactly(5L);
        }
    }

    @Test
    void offsetsAndGroupsAreDeleted() throws Exception {
        tool("--reset-offsets", "--group", group, "--topic", "t", "--to-offset", 4, "--execute")
                .output();

        assertThat(rows(tool("--delete-offsets", "--group", group, "--topic", "t:1")))
                .endsWith("t 1 Successful");
        assertThat(offsets(group)).containsExactly(4L);
        assertThat(tool("--delete", "--group", group, "--group", "nobody").failure())
                .contains("'nobody'")
                .doesNotContain(group);
        assertThat(tool("--list").output()).doesNotContain(group);
    }

    @Test
    void patternIsCheckedWithoutABroker() {
        assertThat(ToolRun.of("kafka-consumer-groups", "--validate-regex", "a.*")
                        .output())
                .endsWith("is valid.\n");
        assertThat(ToolRun.of("kafka-consumer-groups", "--validate-regex", "a(?=b)")
                        .run()
                        .exitCode())
                .isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --describe --group nobody                                     | 'nobody' does not exist
            --describe                                                    | --group, --all-groups
            --describe --all-groups --members --state                     | exactly one of
            --list --execute                                              | --execute cannot be used with --list
            --list --state asleep                                         | "asleep"; it takes
            --reset-offsets --group g --topic t                           | exactly one of --to-earliest
            --reset-offsets --group g --topic nowhere --to-latest         | "nowhere" does not exist
            --reset-offsets --group g --topic t:7 --to-latest             | do not exist: t-7
            --reset-offsets --group g --topic t --shift-by 1              | needs an offset to start from
            --reset-offsets --group g --topic t --to-datetime today       | must look like
            --reset-offsets --group g --topic t --by-duration 2h          | must look like
            """)
    void badInputIsOneSentence(String arguments, String expected) {
        assertThat(tool((Object[]) arguments.split(" ")).failure()).contains(expected);
    }

    private static TopicPartition partition(int number) {
        return new TopicPartition("t", number);
    }

    private static List<Long> offsets(String group) throws Exception {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().entrySet().stream()
                .sorted(comparingInt(entry -> entry.getKey().partition()))
                .map(entry -> entry.getValue().offset())
                .toList();
    }

    private static List<String> rows(ToolRun run) {
        return SideBySide.rows(run.output());
    }

    private static ToolRun tool(Object... arguments) {
        return ToolRun.of("kafka-consumer-groups", "--bootstrap-server", broker.bootstrapServers())
                .and(arguments);
    }
}
