package io.klamm.integration.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;

class TestBrokerTest {
    @Test
    void restartKeepsDataAndPortsAndCloseRemovesTheData() throws Exception {
        Path logDir;
        try (TestBroker broker = TestBroker.start(Map.of(
                "listeners", "PLAINTEXT://127.0.0.1:0,OTHER://127.0.0.1:0",
                "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,OTHER:PLAINTEXT"))) {
            logDir = broker.logDir();
            List<Object> before = addresses(broker);
            assertThat(produce(broker).offset()).isZero();

            broker.restart(Map.of("log.message.timestamp.type", "LogAppendTime"));

            assertThat(addresses(broker)).isEqualTo(before);
            RecordMetadata second = produce(broker);
            assertThat(second.offset()).isOne();
            assertThat(second.timestamp()).isPositive();
        }
        assertThat(logDir).doesNotExist();
    }

    @Test
    void manualClockIsTheBrokersTimeAcrossRestarts() throws Exception {
        try (TestBroker broker =
                TestBroker.startWithManualClock(Map.of("log.message.timestamp.type", "LogAppendTime"))) {
            long startMs = broker.nowMs();

            broker.advanceClock(Duration.ofSeconds(2));
            assertThat(produce(broker).timestamp()).isEqualTo(startMs + 2_000);

            broker.restart();
            broker.advanceClock(Duration.ofSeconds(3));
            assertThat(produce(broker).timestamp()).isEqualTo(startMs + 5_000);
        }
    }

    private static List<Object> addresses(TestBroker broker) {
        return List.of(broker.id(), broker.port(), broker.port("OTHER"), broker.zooKeeperConnect());
    }

    private static RecordMetadata produce(TestBroker broker) throws Exception {
        try (Producer<String, String> producer = new Clients(broker.bootstrapServers()).producer(Map.of())) {
            return producer.send(new ProducerRecord<>("events", 0, 0L, "key", "value"))
                    .get();
        }
    }
}
