package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RunningCommand;
import io.klamm.integration.plugins.sample.Journal;
import io.klamm.integration.plugins.sample.SampleAuthorizer;
import io.klamm.integration.plugins.sample.SampleEngines;
import io.klamm.integration.plugins.sample.SampleLogins;
import io.klamm.integration.plugins.sample.SamplePolicy;
import io.klamm.integration.plugins.sample.SamplePrincipals;
import io.klamm.integration.plugins.sample.SampleProvider;
import io.klamm.integration.plugins.sample.SampleQuotas;
import io.klamm.integration.plugins.sample.SampleSelector;
import io.klamm.integration.security.Authority;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of plug-in, compiled against Kafka 3.9.2, in each place where the tarball looks for one. */
@Tag("matrix")
class StockPluginsIT {
    private static final String SOURCES = "modules/integration/src/test/java/io/klamm/integration/plugins/sample";
    private static final String MODULE = """
            package own;
            import org.apache.kafka.common.config.AbstractConfig;
            public class Idle implements io.klamm.core.spi.KlammModule {
                public com.google.inject.Module bindings(AbstractConfig settings) {
                    return binder -> {};
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theyRunUnchanged() throws Exception {
        Distribution klamm = Distribution.unpackInto(folder);
        Path plugins = klamm.home().resolve("plugins");
        Path stock = KafkaRelease.of("3.9.2").libs().resolve("kafka-clients-3.9.2.jar");
        build(plugins.resolve("loose.jar"), stock, SampleQuotas.class);
        build(folder.resolve("wild/policy.jar"), stock, SamplePolicy.class);
        build(
                plugins.resolve("access/access.jar"),
                stock,
                SampleAuthorizer.class,
                SamplePrincipals.class,
                SampleLogins.class,
                SampleEngines.class);
        build(plugins.resolve("racks/racks.jar"), stock, SampleSelector.class, SampleProvider.class);
        Files.copy(stock, plugins.resolve("access").resolve(stock.getFileName()));
        Journal journal = new Journal(folder.resolve("journal"));
        Authority authority = new Authority();
        int port = FreePort.take();
        Path config = Files.createFile(folder.resolve("server.properties"));
        Properties settings = new Properties();
        settings.putAll(settings(journal, port));
        settings.putAll(authority.issue("CN=broker").inline());
        settings.putAll(authority.trusted());
        try (Writer out = Files.newBufferedWriter(config)) {
            settings.store(out, null);
        }

        try (RunningCommand broker = klamm.script("klamm", "start", config)
                .env("CLASSPATH", folder.resolve("wild/*"))
                .start()) {
            broker.awaitOutput(BrokerProcess.READY);
            use(port, authority);
            broker.terminate();
        }

        assertThat(journal.lines())
                .contains(
                        "denied DESCRIBE secret to Team:ann tester 127.0.0.1 SASL_SSL SASL_SSL Metadata",
                        "topic metered 2 1 null {}",
                        "cluster has metered at " + port,
                        "selected for east in plugins/racks",
                        "authorizer closed",
                        "policy closed",
                        "quotas closed",
                        "logins closed");
    }

    private Map<String, String> settings(Journal journal, int port) {
        Map<String, String> settings = Samples.settings(journal);
        settings.putAll(Map.of(
                "broker.id", "0",
                "log.dirs", folder.resolve("data").toString(),
                "listeners", "SASL_SSL://127.0.0.1:" + port,
                "inter.broker.listener.name", "SASL_SSL",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "listener.name.sasl_ssl.plain.sasl.jaas.config", login("broker", "open-sesame"),
                "listener.name.sasl_ssl.plain.sasl.server.callback.handler.class", SampleLogins.class.getName(),
                "sample.password", "${backwards:emases-nepo}"));
        settings.putAll(Map.of(
                "config.providers", "backwards",
                "config.providers.backwards.class", SampleProvider.class.getName(),
                "replica.selector.class", SampleSelector.class.getName(),
                "ssl.engine.factory.class", SampleEngines.class.getName(),
                "sample.tls", "TLSv1.2"));
        return settings;
    }

    private static void use(int port, Authority authority) throws Exception {
        Clients clients = new Clients("127.0.0.1:" + port);
        Map<String, Object> ann = new HashMap<>(authority.trusted());
        ann.putAll(Map.of(
                "bootstrap.servers",
                clients.bootstrapServers(),
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                login("ann", "open-sesame"),
                "client.id",
                "tester",
                "client.rack",
                "east"));
        Map<String, Object> onlyNewTls = new HashMap<>(ann);
        onlyNewTls.put("ssl.enabled.protocols", "TLSv1.3");
        try (Producer<String, String> producer = clients.producer(ann);
                Consumer<String, String> consumer = clients.consumer(ann);
                Admin admin = Admin.create(ann)) {
            producer.send(new ProducerRecord<>("metered", 0, null, "x")).get();
            consumer.assign(List.of(new TopicPartition("metered", 0)));
            assertThat(Clients.poll(consumer, 1)).hasSize(1);
            assertThatThrownBy(() ->
                            producer.send(new ProducerRecord<>("secret", "x")).get())
                    .hasCauseInstanceOf(TopicAuthorizationException.class);
            assertThatThrownBy(() -> admin.createTopics(List.of(new NewTopic("large", 4, (short) 1)))
                            .all()
                            .get())
                    .hasMessageEndingWith("Three partitions are enough");
            assertThatThrownBy(() -> connect(onlyNewTls)).hasCauseInstanceOf(SslAuthenticationException.class);

            Samples.set(
                    admin,
                    new ConfigResource(ConfigResource.Type.BROKER, "0"),
                    "listener.name.sasl_ssl.sample.tls",
                    "TLSv1.3");

            Await.untilAsserted(() -> connect(onlyNewTls));
        }
    }

    @Test
    void aModularJarNeedsNoServiceFileAndABrokenPlugInIsNamed() throws Exception {
        Distribution klamm = Distribution.unpackInto(folder);
        Path classes = folder.resolve("classes");
        run(
                "javac",
                "-p",
                klamm.home().resolve("libs"),
                "-d",
                classes,
                Files.writeString(folder.resolve("Idle.java"), MODULE),
                Files.writeString(
                        folder.resolve("module-info.java"),
                        "module own { requires io.klamm.core; provides io.klamm.core.spi.KlammModule with own.Idle; }"));
        Path own = Files.createDirectory(klamm.home().resolve("plugins/own"));
        run("jar", "-cf", own.resolve("own.jar"), "-C", classes, ".");

        assertThat(klamm.script("klamm", "modules").output()).isEqualTo("module own.Idle from plugins/own\n");

        Files.writeString(own.resolve("cut-short.jar"), "PK");
        Command.Result refused = klamm.script("klamm", "start").in(folder).run();
        assertThat(refused.exitCode()).isOne();
        assertThat(refused.err()).contains("cut-short.jar cannot be read").doesNotContain("\tat ");
    }

    private static void connect(Map<String, Object> settings) throws Exception {
        try (Admin admin = Admin.create(settings)) {
            admin.describeCluster().clusterId().get();
        }
    }

    private static String login(String user, String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                .formatted(user, password);
    }

    private void build(Path jar, Path kafkaClients, Class<?>... samples) throws IOException {
        Path classes = Files.createTempDirectory(folder, "classes");
        Path sources = Distribution.checkout().resolve(SOURCES);
        List<Object> arguments =
                new ArrayList<>(List.of("-cp", kafkaClients, "-d", classes, sources.resolve("Journal.java")));
        Stream.of(samples).forEach(sample -> arguments.add(sources.resolve(sample.getSimpleName() + ".java")));
        run("javac", arguments.toArray());
        Files.createDirectories(jar.getParent());
        run("jar", "-cf", jar, "-C", classes, ".");
    }

    private static void run(String tool, Object... arguments) {
        assertThat(ToolProvider.findFirst(tool)
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                Stream.of(arguments).map(String::valueOf).toArray(String[]::new)))
                .as(tool)
                .isZero();
    }
}
