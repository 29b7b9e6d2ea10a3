package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;

/** Three brokers' files and ports, and whichever program runs on them at the moment. The test's thread owns it. */
final class Site implements AutoCloseable {
    static final List<Integer> IDS = List.of(1, 2, 3);

    /** {@code SASL} takes SCRAM; {@code LATE} takes PLAIN, and is opened at run time. */
    enum Listener {
        OPEN,
        SASL,
        LATE
    }

    private static final String SETTINGS = """
            listener.security.protocol.map=OPEN:PLAINTEXT,SASL:SASL_PLAINTEXT,LATE:SASL_PLAINTEXT
            inter.broker.listener.name=OPEN
            listener.name.sasl.sasl.enabled.mechanisms=SCRAM-SHA-256
            listener.name.sasl.scram-sha-256.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
            sasl.enabled.mechanisms=PLAIN
            super.users=User:ANONYMOUS
            password.encoder.secret=the-passphrase
            delegation.token.master.key=the-token-key
            zookeeper.session.timeout.ms=10000
            zookeeper.connection.timeout.ms=60000
            default.replication.factor=3
            min.insync.replicas=2
            auto.create.topics.enable=false
            offsets.topic.num.partitions=3
            transaction.state.log.num.partitions=3
            group.initial.rebalance.delay.ms=0
            controlled.shutdown.max.retries=1
            controlled.shutdown.retry.backoff.ms=1000
            replica.fetch.max.bytes=32768
            replica.fetch.backoff.ms=100
            log.cleaner.backoff.ms=200
            log.cleaner.dedupe.buffer.size=2000000
            log.index.interval.bytes=256
            log.flush.start.offset.checkpoint.interval.ms=500
            """;

    /**
     * Producers outwait any change of owner, and have one request in flight, since Kafka itself mishandles more. After a
     * clean stop it knows only the last batch, and a new partition may store the second before the first. It then doubles
     * the others, or refuses them until they expire.
     */
    private static final Map<String, ?> PRODUCERS =
            Map.of("max.in.flight.requests.per.connection", 1, "max.block.ms", 300_000, "delivery.timeout.ms", 300_000);

    private final Path folder;
    private final String zooKeeperConnect;
    private final Table<Integer, Listener, Integer> ports = HashBasedTable.create();
    private final Map<Integer, RunningCommand> processes = new TreeMap<>();

    Site(Path folder, String zooKeeperConnect, String authorizer) throws IOException {
        this.folder = folder;
        this.zooKeeperConnect = zooKeeperConnect;
        for (int id : IDS) {
            Arrays.stream(Listener.values()).forEach(listener -> ports.put(id, listener, FreePort.take()));
            String listeners = listeners(id, Listener.OPEN, Listener.SASL);
            List<String> own = List.of(
                    "broker.id=" + id,
                    "listeners=" + listeners,
                    "advertised.listeners=" + listeners,
                    "log.dirs=" + logDir(id),
                    "zookeeper.connect=" + zooKeeperConnect,
                    "authorizer.class.name=" + authorizer);
            Files.writeString(file(id), SETTINGS + String.join("\n", own));
        }
    }

    String zooKeeperConnect() {
        return zooKeeperConnect;
    }

    Path logDir(int id) {
        return folder.resolve("data/" + id);
    }

    int port(int id, Listener listener) {
        return ports.get(id, listener);
    }

    String listeners(int id, Listener... listeners) {
        return Arrays.stream(listeners)
                .map(listener -> listener + "://127.0.0.1:" + port(id, listener))
                .collect(Collectors.joining(","));
    }

    Clients clients() {
        return clients(Listener.OPEN);
    }

    Clients clients(Listener listener) {
        return new Clients(
                IDS.stream().map(id -> "127.0.0.1:" + port(id, listener)).collect(Collectors.joining(",")), PRODUCERS);
    }

    /** Runs one call on an admin client of its own, which knows nothing of an earlier owner. */
    <T> T admin(Function<Admin, KafkaFuture<T>> call) throws Exception {
        try (Admin admin = clients().admin()) {
            return call.apply(admin).get();
        }
    }

    /** Changes settings of one broker, or with an empty name those of all. */
    void set(String broker, Map<String, String> settings) throws Exception {
        set(new ConfigResource(ConfigResource.Type.BROKER, broker), settings);
    }

    void awaitSetting(int id, String key, String value) {
        ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(id));
        Await.untilAsserted(() -> assertThat(admin(admin ->
                                admin.describeConfigs(List.of(broker)).values().get(broker))
                        .get(key)
                        .value())
                .isEqualTo(value));
    }

    void set(ConfigResource resource, Map<String, String> settings) throws Exception {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        admin(admin -> admin.incrementalAlterConfigs(Map.of(resource, changes)).all());
    }

    TopicDescription describe(String topic) throws Exception {
        return admin(
                admin -> admin.describeTopics(List.of(topic)).topicNameValues().get(topic));
    }

    /** Waits until each broker knows all. */
    void awaitBrokers() {
        for (int id : IDS) {
            Await.untilAsserted(() -> {
                try (RawClient client = RawClient.connect(port(id, Listener.OPEN))) {
                    assertThat(client.exchange(new MetadataRequestData(), 4, MetadataResponseData.class)
                                    .brokers())
                            .hasSameSizeAs(IDS);
                }
            });
        }
    }

    /** Waits until each partition of the topics has a leader and all its replicas in sync. */
    void awaitInSync(Collection<String> topics) {
        Await.untilAsserted(() -> assertThat(
                        admin(admin -> admin.describeTopics(topics).allTopicNames())
                                .values())
                .flatMap(TopicDescription::partitions)
                .allSatisfy(partition -> {
                    assertThat(partition.leader()).isNotNull();
                    assertThat(partition.isr()).hasSameSizeAs(partition.replicas());
                }));
    }

    void startKafka(KafkaRelease release, Path javaHome) throws IOException {
        start(
                id -> Command.of(javaHome.resolve("bin/java"), Distribution.QUICK_JVM, "-XX:+UseSerialGC", "-Xmx256m")
                        .and(
                                "-Dorg.slf4j.simpleLogger.logFile=System.out",
                                "-Dorg.slf4j.simpleLogger.showDateTime=true")
                        .and("-cp", release.libs().resolve("*"), "kafka.Kafka", file(id)),
                "] started");
    }

    void startKlamm() throws IOException {
        Distribution klamm = Distribution.shared();
        start(id -> klamm.script("kafka-server-start.sh", file(id)), BrokerProcess.READY);
    }

    private void start(IntFunction<Command> command, String ready) throws IOException {
        close();
        for (int id : IDS) {
            processes.put(id, command.apply(id).start());
        }
        processes.values().forEach(process -> process.awaitOutput(ready));
    }

    /** {@code klamm adopt --check} for the first broker. */
    Command.Result check() throws IOException {
        Command.Result result = Distribution.shared()
                .script("klamm", "adopt", "--check", file(1))
                .run();
        System.out.println(result);
        return result;
    }

    /** Demands that the check finds no error, and leaves every file and znode as it was. */
    void passCheck() throws Exception {
        Map<String, String> files = Fingerprint.ofFiles(logDir(1));
        Map<String, String> znodes = Fingerprint.ofZnodes(zooKeeperConnect);
        assertThat(check()).returns(0, Command.Result::exitCode);
        assertThat(Fingerprint.ofFiles(logDir(1))).isEqualTo(files);
        assertThat(Fingerprint.ofZnodes(zooKeeperConnect)).isEqualTo(znodes);
    }

    /** SIGTERM, to all at once. */
    void stop(List<Integer> ids) {
        ids.forEach(id -> processes.get(id).process().destroy());
        ids.forEach(id -> processes.get(id).awaitExit());
    }

    /** kill -9, of all at once. */
    void kill(List<Integer> ids) {
        ids.forEach(id -> processes.get(id).process().destroyForcibly());
        ids.forEach(id -> processes.get(id).awaitExit());
    }

    /** What the present owner's brokers have logged. */
    List<String> log() {
        return processes.values().stream()
                .flatMap(process -> (process.out() + process.err()).lines())
                .toList();
    }

    private Path file(int id) {
        return folder.resolve("server-" + id + ".properties");
    }

    @Override
    public void close() throws IOException {
        for (RunningCommand process : processes.values()) {
            process.close();
        }
        processes.clear();
    }
}
