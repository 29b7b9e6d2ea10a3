package io.klamm.integration.launch;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./klamm}, in a small checkout whose {@code mvn} only counts its runs and delivers the built tarball. */
class CheckoutScriptIT {
    private static final Path PROJECT = Path.of("../..");

    @TempDir
    private Path folder;

    private Path checkout;

    @BeforeEach
    void checkOut() throws IOException {
        checkout = Files.createDirectory(folder.resolve("my checkout"));
        Files.copy(PROJECT.resolve("klamm"), checkout.resolve("klamm"), COPY_ATTRIBUTES);
        Files.copy(PROJECT.resolve("pom.xml"), checkout.resolve("pom.xml"));
        write("module/src/main/Kept.java");
        write("module/src/main/Deleted.java");
        Files.createFile(folder.resolve("builds"));
    }

    @Test
    void itBuildsOnlyWhenTheTarballIsMissingOrStale() throws Exception {
        maven("mkdir -p distribution/target && cp \"$TARBALL\" distribution/target");
        assertThat(buildsAfterARun()).isEqualTo(1);

        write("module/src/test/NewTest.java");
        write("README.md");
        assertThat(buildsAfterARun()).isEqualTo(1);

        write("module/src/main/Kept.java");
        assertThat(buildsAfterARun()).isEqualTo(2);

        Files.delete(checkout.resolve("module/src/main/Deleted.java"));
        assertThat(buildsAfterARun()).isEqualTo(3);
    }

    @Test
    void failedBuildRunsNothing() throws Exception {
        maven("echo 'does not compile'; exit 3");

        Command.Result result = klamm().run();

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.err()).contains("does not compile");
        assertThat(result.out()).isEmpty();
    }

    private int buildsAfterARun() throws IOException {
        assertThat(klamm().output()).matches("Klamm \\d+\\.\\d+\\.\\d+\\S*\n");
        // All that exists moves into the past, so that no verdict hangs on how fine the file system's times are.
        try (Stream<Path> paths = Files.walk(checkout)) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
            }
        }
        return Files.readAllLines(folder.resolve("builds")).size();
    }

    private Command klamm() {
        return Command.of(checkout.resolve("klamm"), "--version")
                .env("PATH", folder + ":" + System.getenv("PATH"))
                .env("TARBALL", Distribution.tarball());
    }

    private void maven(String script) throws IOException {
        Path mvn = Files.writeString(folder.resolve("mvn"), "#!/bin/sh\necho >>../builds\n" + script + "\n");
        Files.setPosixFilePermissions(mvn, PosixFilePermissions.fromString("rwx------"));
    }

    private void write(String name) throws IOException {
        Path file = checkout.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "text");
    }
}
