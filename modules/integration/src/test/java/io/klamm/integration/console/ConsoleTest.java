package io.klamm.integration.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The views and the guards of a console that needs no login. */
class ConsoleTest {
    private static final long HOUR_AGO_MS = System.currentTimeMillis() - 3_600_000;

    private static TestBroker broker;
    private static Clients clients;

    private final Tab tab = new Tab(broker);

    @BeforeAll
    static void start() throws Exception {
        Map<String, String> settings = new HashMap<>(Tab.ENABLED);
        settings.putAll(Map.of(
                "klamm.console.hosts", "Kafka.example",
                "log.retention.hours", "48",
                "ssl.key.password", "never-shown",
                "transaction.state.log.num.partitions", "1"));
        broker = TestBroker.start(settings);
        clients = new Clients(broker.bootstrapServers());

        Tab first = new Tab(broker);
        for (String view : List.of(
                "pulse",
                "findings",
                "groups",
                "group?id=g",
                "partitions?topic=t",
                "records?topic=t&partition=0",
                "config?topic=t")) {
            assertThat(first.get(view).statusCode()).isIn(200, 404);
        }
        assertThat(first.data("topics"))
                .as("the topics that looking has created")
                .isEmpty();

        clients.createTopic("orders", 2, Map.of("retention.bytes", "123456789"));
        try (Producer<String, String> producer = clients.producer(Map.of("compression.type", "zstd"))) {
            for (int i = 0; i < 120; i++) {
                Future<?> unused =
                        producer.send(new ProducerRecord<>("orders", 1, HOUR_AGO_MS + i, "key " + i, "value " + i));
            }
        }
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void brokersTopicsAndPartitionsComeWithTheirSizes() throws Exception {
        JsonNode self = tab.data("brokers").get(0);
        assertThat(self.get("address").asText()).isEqualTo(broker.bootstrapServers());
        assertThat(self.at("/disks/0/path").asText()).isEqualTo(broker.logDir().toString());

        long size = Files.size(broker.logDir().resolve("orders-1/" + "0".repeat(20) + ".log"));
        JsonNode topic = Tab.row(tab.data("topics"), "name", "orders");
        assertThat(List.of(topic.get("partitions"), topic.get("offsets"), topic.get("bytes")))
                .map(JsonNode::asLong)
                .containsExactly(2L, 120L, size);
        assertThat(tab.data("partitions?topic=orders").get(1))
                .hasToString(
                        "{\"index\":1,\"leader\":%1$d,\"replicas\":[%1$d],\"isr\":[%1$d],\"start\":0,\"end\":120,\"bytes\":%2$d}",
                        broker.id(), size);
    }

    @Test
    void thePulseCountsWhatWasWritten() throws Exception {
        JsonNode pulse = tab.data("pulse");

        assertThat(pulse.at("/written/orders").asLong()).isEqualTo(120);
        assertThat(pulse.at("/traffic/" + broker.id() + "/bytesIn").asLong())
                .isGreaterThanOrEqualTo(
                        tab.data("partitions?topic=orders").at("/1/bytes").asLong());
    }

    @ParameterizedTest
    @CsvSource({"'',70,120", "&offset=7,7,57", "&offset=110,110,120", "&offset=999,120,120"})
    void recordsComeInPagesFromAnOffset(String from, long first, long next) throws Exception {
        JsonNode page = tab.data("records?topic=orders&partition=1" + from);

        assertThat(page.get("next").asLong()).isEqualTo(next);
        assertThat(page.get("records"))
                .map(record ->
                        record.get("offset") + " " + record.at("/key/text").asText() + " "
                                + record.at("/value/text").asText())
                .isEqualTo(LongStream.range(first, next)
                        .mapToObj(i -> i + " key " + i + " value " + i)
                        .toList());
    }

    @Test
    void recordsAreFoundByTime() throws Exception {
        JsonNode first = tab.data("records?topic=orders&partition=1&time=" + (HOUR_AGO_MS + 33))
                .at("/records/0");

        assertThat(first.get("offset").asLong()).isEqualTo(33);
        assertThat(first.get("timeMs").asLong()).isEqualTo(HOUR_AGO_MS + 33);
        assertThat(tab.data("records?topic=orders&partition=1&time=" + (HOUR_AGO_MS + 999))
                        .get("records"))
                .isEmpty();
    }

    @Test
    void largeBinaryAndAbsentContentsAreBoundedAndMarkersAreNamed() throws Exception {
        clients.createTopic("odd", 1, Map.of());
        try (Producer<String, String> producer = clients.producer(
                Map.of("transactional.id", "odd", "compression.type", "gzip", "max.request.size", 4 << 20))) {
            producer.initTransactions();
            producer.beginTransaction();
            ProducerRecord<String, String> large = new ProducerRecord<>("odd", "\0\1", "€".repeat(1_000_000));
            IntStream.range(0, 30).forEach(i -> large.headers().add("h" + i, new byte[] {(byte) 0xff}));
            producer.send(large).get();
            producer.send(new ProducerRecord<>("odd", null)).get();
            producer.commitTransaction();
        }

        Await.untilAsserted(() -> assertThat(tab.data("records?topic=odd&partition=0")
                        .at("/records/2/marker")
                        .asText())
                .isEqualTo("COMMIT"));
        JsonNode records = tab.data("records?topic=odd&partition=0").get("records");
        assertThat(records.at("/0/key")).hasToString("{\"text\":\"00 01\",\"hex\":true,\"sizeBytes\":2,\"cut\":false}");
        assertThat(records.at("/0/value/text").asText()).isEqualTo("€".repeat(16_384 / 3));
        assertThat(records.at("/0/value/sizeBytes").asInt()).isEqualTo(3_000_000);
        assertThat(records.at("/0/headers"))
                .hasSize(20)
                .allMatch(header -> header.at("/value/text").asText().equals("ff"));
        assertThat(records.at("/1/value").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aGroupShowsItsMembersItsLagAndWhyItRebalanced(String protocol) throws Exception {
        String id = protocol + " a/b?c&d";
        try (Consumer<String, String> member =
                clients.consumer(Map.of("group.id", id, "group.protocol", protocol, "client.id", "billing"))) {
            member.subscribe(List.of("orders"));
            Clients.poll(member, 1);
            member.commitSync(Map.of(new TopicPartition("orders", 1), new OffsetAndMetadata(20)));

            JsonNode group = tab.data("group?id=" + Tab.encoded(id));

            assertThat(group.at("/summary/protocol").asText()).isEqualTo(protocol);
            assertThat(group.get("cause").asText()).contains("member", "joined");
            assertThat(group.at("/members/0/partitions").asInt()).isEqualTo(2);
            assertThat(group.at("/positions/1"))
                    .hasToString(
                            "{\"topic\":\"orders\",\"partition\":1,\"committed\":20,\"end\":120,\"lag\":100,\"clientId\":\"billing\"}");
            assertThat(Tab.row(tab.data("groups"), "id", id).get("lag").asLong())
                    .isEqualTo(100);
            assertThat(tab.data("findings").at("/findings/0/what").asText()).contains(id, "is 100 records behind");
        }
    }

    @Test
    void onlyAClientThatAsksGetsKlammsTag() throws Exception {
        try (RawClient client = RawClient.connect(broker.port())) {
            assertThat(client.exchange(new DescribeClusterRequestData(), 1, DescribeClusterResponseData.class)
                            .unknownTaggedFields())
                    .isEmpty();
        }
    }

    @Test
    void configsComeWithTheirSourcesAndWithoutSecrets() throws Exception {
        JsonNode ofBroker = tab.data("config?broker=" + broker.id());
        JsonNode ofTopic = tab.data("config?topic=orders");

        assertThat(ofBroker.toString()).doesNotContain("never-shown");
        assertThat(Tab.row(ofBroker, "key", "ssl.key.password").get("secret").asBoolean())
                .isTrue();
        assertThat(Tab.row(ofBroker, "key", "log.retention.hours").get("source").asText())
                .isEqualTo("STATIC_BROKER_CONFIG");
        assertThat(Tab.row(ofTopic, "key", "retention.bytes").get("source").asText())
                .isEqualTo("DYNAMIC_TOPIC_CONFIG");
        assertThat(Tab.row(ofTopic, "key", "retention.ms").at("/layers/0/key").asText())
                .isEqualTo("log.retention.hours");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            partitions                                 | 400 The parameter topic is missing.
            partitions?topic=absent                    | 404 The topic "absent" does not exist.
            records?topic=orders&partition=2           | 400 The partition is "2"; it must be a whole number from 0 to 1.
            records?topic=orders&partition=0&offset=-1 | 400 The offset is "-1"
            config?broker=77                           | 404 No broker 77 is up.
            group?id=absent                            | 404 No group "absent"
            absent                                     | 404 The console has no view "absent".
            """)
    void aFaultyQuestionGetsASentence(String view, String outcome) throws Exception {
        assertThat(tab.outcome(view)).startsWith(outcome);
    }

    @Test
    void thePageHasAStrictPolicyAndNothingElseIsServedOrChanged() throws Exception {
        assertThat(tab.send("GET", "/", "").headers().firstValue("Location")).hasValue("/console/");
        assertThat(tab.send("GET", "/console/", "")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(tab.send("GET", "/console/..%2fSite.class", "").statusCode()).isEqualTo(404);
        assertThat(tab.send("DELETE", "/console/api/topics", "").statusCode()).isEqualTo(405);
        assertThat(tab.send("POST", "/console/api/session", "").statusCode()).isEqualTo(405);
        tab.headers.clear();
        assertThat(tab.outcome("topics")).isEqualTo("403 The request lacks the header Klamm-Console-Key.");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1,200",
        "[::1]:1,200",
        "kafka.EXAMPLE,200",
        "other.example,403",
        "localhost.example,403",
        "127.0.0.1.example,403",
        "'',403"
    })
    void theHostHeaderIsChecked(String host, int status) throws Exception {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(broker.httpUrl()).getPort())) {
            String request =
                    "GET /console/api/topics HTTP/1.0\r\nKlamm-Console-Key: none\r\nHost: " + host + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void itIsOffUnlessConfiguredAndClosedWhereNobodyCanLogIn() throws Exception {
        try (TestBroker other = TestBroker.start(Map.of("klamm.http.listener", "127.0.0.1:0"))) {
            assertThat(new Tab(other).send("GET", "/console/", "").statusCode()).isEqualTo(404);

            other.restart(Map.of(
                    "klamm.console.enable", "true",
                    "authorizer.class.name", "kafka.security.authorizer.AclAuthorizer",
                    "super.users", "User:ANONYMOUS"));

            assertThat(new Tab(other).outcome("topics"))
                    .startsWith("403")
                    .contains("needs a login, and none is possible");
        }
    }
}
