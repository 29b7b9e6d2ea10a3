package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.Packages;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kafka's own {@code kafka-configs.sh}, new and old. */
@Tag("matrix")
class ConfigToolsIT {
    private static void assertLimit(BrokerProcess broker, int bytes) throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            Await.untilAsserted(() -> {
                assertThat(Requests.produce(client, "t", Requests.batchOf("v".repeat(bytes - 100)))
                                .errorCode())
                        .isZero();
                assertThat(Requests.produce(client, "t", Requests.batchOf("v".repeat(bytes)))
                                .errorCode())
                        .isEqualTo(Errors.MESSAGE_TOO_LARGE.code());
            });
        }
    }

    private static String configs(BrokerProcess broker, String arguments) throws Exception {
        return KafkaRelease.of("4.4.0")
                .tool("org.apache.kafka.tools.ConfigCommand", "--bootstrap-server", broker.bootstrapServers())
                .and(Splitter.on(' ').splitToList(arguments).toArray())
                .output();
    }

    @Test
    void eachLayerChangesWhatAProducerMaySend() throws Exception {
        try (BrokerProcess broker = BrokerProcess.start(Map.of("message.max.bytes", "1000"))) {
            broker.clients().createTopic("t", 1, Map.of());
            assertLimit(broker, 1_000);
            configs(broker, "--alter --broker-defaults --add-config message.max.bytes=2000");
            assertLimit(broker, 2_000);
            configs(broker, "--alter --broker 0 --add-config message.max.bytes=3000");
            assertLimit(broker, 3_000);
            configs(broker, "--alter --topic t --add-config max.message.bytes=4000");
            broker.stop();
            broker.startAgain();
            assertLimit(broker, 4_000);
            assertThat(configs(broker, "--describe --topic t"))
                    .contains("max.message.bytes=4000", "STATIC_BROKER_CONFIG:message.max.bytes=1000");

            configs(broker, "--alter --topic t --delete-config max.message.bytes");
            assertLimit(broker, 3_000);
            configs(broker, "--alter --broker 0 --delete-config message.max.bytes");
            assertLimit(broker, 2_000);
            configs(broker, "--alter --broker-defaults --delete-config message.max.bytes");
            assertLimit(broker, 1_000);
        }
    }

    @Test
    void aChangeThatKafka2sToolWritesToZooKeeperTakesEffect() throws Exception {
        int port = FreePort.take();
        try (BrokerProcess broker = BrokerProcess.start(Map.of("klamm.zookeeper.port", Integer.toString(port)))) {
            broker.clients().createTopic("t", 1, Map.of());

            KafkaRelease.of("2.3.1")
                    .toolOn(Packages.java8(), "kafka.admin.ConfigCommand", "--zookeeper", "127.0.0.1:" + port)
                    .and(
                            "--alter",
                            "--entity-type",
                            "topics",
                            "--entity-name",
                            "t",
                            "--add-config",
                            "max.message.bytes=5000")
                    .output();

            assertLimit(broker, 5_000);
        }
    }
}
