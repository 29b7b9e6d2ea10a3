package io.klamm.integration.configs;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OldDefaultsIT {
    @Test
    void aFileThatSpellsOutAllOfKafka11sDefaultsBootsAndServes(@TempDir Path data) throws Exception {
        int port = FreePort.take();
        Command start = Distribution.shared()
                .script(
                        "klamm",
                        "start",
                        Path.of("src/test/resources/kafka-1.1-defaults.properties")
                                .toAbsolutePath())
                .and("--override", "host.name=127.0.0.1", "--override", "port=" + port, "--override", "log.dir=" + data)
                .and("--override", "group.initial.rebalance.delay.ms=0")
                .env("KAFKA_OPTS", Distribution.QUICK_JVM);
        Clients clients = new Clients("127.0.0.1:" + port);
        try (RunningCommand broker = start.start()) {
            broker.awaitOutput(BrokerProcess.READY);
            try (Producer<String, String> producer = clients.producer(Map.of());
                    Consumer<String, String> consumer = clients.consumer(Map.of("group.id", "readers"))) {
                producer.send(new ProducerRecord<>("events", "hello")).get();
                consumer.subscribe(List.of("events"));

                assertThat(Clients.poll(consumer, 1))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("hello");
            }
        }
    }
}
