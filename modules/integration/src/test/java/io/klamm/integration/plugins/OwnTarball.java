package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/** A tarball that was assembled with the example's authorizer. */
record OwnTarball(Distribution distribution, Path config, int port) {
    static OwnTarball unpack(Path tarball, Path folder, String... moreSettings) throws IOException {
        Command.of("tar", "-xzf", tarball, "-C", folder).output();
        Path home =
                folder.resolve(Distribution.tarball().getFileName().toString().replace(".tar.gz", ""));
        int port = FreePort.take();
        List<String> settings = new ArrayList<>(List.of(moreSettings));
        settings.addAll(List.of(
                "listeners=PLAINTEXT://127.0.0.1:" + port,
                "log.dirs=" + folder.resolve("data"),
                "authorizer.class.name=io.klamm.examples.authorizer.OwnPrefixAuthorizer"));
        return new OwnTarball(new Distribution(home), Files.write(folder.resolve("server.properties"), settings), port);
    }

    RunningCommand start() throws IOException {
        return distribution.script("kafka-server-start.sh", config).start();
    }

    void assertItsAuthorizerDecides(RunningCommand broker) throws Exception {
        broker.awaitOutput(BrokerProcess.READY);
        try (Producer<String, String> producer = new Clients("127.0.0.1:" + port).producer(Map.of())) {
            assertThat(producer.send(new ProducerRecord<>("ANONYMOUS.own", "x"))
                            .get()
                            .offset())
                    .isZero();
            assertThatThrownBy(() ->
                            producer.send(new ProducerRecord<>("foreign", "x")).get())
                    .hasCauseInstanceOf(TopicAuthorizationException.class);
        }
    }
}
