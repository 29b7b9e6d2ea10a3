package io.klamm.integration.plugins.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** Where the sample plug-ins write what happens to them, be it in the test's JVM or in another. */
public record Journal(Path file) {
    public static final String KEY = "sample.journal";

    static Journal of(Map<String, ?> settings) {
        return new Journal(Path.of((String) settings.get(KEY)));
    }

    void write(String line) {
        try {
            Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> lines() throws IOException {
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }
}
