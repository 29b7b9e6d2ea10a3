package io.klamm.integration.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.security.Authority;
import io.klamm.testkit.TestBroker;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.ObjectName;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
    private static final String TOPICS = "kafka_server_brokertopicmetrics_";
    private static final Authority AUTHORITY = new Authority();
    private static final Authority.Identity IDENTITY = AUTHORITY.issue("CN=broker");

    private static TestBroker broker;
    private static Clients clients;
    private static Admin admin;

    @BeforeAll
    static void start() {
        Map<String, String> settings = new HashMap<>(IDENTITY.inline());
        settings.putAll(Map.of(
                "listeners", "PLAINTEXT://127.0.0.1:0,SSL://127.0.0.1:0",
                "klamm.http.listener", "127.0.0.1:0",
                "metrics.recording.level", "DEBUG",
                "transaction.state.log.num.partitions", "1",
                "transaction.state.log.replication.factor", "1",
                "transaction.state.log.min.isr", "1"));
        broker = TestBroker.start(settings);
        clients = new Clients(broker.bootstrapServers());
        admin = clients.admin();
    }

    @AfterAll
    static void stop() {
        admin.close();
        broker.close();
    }

    private static Page page() throws Exception {
        return Page.of(broker.httpUrl());
    }

    private static void produce(String topic, long... timestamps) throws Exception {
        try (Producer<String, String> producer = clients.producer(Map.of("linger.ms", 0))) {
            for (long timestamp : timestamps) {
                producer.send(new ProducerRecord<>(topic, 0, timestamp, "key", "value"))
                        .get();
            }
        }
    }

    private static void commit(String group, String topic, long offset) throws Exception {
        admin.alterConsumerGroupOffsets(group, Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(offset)))
                .all()
                .get();
    }

    @Test
    void aServingBrokerIsReadyAndSaysWhoItIs() throws Exception {
        assertThat(Page.get(broker.httpUrl() + "/health/ready").statusCode()).isEqualTo(200);

        Page page = page();
        assertThat(page.one("kafka_server_kafkaserver_brokerstate")).isEqualTo(3);
        assertThat(page.one("kafka_controller_kafkacontroller_activecontrollercount"))
                .isEqualTo(1);
        assertThat(page.one("kafka_server_sessionexpirelistener_sessionstate", "value=CONNECTED"))
                .isEqualTo(1);
        assertThat(page.one("klamm_certificate_expiry_timestamp_seconds", "listener=SSL", "subject=CN=broker"))
                .isEqualTo((double)
                        IDENTITY.certificate().getNotAfter().toInstant().getEpochSecond());
    }

    @Test
    void aTakenHttpPortStopsTheBootWithTheKeysName() {
        Map<String, String> taken =
                Map.of("klamm.http.listener", broker.httpUrl().substring("http://".length()));

        assertThatThrownBy(() -> TestBroker.start(taken))
                .hasMessageContainingAll("klamm.http.listener", "cannot be bound");
    }

    @Test
    void trafficIsCountedExactlyAndGoesWithItsTopic() throws Exception {
        clients.createTopic("counted", 1, Map.of());
        Page before = page();
        produce("counted", 1, 2, 3);
        try (Consumer<String, String> consumer = clients.consumer(Map.of())) {
            consumer.assign(List.of(new TopicPartition("counted", 0)));
            Clients.poll(consumer, 3);
        }

        Page page = page();
        double size = (double) Files.size(broker.logDir().resolve("counted-0/00000000000000000000.log"));
        assertThat(page.one(TOPICS + "messagesin_total", "topic=counted")).isEqualTo(3);
        assertThat(page.one(TOPICS + "bytesin_total", "topic=counted")).isEqualTo(size);
        assertThat(page.one(TOPICS + "bytesout_total", "topic=counted")).isEqualTo(size);
        assertThat(page.one("kafka_log_log_size", "topic=counted")).isEqualTo(size);
        assertThat(page.one("klamm_log_high_watermark", "topic=counted")).isEqualTo(3);
        for (String name : List.of("requests_total", "errors_total", "totaltimems_count")) {
            String series = "kafka_network_requestmetrics_" + name;
            assertThat(page.sum(series, "request=Produce") - before.sum(series, "request=Produce"))
                    .as(name)
                    .isEqualTo(3);
        }
        assertThat(page.one("kafka_network_requestmetrics_totaltimems", "request=Produce", "quantile=0.5"))
                .isPositive();
        Beans beans = Beans.of(broker);
        Await.untilAsserted(() -> assertThat(
                        beans.read("kafka.server:type=BrokerTopicMetrics,name=MessagesInPerSec,topic=counted", "Count"))
                .isEqualTo(3L));

        admin.deleteTopics(List.of("counted")).all().get();
        Await.untilAsserted(() -> assertThat(page().text()).doesNotContain("counted"));
        Await.untilAsserted(() -> assertThat(beans.names("*:topic=counted,*")).isEmpty());
    }

    @Test
    void refusalsAreCountedByTheirCause() throws Exception {
        clients.createTopic("strict", 1, Map.of("cleanup.policy", "compact", "max.message.bytes", "500"));
        try (Producer<String, String> producer = clients.producer(Map.of("enable.idempotence", false))) {
            assertThatThrownBy(producer.send(new ProducerRecord<>("strict", "no key"))::get)
                    .hasCauseInstanceOf(InvalidRecordException.class);
            assertThatThrownBy(producer.send(new ProducerRecord<>("strict", "key", "x".repeat(600)))::get)
                    .hasCauseInstanceOf(RecordTooLargeException.class);
        }
        assertThatThrownBy(() -> clients.createTopic("strict", 1, Map.of()))
                .hasCauseInstanceOf(TopicExistsException.class);

        Page page = page();
        assertThat(page.one(TOPICS + "nokeycompactedtopicrecords_total")).isEqualTo(1);
        assertThat(page.one(TOPICS + "failedproducerequests_total", "topic=strict"))
                .isEqualTo(1);
        assertThat(page.one(TOPICS + "bytesrejected_total", "topic=strict")).isBetween(600.0, 700.0);
        assertThat(page.one("kafka_network_requestmetrics_errors_total", "request=Produce", "error=MESSAGE_TOO_LARGE"))
                .isEqualTo(1);
        assertThat(page.one(
                        "kafka_network_requestmetrics_errors_total",
                        "request=CreateTopics",
                        "error=TOPIC_ALREADY_EXISTS"))
                .isEqualTo(1);
    }

    @Test
    void aGroupWithoutMembersLagsByItsOldestUnreadRecordUntilItIsDeleted() throws Exception {
        String group = "odd, \"name\"=*\n";
        String label = "group=odd, \\\"name\\\"=*\\n";
        long nowMs = broker.nowMs();
        clients.createTopic("lagging", 1, Map.of());
        produce("lagging", nowMs - 3_000_000, nowMs - 2_000_000, nowMs - 1_000_000);

        commit(group, "lagging", 1);
        assertThat(page().one("klamm_consumer_lag_records", label, "topic=lagging", "partition=0"))
                .isEqualTo(2);
        assertThat(page().one("klamm_consumer_lag_seconds", label)).isBetween(2_000.0, 2_500.0);

        commit(group, "lagging", 3);
        assertThat(page().one("klamm_consumer_lag_seconds", label)).isZero();
        Beans beans = Beans.of(broker);
        String bean =
                "klamm:type=Consumer,name=LagRecords,group=" + ObjectName.quote(group) + ",topic=lagging,partition=0";
        Await.untilAsserted(() -> assertThat(beans.read(bean, "Value")).isEqualTo(0L));

        admin.deleteConsumerGroups(List.of(group)).all().get();
        assertThat(page().text()).doesNotContain("odd, ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aMemberThatLeavesIsARebalance(String protocol) throws Exception {
        clients.createTopic(protocol, 1, Map.of());
        produce(protocol, 1);
        double joined;
        try (Consumer<String, String> consumer =
                clients.consumer(Map.of("group.id", protocol, "group.protocol", protocol))) {
            consumer.subscribe(List.of(protocol));
            Clients.poll(consumer, 1);
            consumer.commitSync();
            Page page = page();
            joined = page.one("klamm_group_rebalances_total", "group=" + protocol);
            assertThat(joined).isPositive();
            assertThat(page.one("kafka_server_group_coordinator_metrics_group_completed_rebalance_total"))
                    .isPositive();
        }

        Await.untilAsserted(() -> assertThat(page().one("klamm_group_rebalances_total", "group=" + protocol))
                .isEqualTo(joined + 1));
    }

    @Test
    void anOpenTransactionHasAnAgeAndItsMarkerIsNoLag() throws Exception {
        clients.createTopic("atomic", 1, Map.of());
        try (Producer<String, String> producer = clients.producer(Map.of("transactional.id", "open"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("atomic", 0, 1L, "key", "value")).get();

            Page page = page();
            assertThat(page.one("klamm_transactions_open")).isEqualTo(1);
            assertThat(page.one("klamm_transactions_oldest_open_age_seconds")).isStrictlyBetween(0.0, 600.0);
            assertThat(page.one("kafka_cluster_partition_laststableoffsetlag", "topic=atomic"))
                    .isEqualTo(1);
            producer.commitTransaction();
        }
        commit("atomic", "atomic", 1);

        Await.untilAsserted(() -> {
            Page page = page();
            assertThat(page.one("klamm_transactions_oldest_open_age_seconds")).isZero();
            assertThat(page.one("klamm_consumer_lag_records", "group=atomic")).isEqualTo(1);
            assertThat(page.one("klamm_consumer_lag_seconds", "group=atomic")).isZero();
        });
    }

    @Test
    void aSecondBrokerHasItsOwnBeansWhichComeWhenReadAndGoWithIt() throws Exception {
        Beans first = Beans.of(broker);
        Beans second;
        try (TestBroker other = TestBroker.start(Map.of("auto.include.jmx.reporter", "false"))) {
            second = Beans.of(other);
            new Clients(other.bootstrapServers()).createTopic("wide", 150, Map.of());
            Await.untilAsserted(() ->
                    assertThat(second.names("kafka.log:type=Log,name=Size,*")).hasSize(100));
            assertThat(second.names("*:type=socket-server-metrics,*")).isEmpty();

            assertThat(second.read("kafka.server:type=ReplicaManager,name=PartitionCount", "Value"))
                    .isEqualTo(150);
            Await.untilAsserted(() ->
                    assertThat(second.names("kafka.log:type=Log,name=Size,*")).hasSize(150));
        }

        assertThat(second.names("*:*")).isEmpty();
        assertThat(first.read("kafka.controller:type=KafkaController,name=ActiveControllerCount", "Value"))
                .isEqualTo(1);
        assertThat(first.names("*:type=socket-server-metrics,*")).isNotEmpty();
    }
}
