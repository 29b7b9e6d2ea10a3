package io.klamm.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/** A process of real Kafka with the {@link Server#settings}. The test's thread owns it. */
final class KafkaServer implements AutoCloseable {
    private final KafkaRelease release;
    private final Server server;
    private final RunningCommand running;

    private KafkaServer(String version, Path folder, Map<String, String> more) throws Exception {
        release = KafkaRelease.of(version);
        server = new Server(FreePort.take(), folder.resolve("data"));
        Map<String, String> settings = Server.settings(server.port());
        settings.put("log.dirs", server.logDir().toString());
        more.forEach((key, value) -> settings.put(key, value.replace("%s", settings.getOrDefault(key, ""))));
        Path file = Files.write(
                folder.resolve("server.properties"),
                settings.entrySet().stream().map(Object::toString).toList());
        if (!settings.containsKey("zookeeper.connect")) {
            release.tool("kafka.tools.StorageTool", "format", "-t", Uuid.randomUuid(), "-c", file)
                    .output();
        }
        running = release.tool("kafka.Kafka", file).start();
    }

    static KafkaServer launchOnZooKeeper(String version, Path folder, ExternalZooKeeper zooKeeper) throws Exception {
        return new KafkaServer(version, folder, Map.of("zookeeper.connect", zooKeeper.connectString()));
    }

    static KafkaServer launchOnKraft(String version, Path folder) throws Exception {
        String controller = "127.0.0.1:" + FreePort.take();
        return new KafkaServer(
                version,
                folder,
                Map.of(
                        "process.roles", "broker,controller",
                        "controller.quorum.voters", "1@" + controller,
                        "controller.listener.names", "CONTROLLER",
                        "listeners", "%s,CONTROLLER://" + controller,
                        "listener.security.protocol.map", "SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "super.users", "%s;User:ANONYMOUS",
                        // Otherwise the heartbeat that brings an assignment depends on timing.
                        "group.consumer.assignment.interval.ms", "0",
                        "group.consumer.assignor.offload.enable", "false"));
    }

    /** Waits until it serves. */
    Server server() {
        Await.until("Kafka's port", () -> {
            assertThat(running.process().isAlive()).as(running::err).isTrue();
            try {
                server.logIn(Server.ROOT).close();
                return true;
            } catch (ConnectException notYet) {
                return false;
            }
        });
        return server;
    }

    Path clientJar() throws IOException {
        try (Stream<Path> jars = Files.list(release.libs())) {
            return jars.filter(jar -> jar.getFileName().toString().startsWith("kafka-clients-"))
                    .collect(MoreCollectors.onlyElement());
        }
    }

    @Override
    public void close() throws IOException {
        running.close();
    }
}
