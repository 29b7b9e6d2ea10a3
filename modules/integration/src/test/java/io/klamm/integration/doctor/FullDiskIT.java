package io.klamm.integration.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.doctor.rules.Finding;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A broker on a small file system, in a mount namespace of its own, for which it needs util-linux and no root. */
@Tag("matrix")
class FullDiskIT {
    @Test
    void aDiskThatRecordsHaveNearlyFilledIsNamedWithItsLargestTopic(@TempDir Path disk) throws Exception {
        String address = "127.0.0.1:" + FreePort.take();
        Command start = Command.of(
                        "unshare",
                        "--map-root-user",
                        "--mount",
                        "sh",
                        "-c",
                        "mount -t tmpfs -o size=200m none \"$0\" && exec \"$@\"",
                        disk)
                .and(Distribution.shared().home().resolve("bin/klamm"), "start")
                .and("--override", "listeners=PLAINTEXT://" + address, "--override", "log.dirs=" + disk)
                .and("--override", "klamm.zookeeper.port=0", "--override", "klamm.http.listener=")
                .env("KAFKA_OPTS", Distribution.QUICK_JVM);
        try (RunningCommand broker = start.start()) {
            broker.awaitOutput(BrokerProcess.READY);
            Checkup.awaitHealthy(address);

            try (Producer<String, String> producer = new Clients(address).producer(Map.of())) {
                Await.until("a finding", () -> {
                    for (int i = 0; i < 8; i++) {
                        producer.send(new ProducerRecord<>("hoard", "x".repeat(500_000)))
                                .get();
                    }
                    return !Checkup.of(address).findings("disks").isEmpty();
                });
            }

            Finding finding =
                    Checkup.await(address, "disks", "The disk under the log dir " + disk + " of broker 0 is 9");
            assertThat(finding.why()).contains("left of 200.0 MiB", "led by hoard (");
        }
    }
}
