package io.klamm.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.key.Keys;
import io.klamm.seeds.Seeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertPropertyTest {
    private static final List<String> VALUES = List.of(
            "1",
            "7",
            "600",
            "5m",
            "2 GiB",
            "1e3",
            "0.5",
            "-1",
            "TRUE",
            "false",
            "",
            "a,b",
            " a , b ",
            "compact",
            "gzip",
            "x#y // z",
            "\"quoted\"",
            "D:\\\\data",
            "C:\\temp",
            "机架",
            "null",
            "007",
            "a\\tb",
            "pa$$ \\\"word\\\" ${",
            "User:a;User:b",
            "h:1",
            "yes");

    @TempDir
    private Path folder;

    @Test
    void convertThenShowEqualsShow() {
        List<String> names = new ArrayList<>(Keys.BROKER.keySet());
        names.addAll(List.of(
                "acme",
                "acme.key",
                "include",
                "listener.name.plaintext.plain.sasl.jaas.config",
                "klamm.topics.a.b.partitions"));
        Seeds.forEach(150, random -> {
            Path file = folder.resolve("a.properties");
            String text = "";
            // Lines are kept for as long as the file stays valid.
            for (int i = 0; i < 25; i++) {
                String longer = text + Seeds.pick(random, names) + Seeds.pick(random, List.of("=", " = ", ":", " "))
                        + Seeds.pick(random, VALUES) + "\n";
                text = show(Files.writeString(file, longer)).isPresent() ? longer : text;
            }
            Files.writeString(file, text);

            String hocon = ConfigLoader.convert(file, Map.of(), warning -> {});

            assertThat(show(Files.writeString(folder.resolve("a.conf"), hocon)))
                    .as(hocon)
                    .isPresent()
                    .isEqualTo(show(file));
        });
    }

    @Test
    void aMutatedFileIsReadOrRefusedAndNothingElse() throws IOException {
        List<Map<String, String>> samples = Table.read("samples/expected.tsv");
        Seeds.forEach(2_000, random -> {
            String name = Seeds.pick(random, samples).get("file");
            byte[] bytes = Files.readAllBytes(Table.RESOURCES.resolve("samples").resolve(name));
            for (int i = random.nextInt(4); i > 0; i--) {
                bytes[random.nextInt(bytes.length)] = (byte) "{}[]\"\\$#=:,.\n +/".charAt(random.nextInt(16));
            }
            Path file = Files.write(folder.resolve(name), random.nextBoolean() ? bytes : Seeds.mutate(random, bytes));

            show(file).ifPresent(lines -> assertThat(lines).hasSizeGreaterThanOrEqualTo(Keys.BROKER.size()));
        });
    }

    private static Optional<List<String>> show(Path file) {
        try {
            return Optional.of(ConfigManual.show(
                    ConfigLoader.load(file, List.of(), Map.of()).config(), false));
        } catch (InvalidConfigException refused) {
            assertThat(refused.errors()).isNotEmpty();
            return Optional.empty();
        }
    }
}
