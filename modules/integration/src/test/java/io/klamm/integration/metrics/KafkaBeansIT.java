package io.klamm.integration.metrics;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.Jmx;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs one workload on Kafka 3.9.2 and on the tarball, and looks at both as monitoring tools do. */
@Tag("matrix")
class KafkaBeansIT {
    private static final Path DOCS = Path.of("../../docs/metrics.md");
    private static final String ODD_GROUP = "odd, \"name\"=*\n\\ ä";
    private static final int JMX_PORT = FreePort.take();
    private static final int HTTP_PORT = FreePort.take();

    private static BrokerProcess klamm;

    /** Its connection keeps a client's software among the metrics. */
    private static Admin visitor;

    @BeforeAll
    static void start() throws Exception {
        klamm = BrokerProcess.start(
                Map.of("klamm.http.listener", "127.0.0.1:" + HTTP_PORT),
                Map.of("JMX_PORT", Integer.toString(JMX_PORT)));
        work(klamm.clients());
        visitor = klamm.clients().admin();
        visitor.describeCluster().clusterId().get();
    }

    @AfterAll
    static void stop() throws IOException {
        visitor.close();
        klamm.close();
    }

    private static void work(Clients clients) throws Exception {
        try (Admin admin = clients.admin()) {
            List<ClientQuotaAlteration.Op> limits = Stream.of(
                            "producer_byte_rate",
                            "consumer_byte_rate",
                            "request_percentage",
                            "controller_mutation_rate")
                    .map(key -> new ClientQuotaAlteration.Op(key, 1e6))
                    .toList();
            admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                            new ClientQuotaEntity(Collections.singletonMap("client-id", null)), limits)))
                    .all()
                    .get();
        }
        clients.createTopic("orders", 2, Map.of());
        try (Producer<String, String> producer = clients.producer(Map.of());
                Consumer<String, String> consumer = clients.consumer(Map.of("group.id", ODD_GROUP))) {
            producer.send(new ProducerRecord<>("orders", "value")).get();
            consumer.subscribe(List.of("orders"));
            Clients.poll(consumer, 1);
            consumer.commitSync();
        }
    }

    @Test
    void promtoolAcceptsThePage() throws Exception {
        String promtool = System.getenv().getOrDefault("PROMTOOL", "promtool");
        assertThat(Command.of("bash", "-c", "command -v \"$0\"", promtool).run().exitCode())
                .as("%s is missing: install Debian's package prometheus, or set PROMTOOL", promtool)
                .isZero();
        Page page = Page.of("http://127.0.0.1:" + HTTP_PORT);
        assertThat(page.all("klamm_consumer_lag_seconds")).isNotEmpty();

        Command.Result check =
                Command.of(promtool, "check", "metrics").input(page.text()).run();

        assertThat(check).isEqualTo(new Command.Result(0, "", ""));
    }

    @Test
    void eachOfKafkasMetricsIsPresentOrListedAsAbsent(@TempDir Path folder) throws Exception {
        Map<String, String> kafkas = kafkasMetrics(folder);
        List<Pattern> absent = listedAsAbsent();
        assertThat(kafkas).hasSizeGreaterThan(500);

        Await.untilAsserted(() -> {
            Map<String, String> ours = metricsAt(JMX_PORT);
            assertThat(Sets.difference(kafkas.keySet(), ours.keySet()))
                    .as("neither present nor listed in %s", DOCS)
                    .filteredOn(name -> absent.stream()
                            .noneMatch(pattern -> pattern.matcher(name).matches()))
                    .isEmpty();
            assertThat(Maps.difference(kafkas, ours).entriesDiffering()).isEmpty();
            assertThat(ours.keySet())
                    .as("listed as absent")
                    .noneMatch(name -> absent.stream()
                            .anyMatch(pattern -> pattern.matcher(name).matches()));
        });
    }

    private static Map<String, String> kafkasMetrics(Path folder) throws Exception {
        int port = FreePort.take();
        int jmxPort = FreePort.take();
        String jmx = " -Dcom.sun.management.jmxremote.";
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start()) {
            Path file = Files.write(
                    folder.resolve("server.properties"),
                    List.of(
                            "broker.id=0",
                            "listeners=PLAINTEXT://127.0.0.1:" + port,
                            "zookeeper.connect=" + zooKeeper.connectString(),
                            "log.dirs=" + folder.resolve("data"),
                            "offsets.topic.num.partitions=1",
                            "offsets.topic.replication.factor=1",
                            "group.initial.rebalance.delay.ms=0"));
            try (RunningCommand kafka = KafkaRelease.of("3.9.2")
                    .tool("kafka.Kafka", file)
                    .env(
                            "JAVA_TOOL_OPTIONS",
                            "-Djava.rmi.server.hostname=127.0.0.1" + jmx + "host=127.0.0.1" + jmx + "port=" + jmxPort
                                    + jmx + "authenticate=false" + jmx + "ssl=false")
                    .start()) {
                work(new Clients("127.0.0.1:" + port));
                assertThat(kafka.process().isAlive()).isTrue();
                return metricsAt(jmxPort);
            }
        }
    }

    /** Keyed {@code domain:type name [tag keys] attribute}; the value is the attribute's type, or its unit. */
    private static Map<String, String> metricsAt(int port) throws Exception {
        Map<String, String> metrics = new TreeMap<>();
        try (JMXConnector connector = Jmx.connect(port)) {
            MBeanServerConnection server = connector.getMBeanServerConnection();
            Set<String> seen = new HashSet<>();
            for (ObjectName bean : server.queryNames(new ObjectName("kafka*:*"), null)) {
                String family = familyOf(bean);
                if (seen.add(family)) {
                    for (MBeanAttributeInfo attribute :
                            server.getMBeanInfo(bean).getAttributes()) {
                        Object value = server.getAttribute(bean, attribute.getName());
                        boolean isUnit = attribute.getName().matches("EventType|.*Unit");
                        metrics.put(
                                family + " " + attribute.getName(),
                                isUnit ? value.toString() : value.getClass().getSimpleName());
                    }
                }
            }
        }
        return metrics;
    }

    /** The order of the keys counts, since the JMX exporter's rules match it. A purgatory is a family of its own. */
    private static String familyOf(ObjectName bean) {
        List<String> tags = Splitter.on(',')
                .splitToStream(bean.getKeyPropertyListString().replaceAll("\"(\\\\.|[^\"\\\\])*\"", ""))
                .map(tag -> tag.startsWith("delayedOperation=") ? tag : tag.replaceFirst("=.*", ""))
                .filter(key -> !key.equals("type") && !key.equals("name"))
                .toList();
        return bean.getDomain() + ":" + bean.getKeyProperty("type") + " "
                + requireNonNullElse(bean.getKeyProperty("name"), "-") + " " + tags;
    }

    /** Each row of the table has types, and then names, attributes or tags, where {@code *} stands for anything. */
    private static List<Pattern> listedAsAbsent() throws IOException {
        String docs = Files.readString(DOCS);
        return docs.substring(docs.indexOf("## Kafka's metrics that Klamm lacks"))
                .lines()
                .filter(line -> line.startsWith("| `"))
                .map(line -> Splitter.on('|').splitToList(line))
                .map(cells -> Pattern.compile(anyOf(cells.get(1)) + "( .*)? \\[?" + anyOf(cells.get(2)) + "(]? .*)?"))
                .toList();
    }

    private static String anyOf(String cell) {
        return Pattern.compile("`([^`]+)`")
                .matcher(cell)
                .results()
                .map(word -> Pattern.quote(word.group(1)).replace("*", "\\E\\S*\\Q"))
                .collect(joining("|", "(?:", ")"));
    }
}
