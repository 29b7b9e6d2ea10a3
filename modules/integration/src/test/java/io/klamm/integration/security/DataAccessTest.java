package io.klamm.integration.security;

import static io.klamm.integration.fixture.Requests.failureOf;
import static io.klamm.integration.security.AclBroker.allow;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What producers, consumers and followers can do with the ACLs that they have. */
class DataAccessTest {
    private static final String[] USERS = {"alice", "bob", "peer"};

    private static AclBroker cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = new AclBroker(USERS);
    }

    @AfterEach
    void deleteAll() throws Exception {
        cluster.root.deleteAcls(List.of(AclBindingFilter.ANY)).all().get();
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
    }

    @Test
    void aTransactionalCopyNeedsFourAclsAndEachOfThem() throws Exception {
        cluster.createTopics("in", "out");
        write("in", "value");
        List<AclBinding> needed = List.of(
                allow("alice", AclOperation.READ, TOPIC, "in"),
                allow("alice", AclOperation.READ, GROUP, "copiers"),
                allow("alice", AclOperation.WRITE, TOPIC, "out"),
                allow("alice", AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, "copier"));
        List<Class<?>> failures = List.of(
                TopicAuthorizationException.class,
                GroupAuthorizationException.class,
                TopicAuthorizationException.class,
                TransactionalIdAuthorizationException.class);
        cluster.add(needed.toArray(AclBinding[]::new));
        for (int i = 0; i < needed.size(); i++) {
            cluster.remove(needed.get(i));
            assertThat(Throwables.getRootCause(assertThrows(Exception.class, DataAccessTest::copy)))
                    .isInstanceOf(failures.get(i));
            cluster.add(needed.get(i));
        }
        copy();
        try (Consumer<String, String> reader =
                cluster.consumer(AclBroker.ROOT, Map.of("isolation.level", "read_committed"))) {
            reader.assign(List.of(new TopicPartition("out", 0)));
            assertThat(Clients.poll(reader, 1))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("value");
        }
    }

    @Test
    void anIdempotentProducerNeedsOnlyWriteAndHearsAtOnceThatItHasLostThat() throws Exception {
        cluster.createTopics("events");
        AclBinding write = allow("alice", AclOperation.WRITE, TOPIC, "ev*");
        cluster.add(write, allow("alice", AclOperation.WRITE, TOPIC, "another"));
        try (Producer<String, String> producer = cluster.producer("alice", Map.of())) {
            assertThat(producer.send(new ProducerRecord<>("events", "first"))
                            .get()
                            .offset())
                    .isZero();
            cluster.remove(write);
            assertThat(failureOf(producer.send(new ProducerRecord<>("events", "second"))))
                    .isInstanceOf(TopicAuthorizationException.class);
        }
    }

    @Test
    void produceByIdDoesNotShowWhetherAHiddenTopicExists() throws Exception {
        cluster.createTopics("hidden", "shown", "revoked");
        Map<String, TopicDescription> topics = cluster.root
                .describeTopics(List.of("hidden", "shown", "revoked"))
                .allTopicNames()
                .get();
        Uuid revoked = topics.get("revoked").topicId();
        AclBinding write = allow("alice", AclOperation.WRITE, TOPIC, "revoked");
        cluster.add(
                write,
                allow("alice", AclOperation.WRITE, TOPIC, "own"),
                allow("alice", AclOperation.DESCRIBE, TOPIC, "shown"));
        try (RawClient writer = cluster.raw("alice");
                RawClient newcomer = cluster.raw("alice")) {
            assertThat(produceById(writer, topics.get("hidden").topicId()))
                    .isEqualTo(produceById(writer, Uuid.randomUuid()))
                    .isEqualTo(Errors.UNKNOWN_TOPIC_ID);
            assertThat(produceById(writer, topics.get("shown").topicId())).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
            assertThat(produceById(writer, revoked)).isEqualTo(Errors.NONE);

            cluster.remove(write);
            List<Errors> whileItExists = List.of(produceById(writer, revoked), produceById(newcomer, revoked));
            cluster.root.deleteTopics(List.of("revoked")).all().get();

            assertThat(List.of(produceById(writer, revoked), produceById(newcomer, revoked)))
                    .isEqualTo(whileItExists)
                    .containsExactly(Errors.TOPIC_AUTHORIZATION_FAILED, Errors.UNKNOWN_TOPIC_ID);
        }
    }

    private static Errors produceById(RawClient client, Uuid id) throws IOException {
        ProduceRequestData request = Requests.produce("", Requests.batchOf("value"));
        request.topicData().forEach(topic -> topic.setTopicId(id));
        return Errors.forCode(client.exchange(request, 13, ProduceResponseData.class)
                .responses()
                .iterator()
                .next()
                .partitionResponses()
                .get(0)
                .errorCode());
    }

    @Test
    void aNameThatCollidesWithAHiddenTopicIsDeniedLikeAForbiddenOne() throws Exception {
        cluster.createTopics("pay.roll", "pay.day");
        cluster.add(
                allow("alice", AclOperation.CREATE, TOPIC, "pay_*"),
                allow("alice", AclOperation.DESCRIBE, TOPIC, "pay_*"),
                allow("alice", AclOperation.DESCRIBE, TOPIC, "pay.day"));
        try (Admin alice = cluster.admin("alice");
                RawClient raw = cluster.raw("alice")) {
            Map<String, KafkaFuture<Void>> results = alice.createTopics(Stream.of("pay_roll", "pay_day", "forbidden")
                            .map(name -> new NewTopic(name, 1, (short) 1))
                            .toList())
                    .values();
            assertThat(failureOf(results.get("pay_roll")))
                    .hasToString(failureOf(results.get("forbidden")).toString());
            assertThat(failureOf(results.get("pay_day")))
                    .isInstanceOf(InvalidTopicException.class)
                    .hasMessageContaining("pay.day");

            MetadataRequestData firstUse = new MetadataRequestData()
                    .setAllowAutoTopicCreation(true)
                    .setTopics(List.of(new MetadataRequestData.MetadataRequestTopic().setName("pay_roll")));
            assertThat(raw.exchange(firstUse, 12, MetadataResponseData.class)
                            .topics()
                            .find("pay_roll")
                            .errorCode())
                    .isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED.code());
        }
    }

    @Test
    void aSessionServesOnlyItsOwnerAndOnlyWhileThatMayRead() throws Exception {
        cluster.createTopics("news");
        write("news", "first");
        AclBinding read = allow("alice", AclOperation.READ, TOPIC, "news");
        cluster.add(read, allow("bob", AclOperation.READ, TOPIC, "news"));
        try (RawClient alice = cluster.raw("alice");
                RawClient bob = cluster.raw("bob")) {
            int id = fetch(alice, Requests.fetch("news", 1).setSessionEpoch(0)).sessionId();
            FetchRequestData next = new FetchRequestData().setSessionId(id).setSessionEpoch(1);
            assertThat(fetch(bob, next).errorCode()).isEqualTo(Errors.FETCH_SESSION_ID_NOT_FOUND.code());
            fetch(bob, new FetchRequestData().setSessionId(id).setSessionEpoch(-1));
            assertThat(fetch(alice, next).errorCode()).isZero();

            alice.send(next.setSessionEpoch(2).setMinBytes(1).setMaxWaitMs(60_000), Requests.FETCH_VERSION);
            cluster.remove(read);
            write("news", "second");
            FetchResponseData.PartitionData answer = Requests.answerIn(alice.receive(FetchResponseData.class));
            assertThat(answer.errorCode()).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED.code());
            assertThat(Requests.valuesIn(answer)).isEmpty();
        }
    }

    @Test
    void aParkedFetchGivesUpWhatItHadReadBeforeItsRightEnded() throws Exception {
        cluster.createTopics("held", "open");
        write("held", "small");
        AclBinding read = allow("alice", AclOperation.READ, TOPIC, "held");
        cluster.add(read, allow("alice", AclOperation.READ, TOPIC, "open"));
        try (RawClient alice = cluster.raw("alice")) {
            alice.send(
                    Requests.fetch("held", 0)
                            .setMinBytes(1000)
                            .setMaxWaitMs(60_000)
                            .setTopics(Stream.of("held", "open")
                                    .map(topic ->
                                            Requests.fetch(topic, 0).topics().get(0))
                                    .toList()),
                    Requests.FETCH_VERSION);
            cluster.remove(read);
            write("open", "x".repeat(1000));
            assertThat(Requests.answerIn(alice.receive(FetchResponseData.class)).errorCode())
                    .isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED.code());
        }
    }

    @Test
    void anExpressionMatchesForEachMemberOnlyWhatThatMayDescribe() throws Exception {
        cluster.createTopics("log-a", "log-b");
        cluster.add(
                allow("*", AclOperation.READ, GROUP, "loggers"),
                allow("alice", AclOperation.READ, TOPIC, "log-a"),
                allow("bob", AclOperation.READ, TOPIC, "log-b"));
        try (Consumer<String, String> alice = logger("alice");
                Consumer<String, String> bob = logger("bob");
                Admin admin = cluster.admin("alice")) {
            Await.untilAsserted(() -> {
                alice.poll(Duration.ofMillis(10));
                assertThat(alice.assignment()).containsExactly(new TopicPartition("log-a", 0));
            });
            Await.untilAsserted(() -> {
                bob.poll(Duration.ofMillis(10));
                assertThat(bob.assignment()).containsExactly(new TopicPartition("log-b", 0));
            });
            assertThat(failureOf(
                            admin.describeConsumerGroups(List.of("loggers")).all()))
                    .isInstanceOf(TopicAuthorizationException.class);
        }
    }

    @Test
    void aBrokerThatIsDeniedSaysWhatItNeedsAndCarriesOnOnceItHasThat() throws Exception {
        Map<String, String> settings = new HashMap<>(AclBroker.settings("peer", USERS));
        settings.putAll(Map.of(
                "listeners",
                "SASL_PLAINTEXT://127.0.0.1:0",
                "zookeeper.connect",
                cluster.zooKeeper.connectString(),
                "broker.id",
                "77",
                "replica.fetch.backoff.ms",
                "20",
                "controlled.shutdown.enable",
                "false"));
        try (Producer<String, String> producer =
                        cluster.producer(AclBroker.ROOT, Map.of("transactional.id", "across"));
                LogCapture log = LogCapture.of("io.klamm")) {
            // While there is one broker, so that it is the coordinator.
            producer.initTransactions();
            try (TestBroker second = TestBroker.start(settings)) {
                cluster.root
                        .createTopics(List.of(
                                new NewTopic("copied", Map.of(0, List.of(cluster.broker.id(), second.id()))),
                                new NewTopic("remote", Map.of(0, List.of(second.id())))))
                        .all()
                        .get();
                producer.beginTransaction();
                List<Future<RecordMetadata>> sent = Stream.of("copied", "remote")
                        .map(topic -> producer.send(new ProducerRecord<>(topic, "value")))
                        .toList();
                for (String trouble : List.of("Cannot copy copied-0", "Cannot confirm the transaction")) {
                    Await.untilAsserted(() -> assertThat(log.warnings())
                            .anyMatch(line -> line.contains(trouble) && line.contains("needs ClusterAction")));
                }
                assertThat(sent.get(1)).isNotDone();
                cluster.add(allow("peer", AclOperation.CLUSTER_ACTION, ResourceType.CLUSTER, "kafka-cluster"));
                producer.commitTransaction();
                for (Future<RecordMetadata> each : sent) {
                    assertThat(each.get().offset()).isZero();
                }
            }
        }
    }

    private static void copy() throws Exception {
        Producer<String, String> producer = cluster.producer("alice", Map.of("transactional.id", "copier"));
        try (Consumer<String, String> consumer = cluster.consumer("alice", Map.of("group.id", "copiers"))) {
            producer.initTransactions();
            consumer.subscribe(List.of("in"));
            ConsumerRecords<String, String> records = ConsumerRecords.empty();
            for (int polls = 0; records.isEmpty() && polls < 1000; polls++) {
                records = consumer.poll(Duration.ofMillis(100));
            }
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("out", records.iterator().next().value()))
                    .get();
            producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
            producer.commitTransaction();
        } finally {
            // One that was denied its id would otherwise wait for a request's time-out.
            producer.close(Duration.ZERO);
        }
    }

    private static Consumer<String, String> logger(String user) {
        Consumer<String, String> consumer =
                cluster.consumer(user, Map.of("group.id", "loggers", "group.protocol", "consumer"));
        consumer.subscribe(new SubscriptionPattern("log-.*"));
        return consumer;
    }

    private static void write(String topic, String value) throws IOException {
        try (RawClient root = cluster.raw(AclBroker.ROOT)) {
            assertThat(Requests.produce(root, topic, Requests.batchOf(value)).errorCode())
                    .isZero();
        }
    }

    private static FetchResponseData fetch(RawClient client, FetchRequestData request) throws IOException {
        return client.exchange(request, Requests.FETCH_VERSION, FetchResponseData.class);
    }
}
