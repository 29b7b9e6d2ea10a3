package io.klamm.testkit.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The broker's third-party jars, which the build copies into the testkit's own. A build tool keeps one release of each
 * library, and prefers the application's.
 */
record BundledLibraries(List<String> fileNames) {
    private static final String FOLDER = "/META-INF/klamm/libs/";

    /** There are none among classes that an IDE has compiled. */
    static BundledLibraries read() throws IOException {
        try (InputStream index = BundledLibraries.class.getResourceAsStream(FOLDER + "index")) {
            String text = index == null ? "" : new String(index.readAllBytes(), UTF_8);
            return new BundledLibraries(Pattern.compile("[^/,\\s]+\\.jar")
                    .matcher(text)
                    .results()
                    .map(MatchResult::group)
                    .toList());
        }
    }

    /** Judges by the files' names, which hold their versions. */
    boolean areAllAmong(ClassLoader application) throws IOException {
        String manifests = Collections.list(application.getResources(JarFile.MANIFEST_NAME))
                .toString();
        return fileNames.stream().allMatch(name -> manifests.contains("/" + name + "!"));
    }

    /** Klamm's own copy of ZooKeeper, if the application has another. */
    static Optional<URL> contestedZooKeeper(ClassLoader application) throws IOException {
        List<URL> copies = Collections.list(application.getResources("org/apache/zookeeper/ZooKeeper.class"));
        for (URL copy : copies) {
            if (copies.size() > 1
                    && copy.openConnection() instanceof JarURLConnection jar
                    && jar.getJarFileURL().getPath().matches(".*/klamm-zookeeper[^/]*")) {
                return Optional.of(jar.getJarFileURL());
            }
        }
        return Optional.empty();
    }

    /** Into a temporary folder that goes when the JVM ends. */
    List<URL> unpack() throws IOException {
        Path folder = Files.createTempDirectory("klamm-libs-");
        folder.toFile().deleteOnExit();
        List<URL> jars = new ArrayList<>();
        for (String name : fileNames) {
            Path jar = folder.resolve(name);
            jar.toFile().deleteOnExit();
            try (InputStream in = BundledLibraries.class.getResourceAsStream(FOLDER + name)) {
                Files.copy(requireNonNull(in, name), jar);
            }
            jars.add(jar.toUri().toURL());
        }
        return jars;
    }
}
