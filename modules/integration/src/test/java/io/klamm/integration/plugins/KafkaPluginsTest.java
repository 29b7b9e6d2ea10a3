package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.plugins.sample.Journal;
import io.klamm.integration.plugins.sample.SampleAuthorizer;
import io.klamm.integration.plugins.sample.SamplePolicy;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import javax.management.ObjectName;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.metrics.Monitorable;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plug-ins that were written for Kafka, on one broker with one network thread. */
public class KafkaPluginsTest {
    private static final ConfigResource ALL_BROKERS = new ConfigResource(ConfigResource.Type.BROKER, "");
    private static final CountDownLatch BLOCKED = new CountDownLatch(1);
    private static final CountDownLatch RELEASED = new CountDownLatch(1);

    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    private static Journal journal;
    private static TestBroker broker;
    private static Clients clients;
    private static Admin admin;

    /** Holds up every question about the topic "slow", and has a metric. */
    public static final class Blocking extends SampleAuthorizer implements Monitorable {
        @Override
        public void withPluginMetrics(PluginMetrics metrics) {
            metrics.addMetric(
                    metrics.metricName("rules", "", new LinkedHashMap<>()), (Measurable) (config, nowMs) -> 7);
        }

        @Override
        protected boolean allows(AuthorizableRequestContext context, Action action) {
            if (action.resourcePattern().name().equals("slow")) {
                BLOCKED.countDown();
                Uninterruptibles.awaitUninterruptibly(RELEASED);
            }
            return super.allows(context, action);
        }
    }

    /** Keeps the metrics of plug-ins. */
    public static final class Reporting implements MetricsReporter {
        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void init(List<KafkaMetric> metrics) {}

        @Override
        public void metricChange(KafkaMetric metric) {
            if (metric.metricName().group().equals("plugins")) {
                REPORTED.add(metric.metricName().name() + "=" + metric.metricValue());
            }
        }

        @Override
        public void metricRemoval(KafkaMetric metric) {}

        @Override
        public void close() {}
    }

    @BeforeAll
    static void start(@TempDir Path folder) {
        journal = new Journal(folder.resolve("journal"));
        Map<String, String> settings = Samples.settings(journal);
        settings.putAll(Map.of(
                "authorizer.class.name",
                Blocking.class.getName(),
                "num.network.threads",
                "1",
                "metric.reporters",
                Reporting.class.getName(),
                "transaction.state.log.num.partitions",
                "1"));
        broker = TestBroker.start(settings);
        clients = new Clients(broker.bootstrapServers());
        admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers(), "client.id", "tester"));
    }

    @AfterAll
    static void eachIsClosedAtTheEnd() throws IOException {
        RELEASED.countDown();
        admin.close();
        broker.close();

        assertThat(journal.lines())
                .filteredOn(line -> line.endsWith("closed"))
                .containsExactlyInAnyOrder("authorizer closed", "policy closed", "policy closed", "quotas closed");
    }

    @Test
    void theAuthorizerLearnsTheSettingsTheClusterAndEachRequest() throws Exception {
        assertThatThrownBy(() -> describe("secret-plans")).hasCauseInstanceOf(TopicAuthorizationException.class);
        assertThatThrownBy(() -> admin.deleteConsumerGroups(List.of("secret-group"))
                        .all()
                        .get())
                .hasCauseInstanceOf(GroupAuthorizationException.class);

        assertThat(journal.lines())
                .contains(
                        "authorizer configured on broker " + broker.id() + " with num.partitions 2",
                        "authorizer started in "
                                + admin.describeCluster().clusterId().get() + " at port " + broker.port(),
                        "denied DESCRIBE secret-group to Team:PLAINTEXT tester 127.0.0.1 PLAINTEXT PLAINTEXT FindCoordinator");
    }

    @Test
    void aPlugInsOwnMetricsReachJmxAndTheReporters() throws Exception {
        ObjectName bean = new ObjectName("kafka.server:type=plugins,config=authorizer.class.name,class=Blocking");

        assertThat(ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "rules"))
                .isEqualTo(7.0);
        Await.untilAsserted(() -> assertThat(REPORTED).containsExactly("rules=7.0"));
    }

    @Test
    void anAuthorizerThatThrowsDenies() {
        assertThatThrownBy(() -> describe("boom")).hasCauseInstanceOf(TopicAuthorizationException.class);
    }

    @Test
    void anAuthorizerThatBlocksHoldsUpOnlyThatConnection() throws Exception {
        try (Admin other = clients.admin()) {
            KafkaFuture<?> slow = other.describeTopics(List.of("slow")).allTopicNames();
            BLOCKED.await();

            clients.createTopic("meanwhile", 1, Map.of());

            assertThat(slow.isDone()).isFalse();
            RELEASED.countDown();
            assertThatThrownBy(slow::get).hasCauseInstanceOf(UnknownTopicOrPartitionException.class);
        }
    }

    @Test
    void transactionsGroupsAndWaitingFetchesWorkOffTheNetworkThreads() throws Exception {
        clients.createTopic("orders", 2, Map.of());
        List<String> sent = IntStream.range(0, 500).mapToObj(String::valueOf).toList();
        try (Consumer<String, String> consumer =
                        clients.consumer(Map.of("group.id", "readers", "isolation.level", "read_committed"));
                Producer<String, String> producer =
                        clients.producer(Map.of("transactional.id", "writer", "batch.size", 200))) {
            consumer.subscribe(List.of("orders"));
            producer.initTransactions();
            producer.beginTransaction();
            sent.forEach(value -> producer.send(new ProducerRecord<>("orders", 0, null, value))
                    .isDone());
            producer.commitTransaction();

            assertThat(Clients.poll(consumer, sent.size()))
                    .extracting(ConsumerRecord::value)
                    .isEqualTo(sent);
            consumer.commitSync();
        }
    }

    @Test
    void requestsAboutAclsReachTheAuthorizer() throws Exception {
        ResourcePattern topic = new ResourcePattern(ResourceType.TOPIC, "any", PatternType.LITERAL);
        AclBinding allow = new AclBinding(
                topic, new AccessControlEntry("User:ann", "*", AclOperation.READ, AclPermissionType.ALLOW));
        AclBinding deny = new AclBinding(
                topic, new AccessControlEntry("User:ann", "*", AclOperation.READ, AclPermissionType.DENY));

        Map<AclBinding, KafkaFuture<Void>> created =
                admin.createAcls(List.of(deny, allow)).values();

        created.get(allow).get();
        assertThatThrownBy(created.get(deny)::get)
                .cause()
                .isInstanceOf(InvalidRequestException.class)
                .hasMessage("The sample keeps no denials");
        assertThat(admin.describeAcls(AclBindingFilter.ANY).values().get()).containsExactly(allow);
        assertThat(admin.deleteAcls(List.of(AclBindingFilter.ANY)).all().get()).containsExactly(allow);
        assertThat(admin.describeAcls(AclBindingFilter.ANY).values().get()).isEmpty();
    }

    @Test
    void aPlugInsOwnKeyChangesAtRunTimeIfThePlugInAgrees() throws Exception {
        assertThatThrownBy(() -> Samples.set(admin, ALL_BROKERS, "sample.denied", "s"))
                .hasMessageContaining("that would deny too much");
        assertThatThrownBy(() -> Samples.set(admin, ALL_BROKERS, "sample.typo", "x"))
                .hasMessageContaining("is not a broker key");

        Samples.set(admin, ALL_BROKERS, "sample.denied", "sec");

        Await.untilAsserted(() -> assertThat(journal.lines()).contains("authorizer now denies sec"));
        assertThatThrownBy(() -> describe("second")).hasCauseInstanceOf(TopicAuthorizationException.class);
        assertThat(admin.describeConfigs(List.of(ALL_BROKERS))
                        .all()
                        .get()
                        .get(ALL_BROKERS)
                        .get("sample.denied"))
                .returns(true, ConfigEntry::isSensitive)
                .returns(null, ConfigEntry::value);
    }

    @Test
    void aPolicySeesEachNewTopicAndItsRefusalReachesTheClient() throws Exception {
        Map<String, KafkaFuture<Void>> results = admin.createTopics(List.of(
                        new NewTopic("plain", Optional.empty(), Optional.empty())
                                .configs(Map.of("cleanup.policy", "compact")),
                        new NewTopic("placed", Map.of(0, List.of(broker.id()))),
                        new NewTopic("large", 4, (short) 1),
                        new NewTopic("broken", 1, (short) 1)))
                .values();

        results.get("plain").get();
        assertThatThrownBy(results.get("large")::get)
                .cause()
                .isInstanceOf(PolicyViolationException.class)
                .hasMessage("Three partitions are enough");
        assertThatThrownBy(results.get("broken")::get)
                .hasMessageContaining(SamplePolicy.class.getName())
                .hasMessageNotContaining("a private detail");
        assertThat(journal.lines())
                .contains(
                        "topic plain 2 1 null {cleanup.policy=compact}",
                        "topic placed null null {0=[" + broker.id() + "]} {}");
        assertThat(admin.listTopics().names().get()).contains("placed").doesNotContain("large", "broken");
    }

    @Test
    void aPolicyAlsoGuardsCreationOnFirstUse() throws Exception {
        try (RawClient raw = RawClient.connect(broker.port())) {
            MetadataResponseData reply = raw.exchange(
                    new MetadataRequest.Builder(List.of("wide"), true)
                            .build((short) 9)
                            .data(),
                    9,
                    MetadataResponseData.class);

            assertThat(reply.topics().find("wide").errorCode()).isEqualTo(Errors.POLICY_VIOLATION.code());
        }
    }

    @Test
    void aPolicyMayRefuseAChangeOfSettings() throws Exception {
        clients.createTopic("kept", 1, Map.of());
        ConfigResource kept = new ConfigResource(ConfigResource.Type.TOPIC, "kept");

        Samples.set(admin, kept, "max.message.bytes", "4000");

        assertThatThrownBy(() -> Samples.set(admin, kept, "retention.ms", "1"))
                .cause()
                .isInstanceOf(PolicyViolationException.class)
                .hasMessage("The retention of TOPIC kept stays");
        assertThatThrownBy(() -> Samples.set(admin, ALL_BROKERS, "log.retention.ms", "1"))
                .hasCauseInstanceOf(PolicyViolationException.class);
        assertThat(admin.describeConfigs(List.of(kept))
                        .all()
                        .get()
                        .get(kept)
                        .get("retention.ms")
                        .isDefault())
                .isTrue();
    }

    @Test
    void theQuotaCallbackDecidesWhoSharesAQuota() throws Exception {
        clients.createTopic("metered", 1, Map.of());
        ClientQuotaEntity red = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, "red"));
        setRate(red, 10.0);

        assertThat(throttleMsAfterWriting("red-1", 100_000)).isPositive();
        assertThat(throttleMsAfterWriting("red-2", 1)).isPositive();
        assertThat(throttleMsAfterWriting("blue-1", 100_000)).isZero();

        setRate(red, null);
        assertThat(throttleMsAfterWriting("red-1", 100_000)).isZero();
        Await.untilAsserted(() -> assertThat(journal.lines())
                .contains("quota PRODUCE CLIENT_ID 10.0", "cluster has metered at " + broker.port()));
    }

    private static void setRate(ClientQuotaEntity entity, Double rate) throws Exception {
        admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        entity, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", rate)))))
                .all()
                .get();
    }

    private static double throttleMsAfterWriting(String clientId, int bytes) throws Exception {
        try (Producer<String, String> producer =
                clients.producer(Map.of("client.id", clientId, "enable.idempotence", false))) {
            producer.send(new ProducerRecord<>("metered", "x".repeat(bytes))).get();
            return producer.metrics().entrySet().stream()
                    .filter(metric -> metric.getKey().name().equals("produce-throttle-time-max"))
                    .mapToDouble(metric -> (Double) metric.getValue().metricValue())
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static void describe(String topic) throws Exception {
        admin.describeTopics(List.of(topic)).allTopicNames().get();
    }
}
