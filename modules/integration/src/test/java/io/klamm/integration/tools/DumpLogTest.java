package io.klamm.integration.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.seeds.Seeds;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kafka-dump-log} on whole files and on damaged copies. {@code DumpLogIT} compares every line with Kafka's. */
public class DumpLogTest {
    private static final String BASE = "0".repeat(20);
    private static final int RECORDS = 5;

    private static TestBroker broker;

    @TempDir
    Path copy;

    @BeforeAll
    static void writeAndStop() {
        broker = TestBroker.start(Map.of("log.index.interval.bytes", "1"));
        ToolRun.of("kafka-console-producer", "--bootstrap-server", broker.bootstrapServers(), "--topic", "t", "--sync")
                .input("abcd\n".repeat(RECORDS))
                .output();
        broker.stop();
    }

    @AfterAll
    static void close() {
        broker.close();
    }

    @BeforeEach
    void copyFiles() throws IOException {
        try (Stream<Path> files = Files.list(broker.logDir().resolve("t-0"))) {
            for (Path file : files.toList()) {
                Files.copy(
                        file,
                        copy.resolve(
                                file.getFileName().toString().replaceFirst("\\d+\\.snapshot", BASE + ".snapshot")));
            }
        }
    }

    @Test
    void recordsAreDecodedAsAsked() {
        assertThat(dump(".log", "--print-data-log", "--skip-record-metadata", "--max-bytes", 100)
                        .output()
                        .lines())
                .hasSize(4)
                .endsWith("| payload: abcd");
        assertThat(dump(".log", "--value-decoder-class", "kafka.serializer.IntegerDecoder")
                        .output())
                .endsWith("payload: " + 0x61626364 + "\n");
        assertThat(dump(".log", "--value-decoder-class", Capitals.class.getName(), "--json")
                        .output()
                        .lines())
                .hasSize(2 * RECORDS)
                .allMatch(line -> line.startsWith("{\"file\":"))
                .last()
                .asString()
                .endsWith("\"sequence\":4,\"headerKeys\":[],\"payload\":\"ABCD\"}");
    }

    @Test
    void dumpGoesOnPastAWrongChecksumAndThenFails() throws IOException {
        flip(".log", 68);

        Command.Result result = dump(".log").run();

        assertThat(result.out().lines().filter(line -> line.endsWith("isvalid: true")))
                .hasSize(RECORDS - 1);
        assertThat(result.err()).contains("wrong checksum in the batch at position 0");
        assertThat(result.exitCode()).isOne();
    }

    @Test
    void tornEndIsFoundAndLeftInPlace() throws IOException {
        Files.write(file(".log"), new byte[30], StandardOpenOption.APPEND);
        byte[] before = Files.readAllBytes(file(".log"));

        assertThat(dump(".log").run().out()).endsWith("Found 30 invalid bytes at the end of " + BASE + ".log\n");
        assertThat(file(".log")).hasBinaryContent(before);
    }

    @Test
    void wrongIndexEntriesAreFound() throws IOException {
        assertThat(dump(".index").output()).contains("offset: 4 position: ");
        flip(".index", 7);
        flip(".timeindex", 3);

        assertThat(dump(".index", "--index-sanity-check").output()).endsWith("passed sanity check.\n");
        assertThat(dump(".index", "--verify-index-only").failure()).contains("does not match its segment at offset 1");
        assertThat(dump(".timeindex").failure()).contains("does not match its segment");
        Files.write(file(".index"), new byte[3], StandardOpenOption.APPEND);
        assertThat(dump(".index", "--index-sanity-check").failure()).contains("whole entries");
    }

    @Test
    void otherFaultsAreOneSentence() throws IOException {
        flip(".snapshot", 20);

        assertThat(dump(".snapshot").failure()).contains("garbled");
        assertThat(dump(".txnindex").failure()).contains("does not exist");
        assertThat(dump(".log", "--offsets-decoder").failure()).contains("no record of __consumer_offsets");
        assertThat(dump(".log", "--max-message-size", 10).failure()).contains("above --max-message-size");
        assertThat(dump(".log", "--cluster-metadata-decoder").failure()).contains("KRaft");
    }

    @Test
    void anyDamageEndsInASentenceThatNamesTheFile() {
        Seeds.forEach(60, random -> {
            String kind = Seeds.pick(random, List.of(".log", ".index", ".timeindex"));
            byte[] whole = Files.readAllBytes(file(kind));
            Files.write(file(kind), Seeds.mutate(random, whole));

            Command.Result result = dump(kind, "--print-data-log").run();
            Files.write(file(kind), whole);

            assertThat(result.err().lines())
                    .allMatch(line -> line.contains(file(kind).toString()));
        });
    }

    /** A decoder as Kafka has them. */
    public static final class Capitals {
        public String fromBytes(byte[] bytes) {
            return new String(bytes, UTF_8).toUpperCase(Locale.ROOT);
        }
    }

    private void flip(String kind, int position) throws IOException {
        byte[] bytes = Files.readAllBytes(file(kind));
        bytes[position] ^= 1;
        Files.write(file(kind), bytes);
    }

    private Path file(String kind) {
        return copy.resolve(BASE + kind);
    }

    private ToolRun dump(String kind, Object... flags) {
        return ToolRun.of("kafka-dump-log", "--files", file(kind)).and(flags);
    }
}
