package io.klamm.benchmarks.servers;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A tarball of Klamm or Kafka that is unpacked in {@code home}. It starts by its own scripts. */
public record Unpacked(Path home, boolean isKraft) implements Distribution {
    public static Unpacked at(Path home) throws IOException {
        if (!Files.isExecutable(home.resolve("bin").resolve(Tool.BROKER.script))) {
            throw new IllegalArgumentException(
                    "\"" + home + "\" is neither a Kafka version nor a folder with bin/" + Tool.BROKER.script);
        }
        try (DirectoryStream<Path> kafka4 = Files.newDirectoryStream(home.resolve("libs"), "kafka_2.13-4.*.jar")) {
            return new Unpacked(
                    home.toAbsolutePath().normalize(), kafka4.iterator().hasNext());
        }
    }

    @Override
    public String name() {
        return String.valueOf(home.getFileName());
    }

    @Override
    public List<String> launcher(Tool tool) {
        return List.of(home.resolve("bin").resolve(tool.script).toString());
    }
}
