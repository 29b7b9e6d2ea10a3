package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import java.nio.file.Files;
import java.nio.file.Path;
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
    /** Debian installs the clients for its own Python, which need not be the first on the PATH. */
    private static final String PYTHON = System.getenv().getOrDefault("PYTHON", "/usr/bin/python3");

    private static final String KAFKAJS = "kafkajs@2.2.4";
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
        assertThat(script(PYTHON, "with_kafka_python.py").output()).isEqualTo(TRANSCRIPT);
    }

    @Test
    void confluentKafka() throws Exception {
        assertThat(script(PYTHON, "with_confluent_kafka.py").output()).isEqualTo(TRANSCRIPT);
    }

    @Test
    void kafkaJs() throws Exception {
        Path folder = Files.createDirectories(Distribution.cache().resolve(KAFKAJS));
        if (!Files.exists(folder.resolve("node_modules/kafkajs"))) {
            Command.of("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--ignore-scripts", KAFKAJS)
                    .output();
        }

        assertThat(script("node", "with_kafkajs.js")
                        .env("NODE_PATH", folder.resolve("node_modules"))
                        .output())
                .isEqualTo(TRANSCRIPT);
    }

    private static Command script(String interpreter, String name) throws Exception {
        Path script = Path.of(ScriptedClientsIT.class.getResource(name).toURI());
        return Command.of(interpreter, script, broker.bootstrapServers());
    }
}
