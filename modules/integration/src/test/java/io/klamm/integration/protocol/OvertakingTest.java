package io.klamm.integration.protocol;

import static io.klamm.integration.fixture.Requests.FETCH_VERSION;
import static io.klamm.integration.fixture.Requests.PRODUCE_VERSION;
import static io.klamm.integration.fixture.Requests.answerIn;
import static io.klamm.integration.fixture.Requests.fetch;
import static io.klamm.integration.fixture.Requests.produce;
import static io.klamm.integration.fixture.Requests.valuesIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_TOPIC_OR_PARTITION;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** A partition becomes ready while an idempotent producer, which it does not know yet, has batches in flight. */
class OvertakingTest {
    private static final long PRODUCER = 7;

    private static TestBroker broker;
    private RawClient client;
    private String topic;

    @BeforeAll
    static void start() {
        broker = TestBroker.start();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @BeforeEach
    void connect(TestInfo test) throws IOException {
        client = RawClient.connect(broker.port());
        topic = test.getTestMethod().orElseThrow().getName();
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    @Test
    void batchesBehindARefusedOneAreRefusedUntilItComesAgain() throws Exception {
        assertThat(send(client, PRODUCER, 0)).containsExactly(UNKNOWN_TOPIC_OR_PARTITION);
        createTopic();

        assertThat(send(client, PRODUCER, 1)).containsExactly(UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(send(client, PRODUCER, 2, 3, 4)).containsOnly(UNKNOWN_TOPIC_OR_PARTITION);

        assertThat(send(client, PRODUCER, 0, 1, 2, 3, 4)).containsOnly(NONE);
        assertThat(stored()).containsExactly("0", "1", "2", "3", "4");
    }

    @Test
    void aRefusedRetryDoesNotOpenTheWayForANewBatch() throws Exception {
        int last = Integer.MAX_VALUE;
        assertThat(send(client, PRODUCER, last - 1, last, last - 1)).containsOnly(UNKNOWN_TOPIC_OR_PARTITION);
        createTopic();

        assertThat(send(client, PRODUCER, 0)).containsExactly(UNKNOWN_TOPIC_OR_PARTITION);

        assertThat(send(client, PRODUCER, last - 1, last, 0)).containsOnly(NONE);
        assertThat(stored()).containsExactly("2147483646", "2147483647", "0");
    }

    @Test
    void aBatchThatWasStoredByAnotherWayCostsTheNextOneRetry() throws Exception {
        assertThat(send(client, PRODUCER, 0)).containsExactly(UNKNOWN_TOPIC_OR_PARTITION);
        createTopic();
        try (RawClient other = RawClient.connect(broker.port())) {
            assertThat(send(other, PRODUCER, 0)).containsExactly(NONE);
        }

        assertThat(send(client, PRODUCER, 1, 1, 2)).containsExactly(UNKNOWN_TOPIC_OR_PARTITION, NONE, NONE);
        assertThat(stored()).containsExactly("0", "1", "2");
    }

    @Test
    void theLastThousandRefusedProducersAreRemembered() throws Exception {
        for (long producer = 0; producer <= 1_000; producer++) {
            assertThat(send(client, producer, 0)).containsExactly(UNKNOWN_TOPIC_OR_PARTITION);
        }
        createTopic();

        assertThat(send(client, 0, 1)).containsExactly(NONE);
        assertThat(send(client, 1, 1)).containsExactly(UNKNOWN_TOPIC_OR_PARTITION);
    }

    private void createTopic() throws Exception {
        new Clients(broker.bootstrapServers()).createTopic(topic, 1, Map.of());
    }

    /** A request for each sequence, all in one write. */
    private List<Errors> send(RawClient sender, long producer, int... sequences) throws IOException {
        sender.sendTogether(
                Arrays.stream(sequences)
                        .mapToObj(sequence -> produce(topic, batch(producer, sequence)))
                        .toList(),
                PRODUCE_VERSION);
        List<Errors> errors = new ArrayList<>();
        while (errors.size() < sequences.length) {
            errors.add(Errors.forCode(
                    answerIn(sender.receive(ProduceResponseData.class)).errorCode()));
        }
        return errors;
    }

    private static MemoryRecords batch(long producer, int sequence) {
        SimpleRecord record = new SimpleRecord(Integer.toString(sequence).getBytes(UTF_8));
        return MemoryRecords.withIdempotentRecords(Compression.NONE, producer, (short) 0, sequence, record);
    }

    private List<String> stored() throws IOException {
        return valuesIn(answerIn(client.exchange(fetch(topic, 0), FETCH_VERSION, FetchResponseData.class)));
    }
}
