package io.klamm.integration.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.MetricRegistryListener;
import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.broker.wiring.WiredBroker;
import io.klamm.config.BrokerConfig;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.testkit.TestBroker;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsContext;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class ReportersTest {
    private static final BlockingQueue<Diary> MADE = new LinkedBlockingQueue<>();

    /** Notes each call. */
    public static class Diary implements MetricsReporter, ClusterResourceListener {
        final List<String> calls = new CopyOnWriteArrayList<>();
        final Map<MetricName, KafkaMetric> metrics = new ConcurrentHashMap<>();

        @Override
        public void configure(Map<String, ?> settings) {
            calls.add("configure " + settings.get("diary.colour") + " " + settings.get("broker.id"));
            MADE.add(this);
        }

        @Override
        public void onUpdate(ClusterResource cluster) {
            calls.add("cluster " + cluster.clusterId());
        }

        @Override
        public void contextChange(MetricsContext context) {
            calls.add("context " + new TreeMap<>(context.contextLabels()));
        }

        @Override
        public void init(List<KafkaMetric> first) {
            calls.add("init");
            first.forEach(metric -> metrics.put(metric.metricName(), metric));
        }

        @Override
        public void metricChange(KafkaMetric metric) {
            metrics.put(metric.metricName(), metric);
        }

        @Override
        public void metricRemoval(KafkaMetric metric) {
            metrics.remove(metric.metricName());
        }

        @Override
        public Set<String> reconfigurableConfigs() {
            return Set.of("diary.colour");
        }

        @Override
        public void reconfigure(Map<String, ?> settings) {
            calls.add("reconfigure " + settings.get("diary.colour"));
        }

        @Override
        public void close() {
            calls.add("close");
        }

        double sum(String group, String name, String tag) {
            return metrics.values().stream()
                    .filter(metric -> metric.metricName().group().equals(group)
                            && metric.metricName().name().equals(name))
                    .filter(metric -> metric.metricName().tags().containsValue(tag))
                    .mapToDouble(metric -> (Double) metric.metricValue())
                    .sum();
        }
    }

    /** Throws at its first news, and hangs at its second. */
    public static final class Unruly extends Diary {
        final CountDownLatch released = new CountDownLatch(1);

        @Override
        public void metricChange(KafkaMetric metric) {
            calls.add("change");
            if (Collections.frequency(calls, "change") == 1) {
                throw new IllegalStateException("Not today");
            }
            Uninterruptibles.awaitUninterruptibly(released);
        }
    }

    /** It cannot be configured. */
    public static final class Stillborn extends Diary {
        @Override
        public void configure(Map<String, ?> settings) {
            throw new IllegalStateException("No collector");
        }
    }

    private static void set(Admin admin, String key, String value) throws Exception {
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
        admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.BROKER, ""), List.of(change)))
                .all()
                .get();
    }

    @Test
    void reportersGetKafkasWholeContractAndChangeAtRunTime() throws Exception {
        Diary diary;
        try (TestBroker broker = TestBroker.start(Map.of(
                        "broker.id", "7",
                        "metric.reporters", Diary.class.getName() + ",org.apache.kafka.common.metrics.JmxReporter",
                        "metrics.num.samples", "5",
                        "metrics.context.site", "north",
                        "diary.colour", "red"));
                Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            diary = MADE.remove();
            String id = admin.describeCluster().clusterId().get();
            assertThat(diary.calls)
                    .containsExactly(
                            "configure red 7",
                            "cluster " + id,
                            "context {_namespace=kafka.server, kafka.broker.id=7, kafka.cluster.id=" + id
                                    + ", site=north}",
                            "init");
            assertThat(diary.sum("socket-server-metrics", "connection-count", "PLAINTEXT"))
                    .isPositive();
            assertThat(diary.metrics.values())
                    .allMatch(metric -> metric.config().samples() == 5);

            assertThatThrownBy(() -> set(admin, "metric.reporters", "no.such.Reporter"))
                    .hasMessageContaining("no.such.Reporter");
            set(admin, "diary.colour", "blue");
            set(admin, "metric.reporters", Unruly.class.getName() + "," + Diary.class.getName());
            Unruly unruly = (Unruly) MADE.take();
            Await.until(
                    "both changes", () -> unruly.calls.contains("init") && diary.calls.contains("reconfigure blue"));

            produceOverQuota(broker, admin, diary, unruly);
            unruly.released.countDown();
            set(admin, "metric.reporters", Diary.class.getName());
            Await.until("the close of the one that was dropped", () -> unruly.calls.contains("close"));
            Await.until(
                    "the removal of the producer's software",
                    () -> diary.metrics.values().stream()
                            .noneMatch(metric -> metric.metricName().name().equals("connections")
                                    && metric.metricValue().equals(0)));
            assertThat(diary.calls).doesNotContain("close");
        }
        assertThat(diary.calls).endsWith("close").containsOnlyOnce("close");
    }

    private static void produceOverQuota(TestBroker broker, Admin admin, Diary diary, Unruly unruly) throws Exception {
        ClientQuotaEntity entity = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, "greedy"));
        admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        entity, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 100_000.0)))))
                .all()
                .get();
        try (Producer<String, String> producer =
                new Clients(broker.bootstrapServers()).producer(Map.of("client.id", "greedy"))) {
            producer.send(new ProducerRecord<>("paid", "x".repeat(120_000))).get();
            Await.untilAsserted(() -> {
                assertThat(diary.sum("Produce", "byte-rate", "greedy")).isPositive();
                assertThat(diary.sum("Produce", "throttle-time", "greedy")).isPositive();
                assertThat(Collections.frequency(unruly.calls, "change")).isEqualTo(2);
            });
            producer.send(new ProducerRecord<>("paid", "served while a reporter hangs"))
                    .get();
        }
    }

    @Test
    void aReporterThatFailsStopsTheBootOnlyIfTheFileNamesIt() throws Exception {
        try (TestBroker broker = TestBroker.start();
                LogCapture log = LogCapture.of("io.klamm")) {
            try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
                set(admin, "metric.reporters", Stillborn.class.getName());
            }
            broker.stop();
            log.clear();

            broker.restart();

            assertThat(log.warnings())
                    .anyMatch(line -> line.matches(".*Stillborn.*No collector.*The broker goes on without it."));
            assertThatThrownBy(() -> broker.restart(Map.of("metric.reporters", Stillborn.class.getName())))
                    .hasMessageContainingAll("Stillborn", "No collector");
        }
    }

    @Test
    void aMissingReporterStopsTheBootWithItsName() {
        assertThatThrownBy(() -> TestBroker.start(Map.of("metric.reporters", "no.such.Reporter")))
                .hasMessageContainingAll("metric.reporters", "no.such.Reporter");
    }

    /** What a module would be given. */
    public static final class Holder {
        @Inject
        MetricRegistry registry;
    }

    @Test
    void theDropwizardRegistryHoldsEveryMetricUntilTheStop(@TempDir Path folder) throws Exception {
        Holder holder = new Holder();
        WiredBroker broker = new WiredBroker(
                BrokerConfig.of(Map.of("log.dirs", folder.toString(), "listeners", "PLAINTEXT://127.0.0.1:0")),
                binder -> binder.requestInjection(holder));
        MetricRegistry registry = holder.registry;
        Set<String> announced = ConcurrentHashMap.newKeySet();
        registry.addListener(new MetricRegistryListener.Base() {
            @Override
            public void onMeterAdded(String name, com.codahale.metrics.Meter meter) {
                announced.add(name);
            }
        });
        broker.start();
        try (Producer<String, String> producer =
                new Clients(WiredBroker.hostAndPort(broker.endpoints().get(0))).producer(Map.of())) {
            producer.send(new ProducerRecord<>("seen", "value")).get();

            String name = "kafka.server:type=BrokerTopicMetrics,name=MessagesInPerSec,topic=seen";
            Await.until("the listener to hear of the topic", () -> announced.contains(name));
            assertThat(registry.getMeters().get(name).getCount()).isEqualTo(1);
            assertThat(registry.getHistograms()
                            .get("kafka.network:type=RequestMetrics,name=RequestBytes,request=Produce")
                            .getSnapshot()
                            .getValues())
                    .isNotEmpty();
            assertThat(registry.getTimers()).containsKey("kafka.log:type=LogFlushStats,name=LogFlushRateAndTimeMs");
            assertThat(registry.getGauges()
                            .get("kafka.log:type=Log,name=LogEndOffset,topic=seen,partition=0")
                            .getValue())
                    .isEqualTo(1L);
        } finally {
            broker.stop();
        }
        assertThat(registry.getNames()).isEmpty();
    }
}
