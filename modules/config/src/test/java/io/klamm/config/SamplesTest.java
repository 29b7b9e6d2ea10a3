package io.klamm.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people write them, and what {@code samples/expected.tsv} says of each. */
class SamplesTest {
    @TempDir
    private Path folder;

    static Stream<Named<Map<String, String>>> rows() throws IOException {
        return Table.read("samples/expected.tsv").stream().map(row -> Named.of(row.get("file"), row));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void sample(Map<String, String> row) throws IOException {
        Path file = Table.RESOURCES.resolve("samples").resolve(row.get("file"));
        Map<String, String> environment =
                Splitter.on(" & ").omitEmptyStrings().withKeyValueSeparator('=').split(row.get("env"));
        List<String> said = new ArrayList<>();
        List<String> shown = List.of();
        try {
            LoadedConfig loaded = ConfigLoader.load(file, List.of(), environment);
            said.addAll(loaded.warnings());
            shown = ConfigManual.show(loaded.config(), false);
            assertThat(said.isEmpty() ? "ok" : "warn").as("%s", said).isEqualTo(row.get("outcome"));
            String hocon = ConfigLoader.convert(file, environment, warning -> {});
            Path converted = Files.writeString(folder.resolve("converted.conf"), hocon);
            assertThat(ConfigManual.show(
                            ConfigLoader.load(converted, List.of(), environment).config(), false))
                    .isEqualTo(shown);
            assertThat(items(row, "secret")).allMatch(hocon::contains);
        } catch (InvalidConfigException refused) {
            said.addAll(refused.errors());
            said.addAll(refused.warnings());
            assertThat("error").as("%s", said).isEqualTo(row.get("outcome"));
        }
        String text = String.join("\n", said).replace(file.toString(), "FILE");
        String everything = text + shown;
        assertThat(shown).containsAll(items(row, "shows"));
        items(row, "says")
                .forEach(any -> assertThat(Splitter.on('|').split(any))
                        .as(text)
                        .anyMatch(word -> Ascii.toLowerCase(text).contains(Ascii.toLowerCase(word))));
        items(row, "line").forEach(any -> assertThat(text).containsPattern("FILE:(" + any + "):"));
        assertThat(items(row, "secret")).noneMatch(everything::contains);
    }

    private static List<String> items(Map<String, String> row, String column) {
        return Splitter.on(" & ").omitEmptyStrings().splitToList(row.get(column));
    }
}
