package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Command;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Clients in other languages, on their default settings; not all of them negotiate versions. Each script creates a
 * topic, lets two successive members of a group read what it writes, deletes the topic, and prints what it saw.
 */
@Tag("matrix")
class ScriptedClientsIT {
    private static final String TRANSCRIPT = """
            partitions 1
            read 0 key first
            committed 1
            read 1 key second
            committed 2
            listed false
            """;

    private static BrokerProcess broker;

    @BeforeAll
    static void start() throws Exception {
        broker = BrokerProcess.start(Map.of());
    }

    @AfterAll
    static void stop() throws Exception {
        broker.close();
    }

    @Test
    void kafkaPython() throws Exception {
        assertThat(transcriptOf(Scripts.python("with_kafka_python.py", "kafka")))
                .isEqualTo(TRANSCRIPT);
    }

    @Test
    void confluentKafka() throws Exception {
        assertThat(transcriptOf(Scripts.python("with_confluent_kafka.py", "confluent_kafka")))
                .isEqualTo(TRANSCRIPT);
    }

    @Test
    void kafkaJs() throws Exception {
        assertThat(transcriptOf(Scripts.node("with_kafkajs.js"))).isEqualTo(TRANSCRIPT);
    }

    private static String transcriptOf(Command script) throws Exception {
        return script.and(broker.bootstrapServers()).output();
    }
}
