package io.klamm.integration.tools;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A base for the tests of a command, on brokers with an authorizer that lets anyone do anything. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedCluster {
    TestCluster cluster;

    @TempDir
    Path folder;

    int brokers() {
        return 3;
    }

    @BeforeAll
    void startCluster() throws Exception {
        cluster = TestCluster.start(
                brokers(),
                Map.of(
                        "authorizer.class.name", "kafka.security.authorizer.AclAuthorizer",
                        "super.users", "User:ANONYMOUS"));
    }

    @AfterEach
    void heal() {
        cluster.heal();
    }

    @AfterAll
    void stopCluster() throws IOException {
        cluster.close();
    }

    String output(Way way, String line) {
        return way.run(cluster, line).output();
    }

    /** Other brokers than the one that made a change show it a moment later. */
    void awaitOutput(Way way, String line, Consumer<String> assertions) {
        Await.untilAsserted(() -> assertions.accept(output(way, line)));
    }

    /** A file with that text, in which {@code '} stands for {@code "}, and {@code %} for the way's name. */
    Path json(Way way, String text) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "", ".json"),
                text.replace('\'', '"').replace("%", way.toString()));
    }
}
