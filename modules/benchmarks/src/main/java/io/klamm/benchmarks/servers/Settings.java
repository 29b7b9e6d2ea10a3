package io.klamm.benchmarks.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes a server's properties file. */
final class Settings {
    private Settings() {}

    static Path write(Path file, Map<String, ?> settings) throws IOException {
        return Files.write(
                file,
                settings.entrySet().stream()
                        .map(each -> each.getKey() + "=" + each.getValue())
                        .sorted()
                        .toList());
    }
}
