package io.klamm.integration.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.DescribeTransactionsRequestData;
import org.apache.kafka.common.message.DescribeTransactionsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions of both protocols on one broker, whose clock the tests move. */
class TransactionsTest {
    private static final int MINUTE_MS = 60_000;
    private static TestBroker broker;
    private static Clients clients;
    private String name;

    @BeforeAll
    static void start() {
        broker = TestBroker.startWithManualClock(Map.of(
                "connections.max.idle.ms",
                "86400000",
                "transaction.state.log.num.partitions",
                "2",
                "transactional.id.expiration.ms",
                "600000",
                "transaction.remove.expired.transaction.cleanup.interval.ms",
                "60000"));
        clients = new Clients(broker.bootstrapServers());
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @BeforeEach
    void createTopic() throws Exception {
        name = Uuid.randomUuid().toString().replace('_', '-');
        clients.createTopic(name, 1, Map.of());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theStockProducerCommitsAndAbortsUnderTheProtocolThatIsOn(boolean v2) throws Exception {
        try (TestBroker own = TestBroker.start(
                Map.of("klamm.transactions.v2.enable", "" + v2, "transaction.state.log.num.partitions", "2"))) {
            Clients stock = new Clients(own.bootstrapServers());
            TopicPartition partition = new TopicPartition("t", 0);
            stock.createTopic("t", 1, Map.of());
            try (Producer<String, String> producer = stock.producer(Map.of("transactional.id", "id"));
                    Consumer<String, String> consumer =
                            stock.consumer(Map.of("group.id", "g", "isolation.level", "read_committed"));
                    Admin admin = stock.admin()) {
                producer.initTransactions();
                for (int number = 0; number < 5; number++) {
                    producer.beginTransaction();
                    producer.send(new ProducerRecord<>("t", "v" + number)).get();
                    producer.sendOffsetsToTransaction(
                            Map.of(partition, new OffsetAndMetadata(number)), consumer.groupMetadata());
                    if (number % 2 == 0) {
                        producer.commitTransaction();
                    } else {
                        producer.abortTransaction();
                    }
                }
                assertThat(admin.describeTransactions(List.of("id"))
                                .description("id")
                                .get()
                                .producerEpoch())
                        .isEqualTo(v2 ? 5 : 0);
                assertThat(consumer.committed(Set.of(partition)).get(partition).offset())
                        .isEqualTo(4);

                consumer.assign(List.of(partition));
                consumer.seek(partition, 0);
                assertThat(Clients.poll(consumer, 3))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("v0", "v2", "v4");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriteThatComesAfterTheAbortOpensNothing(boolean v2) throws Exception {
        try (RawProducer producer = begun(v2)) {
            short during = producer.epoch;
            assertThat(producer.end(false)).isEqualTo(Errors.NONE);
            producer.epoch = during;

            assertThat(producer.write(name, 1, "late"))
                    .isEqualTo(v2 ? Errors.INVALID_PRODUCER_EPOCH : Errors.INVALID_TXN_STATE);
            assertThat(producer.commitOffset(name, name, 1))
                    .isEqualTo(v2 ? Errors.INVALID_PRODUCER_EPOCH : Errors.INVALID_TXN_STATE);
            assertThat(stableOffset()).isEqualTo(2);
        }
    }

    @Test
    void aLateEndLeavesTheNextTransactionOpen() throws Exception {
        try (RawProducer producer = begun(true)) {
            short first = producer.epoch;
            assertThat(producer.end(true)).isEqualTo(Errors.NONE);
            producer.epoch = first;
            assertThat(producer.end(true)).as("a repeat").isEqualTo(Errors.NONE);
            assertThat(producer.write(name, 0, "second")).isEqualTo(Errors.NONE);

            producer.epoch = first;
            assertThat(producer.end(true)).isEqualTo(Errors.PRODUCER_FENCED);
            assertThat(stableOffset()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTimedOutProducerIsRefusedUntilItTakesANewEpoch(boolean v2) throws Exception {
        try (RawProducer producer = begun(v2)) {
            assertThat(stableOffset()).isZero();

            advanceUntil("the abort", () -> stableOffset() == 2);

            assertThat(producer.write(name, 1, "late")).isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
            assertThat(producer.end(true)).isEqualTo(Errors.PRODUCER_FENCED);
            assertThat(fetch().abortedTransactions())
                    .singleElement()
                    .returns(producer.producerId, FetchResponseData.AbortedTransaction::producerId);
            assertThat(producer.init(MINUTE_MS)).isEqualTo(Errors.NONE);
        }
    }

    @Test
    void aNewProducerFencesTheOldWhileARepeatedBumpDoesNot() throws Exception {
        try (RawProducer old = begun(false);
                RawProducer next = new RawProducer(broker.port(), name, false)) {
            assertThat(next.init(MINUTE_MS)).isEqualTo(Errors.NONE);
            assertThat(old.end(true)).isEqualTo(Errors.PRODUCER_FENCED);
            assertThat(old.init(MINUTE_MS)).isEqualTo(Errors.PRODUCER_FENCED);
            assertThat(stableOffset()).isEqualTo(2);

            short before = next.epoch;
            next.init(MINUTE_MS);
            next.epoch = before;
            assertThat(next.init(MINUTE_MS)).isEqualTo(Errors.NONE);
            assertThat(next.epoch).isEqualTo((short) (before + 1));
            assertThat(next.init(Integer.MAX_VALUE)).isEqualTo(Errors.INVALID_TRANSACTION_TIMEOUT);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOpenTransactionAndItsOffsetOutliveARestart(boolean v2) throws Exception {
        long producerId;
        short epoch;
        try (RawProducer producer = begun(v2)) {
            producer.addOffsets(name);
            assertThat(producer.commitOffset(name, name, 7)).isEqualTo(Errors.NONE);
            producerId = producer.producerId;
            epoch = producer.epoch;
        }
        broker.restart();
        try (RawProducer producer = new RawProducer(broker.port(), name, v2)) {
            producer.producerId = producerId;
            producer.epoch = epoch;
            Await.until(
                    "the offset is unstable",
                    () -> stableCommit()
                            .map(OffsetFetchResponseData.OffsetFetchResponsePartition::errorCode)
                            .equals(Optional.of(Errors.UNSTABLE_OFFSET_COMMIT.code())));
            assertThat(stableOffset()).isZero();

            assertThat(producer.end(true)).isEqualTo(Errors.NONE);

            assertThat(stableCommit().orElseThrow().committedOffset()).isEqualTo(7);
            assertThat(stableOffset()).isEqualTo(2);
        }
    }

    @Test
    void aPlainCommitOutdatesAnEarlierOneThatIsStaged() throws Exception {
        try (RawProducer producer = begun(true);
                Admin admin = clients.admin()) {
            assertThat(producer.commitOffset(name, name, 7)).isEqualTo(Errors.NONE);
            admin.alterConsumerGroupOffsets(name, Map.of(new TopicPartition(name, 0), new OffsetAndMetadata(9)))
                    .all()
                    .get();
            assertThat(producer.end(true)).isEqualTo(Errors.NONE);

            assertThat(stableCommit().orElseThrow().committedOffset()).isEqualTo(9);
            broker.restart();
            Await.untilAsserted(() ->
                    assertThat(stableCommit().orElseThrow().committedOffset()).isEqualTo(9));
        }
    }

    @Test
    void anOperatorFindsAndAbortsATransactionThatHangs() throws Exception {
        TopicPartition partition = new TopicPartition(name, 0);
        try (RawProducer producer = new RawProducer(broker.port(), name, false);
                Admin admin = clients.admin()) {
            producer.init(MINUTE_MS);
            setVerification(admin, "false");
            Await.until("the unverified write", () -> producer.write(name, 0, "hanging") == Errors.NONE);
            setVerification(admin, "true");

            assertThat(admin.listTransactions(new ListTransactionsOptions()
                                    .filterOnTransactionalIdPattern(name.substring(0, 10) + ".*"))
                            .all()
                            .get())
                    .singleElement()
                    .returns(TransactionState.EMPTY, TransactionListing::state);
            ProducerState found = admin.describeProducers(List.of(partition))
                    .partitionResult(partition)
                    .get()
                    .activeProducers()
                    .get(0);
            assertThat(found.currentTransactionStartOffset()).hasValue(0);

            admin.abortTransaction(
                            new AbortTransactionSpec(partition, found.producerId(), (short) found.producerEpoch(), 0))
                    .all()
                    .get();

            assertThat(stableOffset()).isEqualTo(2);
        }
    }

    @Test
    void anIdleIdIsForgotten() throws Exception {
        try (RawProducer producer = begun(true)) {
            producer.end(true);
            DescribeTransactionsRequestData request =
                    new DescribeTransactionsRequestData().setTransactionalIds(List.of(name));
            long sinceMs = broker.nowMs();

            advanceUntil(
                    "the expiry",
                    () -> producer.client
                                    .exchange(request, 0, DescribeTransactionsResponseData.class)
                                    .transactionStates()
                                    .get(0)
                                    .errorCode()
                            == Errors.TRANSACTIONAL_ID_NOT_FOUND.code());

            assertThat(broker.nowMs() - sinceMs).isGreaterThanOrEqualTo(10 * MINUTE_MS);
            assertThat(producer.write(name, 0, "next")).isEqualTo(Errors.INVALID_PRODUCER_ID_MAPPING);
        }
    }

    private RawProducer begun(boolean v2) throws IOException {
        RawProducer producer = new RawProducer(broker.port(), name, v2);
        assertThat(producer.init(MINUTE_MS)).isEqualTo(Errors.NONE);
        producer.add(name);
        assertThat(producer.write(name, 0, "first")).isEqualTo(Errors.NONE);
        // A marker that met a loading group coordinator would wait for the manual clock.
        Await.until("the group's coordinator", () -> stableCommit().isPresent());
        return producer;
    }

    private static void advanceUntil(String what, Callable<Boolean> condition) {
        Await.until(what, () -> {
            broker.advanceClock(Duration.ofSeconds(10));
            return condition.call();
        });
    }

    private static void setVerification(Admin admin, String value) throws Exception {
        AlterConfigOp change = new AlterConfigOp(
                new ConfigEntry("transaction.partition.verification.enable", value), AlterConfigOp.OpType.SET);
        admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.BROKER, ""), List.of(change)))
                .all()
                .get();
    }

    private FetchResponseData.PartitionData fetch() throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            return Requests.answerIn(client.exchange(
                    Requests.fetch(name, 0).setIsolationLevel(IsolationLevel.READ_COMMITTED.id()),
                    Requests.FETCH_VERSION,
                    FetchResponseData.class));
        }
    }

    private long stableOffset() throws IOException {
        return fetch().lastStableOffset();
    }

    /** Nothing while the coordinator loads. */
    private Optional<OffsetFetchResponseData.OffsetFetchResponsePartition> stableCommit() throws IOException {
        OffsetFetchRequestData request = new OffsetFetchRequestData()
                .setGroupId(name)
                .setRequireStable(true)
                .setTopics(List.of(new OffsetFetchRequestData.OffsetFetchRequestTopic()
                        .setName(name)
                        .setPartitionIndexes(List.of(0))));
        try (RawClient client = RawClient.connect(broker.port())) {
            return client.exchange(request, 7, OffsetFetchResponseData.class).topics().stream()
                    .findFirst()
                    .map(topic -> topic.partitions().get(0));
        }
    }
}
