package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tarball with a JAAS file and a user from {@code add-user}, and librdkafka as the client. */
@Tag("matrix")
class KcatLoginIT {
    @TempDir
    Path folder;

    @Test
    void kcatLogsInWithScramOverTls() throws Exception {
        Authority authority = new Authority();
        Path root = Files.writeString(folder.resolve("root.pem"), authority.rootPem());
        Path jaas = Files.writeString(
                folder.resolve("jaas.conf"),
                "KafkaServer { " + Guest.scramJaas("username=admin password=\"admin-secret\"") + " };");
        Path data = folder.resolve("data");
        Path file = Files.writeString(folder.resolve("server.properties"), "log.dirs=" + data);
        String address = "127.0.0.1:" + FreePort.take();
        Distribution.shared()
                .script("klamm", "add-user", file, "admin")
                .input("admin-secret\n")
                .output();
        Map<String, String> settings = Guest.merged(
                authority.issue("CN=broker").storedIn(folder.resolve("keys"), "PKCS12"),
                Map.of(
                        "log.dirs", data.toString(),
                        "listeners", "SASL_SSL://" + address,
                        "ssl.truststore.type", "PEM",
                        "ssl.truststore.location", root.toString(),
                        "security.inter.broker.protocol", "SASL_SSL",
                        "sasl.enabled.mechanisms", "SCRAM-SHA-256,SCRAM-SHA-512",
                        "sasl.mechanism.inter.broker.protocol", "SCRAM-SHA-512",
                        "authorizer.class.name", "kafka.security.auth.SimpleAclAuthorizer",
                        "super.users", "User:admin"));

        try (BrokerProcess broker = BrokerProcess.start(
                settings,
                Map.of("KAFKA_OPTS", Distribution.QUICK_JVM + " -Djava.security.auth.login.config=" + jaas))) {
            kcat(address, root, "SCRAM-SHA-256", "admin-secret")
                    .and("-P", "-t", "safe")
                    .input("one\ntwo\n")
                    .output();
            assertThat(kcat(address, root, "SCRAM-SHA-512", "admin-secret")
                            .and("-G", "readers", "-X", "auto.offset.reset=earliest", "-e", "-q", "safe")
                            .output())
                    .isEqualTo("one\ntwo\n");

            Command.Result refused = kcat(address, root, "SCRAM-SHA-512", "wrong-secret")
                    .and("-L", "-m", "2")
                    .run();
            assertThat(refused.exitCode()).isNotZero();
            assertThat(refused.err()).contains("SASL authentication error");
            assertThat(broker.stop().out()).doesNotContain("-secret");
        }
    }

    private static Command kcat(String address, Path root, String mechanism, String password) {
        return Command.of("kcat", "-b", address, "-X", "security.protocol=SASL_SSL", "-X", "ssl.ca.location=" + root)
                .and(
                        "-X",
                        "sasl.mechanism=" + mechanism,
                        "-X",
                        "sasl.username=admin",
                        "-X",
                        "sasl.password=" + password);
    }
}
