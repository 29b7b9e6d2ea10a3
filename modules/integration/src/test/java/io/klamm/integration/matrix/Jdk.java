package io.klamm.integration.matrix;

import com.google.common.io.MoreFiles;
import io.klamm.integration.fixture.Packages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** The matrix's axis of what the brokers run on. */
enum Jdk {
    JDK_17(17),
    JDK_25(25);

    private static final Path INSTALLED = Path.of("/usr/lib/jvm");

    private final int version;

    Jdk(int version) {
        this.version = version;
    }

    /** Without JDK 17 the cells fail. Without a later one they are reported as not run. */
    Path home() throws IOException {
        Optional<Path> found = find();
        if (found.isEmpty() && this != JDK_17) {
            Assumptions.abort("JDK " + version + " is not in " + INSTALLED + ", and " + variable() + " is not set");
        }
        return found.orElseThrow(() -> Packages.missing("JDK " + version, "openjdk-" + version + "-jdk-headless"));
    }

    private String variable() {
        return "JAVA" + version + "_HOME";
    }

    private Optional<Path> find() throws IOException {
        if (System.getenv(variable()) != null) {
            return Optional.of(Path.of(System.getenv(variable())));
        }
        List<Path> homes = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
        if (Files.isDirectory(INSTALLED)) {
            homes.addAll(MoreFiles.listFiles(INSTALLED));
        }
        for (Path home : homes) {
            Path release = home.resolve("release");
            if (Files.exists(release) && Files.readString(release).contains("JAVA_VERSION=\"" + version)) {
                return Optional.of(home);
            }
        }
        return Optional.empty();
    }
}
