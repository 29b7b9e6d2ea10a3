package io.klamm.integration.embedding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.TestProgram;
import io.klamm.integration.fixture.VoterPorts;
import io.klamm.integration.security.Authority;
import io.klamm.integration.security.Issuer;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Brokers come and go in another program, and leave its JVM as they found it. */
@Tag("matrix")
class HostIT {
    @TempDir
    Path folder;

    @Test
    void onTheClassPath() throws Exception {
        assertNothingIsLeft("-cp", classes() + File.pathSeparator + libs().resolve("*"));
    }

    @Test
    void onTheModulePathWithAnEnsembleToo() throws Exception {
        String voters = IntStream.rangeClosed(1, 2)
                .mapToObj(id -> id + "@127.0.0.1:" + VoterPorts.take())
                .collect(joining(","));
        write("open", "voter1", Map.of("broker.id", "1", "controller.quorum.voters", voters));
        write("open", "voter2", Map.of("broker.id", "2", "controller.quorum.voters", voters));
        assertNothingIsLeft("-cp", classes(), "-p", libs(), "--add-modules", "ALL-MODULE-PATH,ALL-DEFAULT");
    }

    private void assertNothingIsLeft(Object... paths) throws Exception {
        Map<String, String> tls =
                new HashMap<>(new Authority().issue("CN=broker").inline());
        tls.put("listeners", "PLAINTEXT://127.0.0.1:0,SSL://127.0.0.1:0");
        write("open", "plain", Map.of("klamm.http.listener", "127.0.0.1:" + FreePort.take()));
        write("open", "tls", tls);
        try (Issuer issuer = new Issuer()) {
            write(
                    "sasl",
                    "oauth",
                    Map.of(
                            "listeners",
                            "PLAINTEXT://127.0.0.1:0,SASL_PLAINTEXT://127.0.0.1:0",
                            "sasl.enabled.mechanisms",
                            "OAUTHBEARER",
                            "sasl.oauthbearer.jwks.endpoint.url",
                            issuer.url("/keys"),
                            "listener.name.sasl_plaintext.oauthbearer.sasl.jaas.config",
                            OAuthBearerLoginModule.class.getName()
                                    + " required unsecuredLoginStringClaim_sub=broker;"));

            String output = Command.of(
                            Path.of(System.getProperty("java.home"), "bin", "java"),
                            Distribution.QUICK_JVM,
                            "-XX:+UseSerialGC")
                    .and("--add-opens", "java.base/java.lang=ALL-UNNAMED")
                    // The JDK would keep the socket to the issuer for some seconds, and it would count as an open file.
                    .and("-Dhttp.keepAlive=false")
                    .and(paths)
                    .and(Host.class.getName(), folder.resolve("open"), folder.resolve("sasl"))
                    .output();

            // The login module of kafka-clients registers these when it is loaded, and the host's own clients need
            // them.
            assertThat(output.lines().filter(line -> line.startsWith("HOST: ")).distinct())
                    .containsExactly(
                            "HOST: done with open",
                            "HOST: new provider SASL/OAUTHBEARER Client Provider",
                            "HOST: new provider SASL/OAUTHBEARER Server Provider",
                            "HOST: done with sasl");
        }
    }

    /** The ports are fixed, so the second run shows that the first has freed them. */
    private void write(String group, String name, Map<String, String> more) throws IOException {
        Properties settings = new Properties();
        settings.putAll(Map.of("log.dirs", folder.resolve(name).toString(), "listeners", "PLAINTEXT://127.0.0.1:0"));
        settings.putAll(more);
        settings.setProperty(
                "listeners",
                Pattern.compile(":0\\b")
                        .matcher(settings.getProperty("listeners"))
                        .replaceAll(free -> ":" + FreePort.take()));
        try (OutputStream out = Files.newOutputStream(
                Files.createDirectories(folder.resolve(group)).resolve(name + ".properties"))) {
            settings.store(out, null);
        }
    }

    private static Path libs() throws IOException {
        return Distribution.shared().home().resolve("libs");
    }

    private static Path classes() throws URISyntaxException {
        return TestProgram.locationOf(Host.class);
    }
}
