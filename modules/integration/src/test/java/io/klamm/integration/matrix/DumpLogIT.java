package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.SideBySide;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The kafka-dump-log of Kafka 4.4.0 reads every kind of file that a broker leaves, and Klamm's prints the same. */
@Tag("matrix")
class DumpLogIT {
    private static final List<String> CODECS = List.of("gzip", "snappy", "lz4", "zstd", "none");
    private static final int RECORDS_PER_CODEC = 30;
    private static final int RECORDS = CODECS.size() * RECORDS_PER_CODEC;

    private static BrokerProcess broker;

    @BeforeAll
    static void writeAndStop() throws Exception {
        broker = BrokerProcess.start(Map.of("offsets.topic.num.partitions", "1"));
        Clients clients = broker.clients();
        clients.createTopic("events", 1, Map.of("segment.bytes", "1048576", "index.interval.bytes", "256"));
        // Uncompressed, the last codec's records fill more than a segment.
        String value = "v".repeat(40_000);
        for (String codec : CODECS) {
            try (Producer<String, String> producer =
                    clients.producer(Map.of("compression.type", codec, "linger.ms", 0))) {
                for (int i = 0; i < RECORDS_PER_CODEC; i++) {
                    producer.send(new ProducerRecord<>("events", codec, value)).get();
                }
            }
        }
        for (Map<String, String> group :
                List.of(Map.of("group.id", "auditors"), Map.of("group.id", "modern", "group.protocol", "consumer"))) {
            try (Consumer<String, String> consumer = clients.consumer(group)) {
                consumer.subscribe(List.of("events"));
                Clients.poll(consumer, RECORDS);
                consumer.commitSync();
            }
        }
        broker.stop();
    }

    @AfterAll
    static void close() throws Exception {
        broker.close();
    }

    @Test
    void segments() throws Exception {
        String dump = dump("events-0", ".log", "--deep-iteration");

        assertThat(dump.lines().filter(line -> line.startsWith("Dumping"))).hasSize(2);
        assertThat(dump.lines().filter(line -> line.startsWith("| offset: "))).hasSize(RECORDS);
        assertThat(dump).contains("isvalid: true").doesNotContain("isvalid: false", "invalid bytes");
        assertThat(CODECS).allMatch(codec -> dump.contains("compresscodec: " + codec));
    }

    @Test
    void offsetIndexes() throws Exception {
        assertThat(dump("events-0", ".index")).containsPattern("offset: [1-9]\\d* position: [1-9]");
        assertThat(dump("events-0", "index", "--index-sanity-check").lines())
                .filteredOn(line -> line.endsWith("passed sanity check."))
                .hasSize(4);
    }

    @Test
    void timeIndexes() throws Exception {
        assertThat(dump("events-0", ".timeindex")).containsPattern("timestamp: \\d{13} offset: [1-9]");
    }

    @Test
    void producerSnapshots() throws Exception {
        assertThat(dump("events-0", ".snapshot"))
                .containsPattern("producerId: \\d+ producerEpoch: 0 .*lastSequence: " + (RECORDS_PER_CODEC - 1)
                        + " lastOffset: " + (RECORDS - 1));
    }

    @Test
    void consumerOffsets() throws Exception {
        assertThat(dump("__consumer_offsets-0", ".log", "--offsets-decoder"))
                .contains("{\"group\":\"auditors\",\"topic\":\"events\",\"partition\":0}", "\"offset\":" + RECORDS)
                .contains(
                        "\"protocolType\":\"consumer\"", "\"protocol\":\"range\"", "\"assignmentEpochs\":", "<DELETE>")
                .doesNotContain("Error", "Unknown");
    }

    private static String dump(String partition, String suffix, Object... options) throws Exception {
        String files;
        try (Stream<Path> all = Files.list(broker.logDir().resolve(partition))) {
            files = all.map(Path::toString)
                    .filter(name -> name.endsWith(suffix))
                    .sorted()
                    .collect(Collectors.joining(","));
        }
        SideBySide tool = SideBySide.of("kafka-dump-log");
        Command.Result result = tool.stock("--files", files).and(options).run();
        assertThat(tool.ours("--files", files).and(options).output()).isEqualTo(result.out());
        // The tool tells of an index that does not match its segment on standard error, and still exits with 0.
        // It also takes the first offset of any segment but the first for a gap after -1.
        assertThat(result.err()
                        .replaceAll("Non-consecutive offsets in \\S*?0*(\\d+)\\.log\\s+-1 is followed by \\1\\n", ""))
                .isEmpty();
        assertThat(result.exitCode()).isZero();
        return result.out();
    }
}
