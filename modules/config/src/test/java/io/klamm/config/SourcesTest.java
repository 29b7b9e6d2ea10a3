package io.klamm.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
    @TempDir
    private Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static LoadedConfig load(Path file) {
        return ConfigLoader.load(file, List.of(), Map.of());
    }

    private List<String> show(String name, String text) throws IOException {
        return ConfigManual.show(load(write(name, text)).config(), false);
    }

    @Test
    void theCommandLineBeatsTheEnvironmentWhichBeatsTheFile() throws IOException {
        Path file = write("a.properties", "num.partitions=2\nnum.io.threads=2\nlog.retention.hours=2");
        Map<String, String> environment = Map.of(
                "KAFKA_NUM_PARTITIONS", "3",
                "KAFKA_NUM_IO_THREADS", "3",
                "KAFKA_LISTENERS", "IN_SIDE://localhost:1",
                "KAFKA_LISTENER_SECURITY_PROTOCOL_MAP", "IN_SIDE:PLAINTEXT",
                "KAFKA_INTER_BROKER_LISTENER_NAME", "IN_SIDE",
                "KAFKA_LISTENER_NAME_IN__SIDE_MAX_CONNECTIONS", "5",
                "KAFKA_HEAP_OPTS", "-Xmx1g",
                "KAFKA_SERVICE_HOST", "10.0.0.1");

        LoadedConfig loaded = ConfigLoader.load(file, List.of("num.partitions=4"), environment);

        assertThat(loaded.warnings()).isEmpty();
        assertThat(loaded.config().network().maxConnections("IN_SIDE")).isEqualTo(5);
        assertThat(ConfigManual.show(loaded.config(), true))
                .contains(
                        "num.partitions=4  # --override",
                        "num.io.threads=3  # environment variable KAFKA_NUM_IO_THREADS",
                        "log.retention.ms=7200000  # " + file + ":3, from log.retention.hours",
                        "background.threads=10  # default");
    }

    @Test
    void aKeyThatStartsAnotherSurvivesIncludesAndSubstitutions() throws IOException {
        write("part.conf", "{ \"id\": 4 }");
        write("old.properties", "num.partitions=9");

        assertThat(show("a.conf", """
                broker { include "part" }
                include file("old.properties")
                "broker.id.generation.enable" = off
                log.dirs = ["/data/"${broker.id}]
                log.dirs += "/more"
                num.io.threads = ${?UNSET}
                """))
                .contains(
                        "broker.id=4",
                        "broker.id.generation.enable=false",
                        "log.dirs=/data/4,/more",
                        "num.partitions=9",
                        "num.io.threads=8");
    }

    @Test
    void topicsAreDeclaredUnderTheTopicKeysOwnNames() throws IOException {
        LoadedConfig loaded = load(write("a.conf", """
                klamm.topics {
                  orders { partitions = 6, replication-factor = 3, config { retention.ms = 7d, cleanup.policy = [compact, delete] } }
                  "audit.log" = ${klamm.topics.orders} { partitions = 2 }
                  plain { config {} }
                  "with.config" {}
                }
                """));

        Map<String, String> config = Map.of("retention.ms", "604800000", "cleanup.policy", "compact,delete");
        assertThat(loaded.warnings()).isEmpty();
        assertThat(loaded.config().declaredTopics())
                .containsExactly(
                        new DeclaredTopic("audit.log", 2, 3, config),
                        new DeclaredTopic("orders", 6, 3, config),
                        new DeclaredTopic("plain", -1, -1, Map.of()),
                        new DeclaredTopic("with.config", -1, -1, Map.of()));
    }

    @Test
    void aProviderFillsASecretThatConvertLeavesWithIt() throws IOException {
        Path secrets = write("secrets.properties", "store=hunter2");
        Path file = write("a.properties", """
                config.providers=file
                config.providers.file.class=org.apache.kafka.common.config.provider.FileConfigProvider
                ssl.key.password=${file:%s:store}
                """.formatted(secrets));

        assertThat(load(file).config().textOf("ssl.key.password", Map.of())).isEqualTo("hunter2");
        assertThat(ConfigLoader.convert(file, Map.of(), Assertions::fail))
                .contains(":store}")
                .doesNotContain("hunter2");
        Files.writeString(file, Files.readString(file).replace("ssl.key.password", "num.io.threads"));
        assertThatThrownBy(() -> load(file))
                .hasMessageContaining("num.io.threads")
                .hasMessageNotContaining("hunter2");
    }

    static Stream<Arguments> refusedFiles() {
        String bomb = IntStream.range(0, 30)
                .mapToObj(i -> "a%d = ${a%d}${a%d}\n".formatted(i + 1, i, i))
                .collect(Collectors.joining());
        return Stream.of(
                Arguments.of("a.conf", "include \"a.conf\"", "cyclic"),
                Arguments.of("a.conf", "include url(\"http://localhost/a.conf\")", "never a URL"),
                Arguments.of("a.conf", "include \"http://localhost/a.conf\"", "never a URL"),
                Arguments.of("a.conf", "include required(\"none.conf\")", "does not exist"),
                Arguments.of("a.conf", "a {".repeat(5_000), "nesting"),
                Arguments.of("a.conf", "a = " + "[".repeat(5_000), "nesting"),
                Arguments.of("a.conf", "a.".repeat(5_000) + "b = 1", "nesting"),
                Arguments.of("a.conf", "a0 = x\n" + bomb, "too large"),
                Arguments.of("a.conf", "a = ${b}\nb = ${a}", "cycle"),
                Arguments.of("a.conf", "log {\n dirs = /a", "never closed"),
                Arguments.of("a.conf", "log.dirs = /a,/b", "log.dirs has a value that needs double quotes"),
                Arguments.of("a.conf", "num.partitions = [1]", "is a list"),
                Arguments.of("a.conf", "klamm.topics.t.config.retension.ms = 1", "did you mean retention.ms"),
                Arguments.of("a.conf", "klamm.topics.\"a/b\".partitions = 1", "a topic's name"),
                Arguments.of("a.properties", "#".repeat(2 << 20), "too large"),
                Arguments.of("a.properties", "a=\0\1\2", "binary"),
                Arguments.of("a.properties", "log.dirs=/a,/a/", "one folder twice"),
                Arguments.of("a.properties", "num.partitions=1ssl.key.password=hunter2", "password=[hidden]"),
                Arguments.of("a.properties", "log.dirs=/a，/b", "full-width"),
                Arguments.of("a.properties", "listeners=PLAINTEXT://0.0.0.0:9092", "no client can dial"),
                Arguments.of(
                        "a.properties",
                        "listeners=PLAINTEXT://:1,SSL://:2\nadvertised.listeners=PLAINTEXT://h:1,SSL://h:1",
                        "h:1 twice"));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("refusedFiles")
    void aFileThatCannotBeUsedIsRefusedWithItsCause(String name, String text, String cause) throws IOException {
        Path file = write(name, text);

        assertThatThrownBy(() -> load(file))
                .isInstanceOf(InvalidConfigException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter@2", "hunter:2", "\"hunter\\2\"", "hunter,2", "\"hunter", "hunter$2", "[hunter]"})
    void noErrorRepeatsASecret(String written) throws IOException {
        Path file = write("a.conf", "ssl.key.password = " + written);

        assertThatThrownBy(() -> load(file))
                .hasMessageContaining("a.conf:1: ssl.key.password")
                .hasMessageNotContaining("hunter");
    }

    @Test
    void anUnknownKeyIsSaidToGoToThePlugInsOnlyWhereThereAreSome() throws IOException {
        assertThat(load(write("a.properties", "opa.url=x")).warnings())
                .singleElement()
                .asString()
                .endsWith("is not applied");
        assertThat(load(write("b.properties", "opa.url=x\nauthorizer.class.name=any.Class"))
                        .warnings())
                .singleElement()
                .asString()
                .endsWith("only goes to the plug-ins");
    }

    @Test
    void aJaasEntryForNoMechanismIsNamedAtTheBoot() {
        assertThat(BootCheck.run(BrokerConfig.of(Map.of("sasl.jaas.config", "a.Module required;"))))
                .singleElement()
                .asString()
                .startsWith("sasl.jaas.config has no effect");
    }

    @Test
    void aKeyThatDoesNothingIsNamedAtTheBoot() {
        assertThat(BootCheck.run(BrokerConfig.of(Map.of("zookeeper.sync.time.ms", "1", "metrics.num.samples", "9000"))))
                .satisfiesExactly(only -> assertThat(only).startsWith("zookeeper.sync.time.ms has no effect: "));
    }
}
