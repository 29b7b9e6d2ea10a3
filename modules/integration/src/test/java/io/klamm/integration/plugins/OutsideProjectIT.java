package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's Maven project, which sees nothing of the checkout but its installed artifacts. */
@Tag("matrix")
class OutsideProjectIT {
    private static final Pattern ARTIFACT = Pattern.compile("(?m)^  <artifactId>(klamm.*)</artifactId>");

    @Test
    void itPassesATestAndBuildsATarballWithItsOwnAuthorizer(@TempDir Path folder) throws Exception {
        Path checkout = Distribution.checkout();
        Path project = folder.resolve("project");
        Command.of("cp", "-r", checkout.resolve("modules/integration/src/test/resources/outside-project"), project)
                .output();
        Command.of(
                        "cp",
                        "-r",
                        checkout.resolve("examples/authorizer/src"),
                        checkout.resolve("examples/tarball/tarball.xml"),
                        project)
                .output();
        Files.delete(project.resolve("src/main/java/io/klamm/examples/authorizer/package-info.java"));

        String build = Command.of(Path.of(System.getProperty("maven.home"), "bin", "mvn"), "-B", "-ntp", "package")
                .and("-Dmaven.repo.local=" + install(checkout, folder.resolve("repository")))
                .env("MAVEN_OPTS", Distribution.QUICK_JVM)
                .in(project)
                .output();

        assertThat(build).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
        OwnTarball own = OwnTarball.unpack(project.resolve("target/own-broker-1-tarball.tar.gz"), folder);
        try (RunningCommand broker = own.start()) {
            own.assertItsAuthorizerDecides(broker);
        }
    }

    /** Lays the artifacts out as {@code mvn install} does, in a repository that links to the user's for all else. */
    private static Path install(Path checkout, Path repository) throws IOException {
        Path users = Path.of(System.getProperty("maven.repo.local"));
        link(users, repository, "io");
        link(users.resolve("io"), repository.resolve("io"), "klamm");
        String version = Distribution.tarball().getFileName().toString().replaceAll("klamm-|\\.tar\\.gz", "");
        try (Stream<Path> poms = Files.find(checkout, 3, (file, attributes) -> file.endsWith("pom.xml"))) {
            for (Path pom : poms.toList()) {
                Matcher artifact = ARTIFACT.matcher(Files.readString(pom));
                if (artifact.find()) {
                    String name = artifact.group(1) + "-" + version;
                    Path into = Files.createDirectories(repository
                            .resolve("io/klamm")
                            .resolve(artifact.group(1))
                            .resolve(version));
                    Files.copy(pom, into.resolve(name + ".pom"));
                    Path jar = pom.resolveSibling("target").resolve(name + ".jar");
                    if (Files.exists(jar)) {
                        Files.copy(jar, into.resolve(name + ".jar"));
                    } else if (artifact.group(1).equals("klamm-distribution")) {
                        Files.copy(Distribution.tarball(), into.resolve(name + ".tar.gz"));
                    }
                }
            }
        }
        return repository;
    }

    private static void link(Path from, Path into, String except) throws IOException {
        Files.createDirectories(into);
        try (Stream<Path> entries = Files.list(from)) {
            for (Path entry : entries.filter(each -> !each.endsWith(except)).toList()) {
                Files.createSymbolicLink(into.resolve(entry.getFileName()), entry);
            }
        }
    }
}
