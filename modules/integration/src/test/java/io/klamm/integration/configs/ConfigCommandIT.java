package io.klamm.integration.configs;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigCommandIT {
    @TempDir
    private Path folder;

    private static Command config(Object... arguments) throws IOException {
        return Distribution.shared().script("klamm", "config").and(arguments).env("LC_ALL", "C");
    }

    @Test
    void theShippedFilesAreOk() throws IOException {
        for (String name : List.of("klamm.conf", "server.properties")) {
            Command.Result result = config(
                            "check",
                            Distribution.shared().home().resolve("config").resolve(name))
                    .run();
            assertThat(result).returns(0, Command.Result::exitCode).returns("", Command.Result::err);
        }
    }

    @Test
    void errorsAndWarningsGoToStandardErrorWithTheirLines() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.properties"), "num.partitons=2\nnum.io.threads=0\nlog.retention.ms=1GiB");

        Command.Result result = config("check", file).run();

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith("warning: " + file + ":1: ")
                                .endsWith("did you mean num.partitions?"),
                        line -> assertThat(line).startsWith("error: " + file + ":2: num.io.threads"),
                        line -> assertThat(line).startsWith("error: " + file + ":3: log.retention.ms"));
    }

    @Test
    void showAndConvertWriteUtf8InAnyLocale() throws IOException {
        Path file = Files.writeString(folder.resolve("a.properties"), "broker.rack=机架\nssl.key.password=hunter2");
        Path converted = Files.writeString(
                folder.resolve("a.conf"), config("convert", file).output());

        assertThat(config("show", converted).output())
                .isEqualTo(config("show", file).output())
                .contains("broker.rack=机架\n", "ssl.key.password=[hidden]\n");
        assertThat(config("show", "--sources", file).output()).contains("broker.rack=机架  # " + file + ":1\n");
    }

    @Test
    void explainKnowsAKeyInEveryScope() throws IOException {
        assertThat(config("explain", "compression.type").output())
                .contains("(broker key)", "(topic key)", "(producer key");
        assertThat(config("explain", "compresion.type").run().exitCode()).isEqualTo(1);
    }
}
