package io.klamm.integration.topics;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.KafkaStorageException;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailedDirTest {
    @Test
    void clientsAreToldWhichPartitionsAreOfflineAndTheyComeBackWhole(@TempDir Path root) throws Exception {
        Path failing = root.resolve("b");
        try (TestBroker broker = TestBroker.start(Map.of("log.dirs", root.resolve("a") + "," + failing))) {
            Clients clients = new Clients(broker.bootstrapServers());
            for (String topic : List.of("safe", "stricken")) {
                clients.createTopic(topic, 1, Map.of());
                assertThat(write(broker, topic).baseOffset()).isZero();
            }

            Files.move(failing, root.resolve("away"));
            Files.createFile(failing);

            Await.untilAsserted(() -> assertOnlyTheSecondDirIsOffline(broker, failing));
            broker.restart();
            assertOnlyTheSecondDirIsOffline(broker, failing);

            broker.stop();
            Files.delete(failing);
            Files.move(root.resolve("away"), failing);
            broker.restart();
            assertThat(write(broker, "stricken").baseOffset()).isEqualTo(1);
        }
    }

    private static void assertOnlyTheSecondDirIsOffline(TestBroker broker, Path failing) throws Exception {
        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            Map<String, TopicDescription> topics = admin.describeTopics(List.of("safe", "stricken"))
                    .allTopicNames()
                    .get();
            assertThat(topics.get("stricken").partitions().get(0).leader()).isNull();
            assertThat(topics.get("safe").partitions().get(0).leader()).isNotNull();
            assertThat(admin.describeLogDirs(List.of(broker.id()))
                            .allDescriptions()
                            .get()
                            .get(broker.id())
                            .get(failing.toString())
                            .error())
                    .isInstanceOf(KafkaStorageException.class);
        }
        assertThat(write(broker, "stricken").errorCode()).isEqualTo(Errors.KAFKA_STORAGE_ERROR.code());
        assertThat(write(broker, "safe").errorCode()).isZero();
    }

    private static PartitionProduceResponse write(TestBroker broker, String topic) throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            return Requests.produce(client, topic, Requests.batchOf("v"));
        }
    }
}
