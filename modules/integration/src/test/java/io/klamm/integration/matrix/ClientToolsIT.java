package io.klamm.integration.matrix;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RunningCommand;
import io.klamm.integration.fixture.SideBySide;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.integration.tools.TokenBroker;
import io.klamm.testkit.TestBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that work with records, groups and tokens, each beside Kafka's own on one broker. */
@Tag("matrix")
class ClientToolsIT {
    private static final String SERVER = "--bootstrap-server";
    private static final String NUMBERS = "\\d+(\\.\\d+)?";
    private static final String SESSION_EVENT = "\nWATCHER::\n\nWatchedEvent state:SyncConnected type:None path:null\n";

    private static TestBroker broker;
    private static Clients clients;
    private static String address;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        broker = TestBroker.start(Map.of("offsets.topic.num.partitions", "1"));
        address = broker.bootstrapServers();
        clients = new Clients(address);
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void eachConsumerPrintsWhatEitherProducerSent() throws Exception {
        SideBySide producer = SideBySide.of("kafka-console-producer");
        Path splitting =
                Files.writeString(folder.resolve("reader"), "parse.key=true\nparse.headers=true\nnull.marker=N");
        Object[] flags = {
            SERVER, address, "--topic", "lines", "--reader-config", splitting, "--compression-codec", "lz4"
        };
        String input = "h:1,i:N\tk\tü\tmore\r\nN\tN\tN\n";
        assertThat(producer.ours(flags).input(input).output())
                .isEqualTo(producer.stock(flags).input(input).output());

        Path printing = Files.writeString(
                folder.resolve("formatter"), "print.key=true\nprint.headers=true\nprint.partition=true");
        assertThat(SideBySide.of("kafka-console-consumer")
                        .sameOutput(
                                SERVER,
                                address,
                                "--topic",
                                "lines",
                                "--from-beginning",
                                "--max-messages",
                                4,
                                "--formatter-config",
                                printing))
                .isEqualTo("Partition:0\th:1,i:null\tk\tü\tmore\nPartition:0\tNO_HEADERS\tnull\tnull\n".repeat(2));
        new SideBySide("kafka-console-consumer", "2.3.1")
                .sameOutput(
                        SERVER,
                        address,
                        "--whitelist",
                        "li.es",
                        "--from-beginning",
                        "--max-messages",
                        1,
                        "--property",
                        "print.timestamp=true");
    }

    @Test
    void consumersTakeTurnsInAGroupAndASignalCommits() throws Exception {
        fill("turns", 5);
        SideBySide consumer = SideBySide.of("kafka-console-consumer");
        Object[] flags = {SERVER, address, "--topic", "turns", "--group", "turns", "--from-beginning"};

        assertThat(consumer.ours(flags).and("--max-messages", 2).output()).isEqualTo("0\n1\n");
        assertThat(consumer.stock(flags).and("--max-messages", 1).output()).isEqualTo("2\n");
        try (RunningCommand endless = consumer.ours(flags).start()) {
            endless.awaitOutput("3\n4\n");
            assertThat(endless.terminate().err()).isEqualTo("Processed a total of 2 messages\n");
        }
        assertThat(SideBySide.of("kafka-consumer-groups").sameOutput(SERVER, address, "--describe", "--group", "turns"))
                .containsPattern("turns +turns +0 +5 +5 +0 ");
    }

    @Test
    void liveGroupsOfBothProtocolsAreDescribedAlike() throws Exception {
        fill("live", 3);
        try (Consumer<String, String> classic =
                        clients.consumer(Map.of("group.id", "classic", "group.instance.id", "one"));
                Consumer<String, String> modern =
                        clients.consumer(Map.of("group.id", "modern", "group.protocol", "consumer"))) {
            for (Consumer<String, String> member : List.of(classic, modern)) {
                member.subscribe(List.of("live"));
                Clients.poll(member, 3);
                member.commitSync();
            }
            SideBySide groups = SideBySide.of("kafka-consumer-groups");

            for (String view : List.of("--offsets", "--members", "--state")) {
                assertThat(groups.sameRows(
                                SERVER,
                                address,
                                "--describe",
                                "--group",
                                "classic",
                                "--group",
                                "modern",
                                "--verbose",
                                view))
                        .hasSize(4);
            }
            assertThat(groups.sameRows(SERVER, address, "--list", "--state", "stable", "--type", "consumer"))
                    .contains("modern Consumer Stable");
        }
    }

    @Test
    void offsetsAreResetAndDeletedAlike() throws Exception {
        fill("reset", 10);
        SideBySide groups = SideBySide.of("kafka-consumer-groups");
        Object[] group = {SERVER, address, "--group", "reset"};
        groups.ours(group)
                .and("--reset-offsets", "--topic", "reset", "--to-offset", 8, "--execute")
                .output();

        // Each shift starts where the other tool has left the offset.
        Object[] shift = {"--reset-offsets", "--all-topics", "--shift-by", -3, "--execute"};
        String stock = groups.stock(group).and(shift).output();
        assertThat(stock).endsWith(" 5\n");
        assertThat(groups.ours(group).and(shift).output()).isEqualTo(stock.replace('5', '2'));
        assertThat(groups.sameRows(
                        SERVER,
                        address,
                        "--group",
                        "reset",
                        "--reset-offsets",
                        "--all-topics",
                        "--to-current",
                        "--export",
                        "--dry-run"))
                .containsExactly("reset,0,2");

        Object[] deletion = {"--delete-offsets", "--topic", "reset"};
        String ours = groups.ours(group).and(deletion).output();
        assertThat(ToolRun.of("kafka-consumer-groups", group)
                        .and("--describe")
                        .run()
                        .out())
                .doesNotContain("reset");
        ToolRun.of("kafka-consumer-groups", group)
                .and("--reset-offsets", "--topic", "reset", "--to-latest", "--execute")
                .output();
        assertThat(SideBySide.rows(ours))
                .isEqualTo(SideBySide.rows(groups.stock(group).and(deletion).output()));
    }

    @Test
    void recordsAreDeletedCountedAndSizedAlike() throws Exception {
        fill("cut", 10);
        Path file = Files.writeString(
                folder.resolve("cut.json"),
                "{\"partitions\":[{\"topic\":\"cut\",\"partition\":0,\"offset\":4}],\"version\":1}");

        SideBySide deletion = SideBySide.of("kafka-delete-records");
        String ours = deletion.ours(SERVER, address, "--offset-json-file", file).output();
        assertThat(SideBySide.of("kafka-get-offsets")
                        .sameOutput(SERVER, address, "--topic", "cut", "--time", "earliest"))
                .isEqualTo("cut:0:4\n");
        assertThat(ours)
                .isEqualTo(deletion.stock(SERVER, address, "--offset-json-file", file)
                        .output());

        assertThat(new SideBySide("kafka-get-offsets", "2.3.1")
                        .sameOutput("--broker-list", address, "--topic", "cut", "--time", -1))
                .isEqualTo("cut:0:10\n");
        // The order of the fields in Kafka's JSON is that of a hash table.
        SideBySide.of("kafka-log-dirs")
                .same(
                        text -> SideBySide.sortedRows(text.replaceAll("[{}\\[\\],]", "\n")),
                        SERVER,
                        address,
                        "--describe",
                        "--topic-list",
                        "cut",
                        "--broker-list",
                        broker.id());
    }

    @Test
    void measurementsHaveTheSameShapeAndTheSameRecords() throws Exception {
        clients.createTopic("load", 1, Map.of());

        SideBySide.of("kafka-producer-perf-test")
                .same(
                        text -> text.replaceAll("(?<= )" + NUMBERS + "|(?<=\\()" + NUMBERS, "N"),
                        "--topic",
                        "load",
                        "--num-records",
                        100,
                        "--record-size",
                        1000,
                        "--throughput",
                        1000,
                        "--reporting-interval",
                        600_000,
                        "--command-property",
                        "bootstrap.servers=" + address,
                        "acks=1");
        try (Consumer<String, String> consumer = clients.consumer(Map.of())) {
            consumer.assign(List.of(new TopicPartition("load", 0)));
            List<String> values = Clients.poll(consumer, 200).stream()
                    .map(ConsumerRecord::value)
                    .toList();
            assertThat(values.subList(0, 100)).isEqualTo(values.subList(100, 200));
        }
        assertThat(SideBySide.of("kafka-consumer-perf-test")
                        .same(
                                ClientToolsIT::withOnlyTheAmounts,
                                SERVER,
                                address,
                                "--topic",
                                "load",
                                "--num-records",
                                200,
                                "--date-format",
                                "yyyy"))
                .endsWith("N, N, 0.1907, N, 200, N, N, N, N, N\n");
    }

    @Test
    void eitherToolManagesTheTokensOfTheOther() throws Exception {
        SideBySide tokens = SideBySide.of("kafka-delegation-tokens");
        try (TokenBroker secured = new TokenBroker(folder)) {
            Object[] create =
                    secured.asAlice("--create", "--max-life-time-period", -1, "--renewer-principal", "User:bob");
            String ours = tokens.ours(create).output();
            String stock = tokens.stock(create).output();
            assertThat(shapeOf(ours)).isEqualTo(shapeOf(stock));
            assertThat(tokens.same(
                            SideBySide::sortedRows, secured.asAlice("--describe", "--owner-principal", "User:alice")))
                    .contains("Total number of tokens : 2");

            Object[] expire = secured.asAlice("--expire", "--expiry-time-period", -1, "--hmac");
            assertThat(shapeOf(
                            tokens.ours(expire).and(TokenBroker.hmacIn(stock)).output()))
                    .isEqualTo(shapeOf(
                            tokens.stock(expire).and(TokenBroker.hmacIn(ours)).output()));
            assertThat(tokens.ours(secured.asAlice("--describe", "--json")).output())
                    .isEqualTo("[]\n");
        }
    }

    @Test
    void shellsPrintZnodesAlike() throws Exception {
        SideBySide shell = new SideBySide("zookeeper-shell", "2.3.1");
        String zooKeeper = broker.zooKeeperConnect();

        shell.stock("-server", zooKeeper, "create", "/note", "old").output();
        shell.ours(zooKeeper).input("set /note new\n").output();

        assertThat(shell.same(ClientToolsIT::withoutTheEvent, "-server", zooKeeper, "get", "/note"))
                .endsWith("\nnew");
        String ours = shell.ours(zooKeeper).input("ls /brokers/ids\n").output();
        String stock =
                shell.stock("-server", zooKeeper).input("ls /brokers/ids\n").output();
        assertThat(ours).contains(SESSION_EVENT);
        assertThat(withoutTheEvent(ours)).isEqualTo(withoutTheEvent(stock));
    }

    /** Kafka's shell prints the session's event on another thread: at any place, or not before it exits. */
    private static String withoutTheEvent(String shellOutput) {
        return shellOutput
                .lines()
                .filter(line -> SESSION_EVENT.lines().noneMatch(line::equals))
                .collect(joining("\n"));
    }

    /** Keeps the megabytes and the records of a consumer's measurement, and has N for its times and rates. */
    private static String withOnlyTheAmounts(String measurement) {
        return measurement.replaceAll(
                "(?m)^\\d+, \\d+, (N), N, (N), N, N, N, N, N$".replace("N", "-?[\\d.]+"),
                "N, N, $1, N, $2, N, N, N, N, N");
    }

    /** Without ids, secrets and dates. */
    private static List<String> shapeOf(String aboutTokens) {
        return SideBySide.rows(
                aboutTokens.replaceAll("\\S{86}==|\\[hidden]|(?<!\\S)[\\w-]{22}(?!\\S)|\\d{4}-\\S+", "X"));
    }

    private static void fill(String topic, int count) {
        ToolRun.of(
                        "kafka-producer-perf-test",
                        SERVER,
                        address,
                        "--topic",
                        topic,
                        "--num-records",
                        count,
                        "--payload-monotonic")
                .output();
    }
}
