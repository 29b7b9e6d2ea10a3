package io.klamm.integration.matrix;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.Packages;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the scripts among this package's resources, each with its client libraries. */
final class Scripts {
    /** Debian installs the clients for its own Python, which need not be the first on the PATH. */
    private static final String PYTHON = System.getenv().getOrDefault("PYTHON", "/usr/bin/python3");

    private static final String KAFKAJS = "kafkajs@2.2.4";

    private Scripts() {}

    /** {@code module} is the client that the script imports. */
    static Command python(String name, String module) throws Exception {
        requirePython(module);
        return Command.of(PYTHON, fileOf(name));
    }

    static void requirePython(String module) throws IOException {
        if (Command.of(
                                PYTHON,
                                "-c",
                                "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))",
                                module)
                        .run()
                        .exitCode()
                != 0) {
            throw Packages.missing("The module " + module + " of " + PYTHON, "python3-" + module.replace('_', '-'));
        }
    }

    static synchronized Command node(String name) throws Exception {
        Path folder = Files.createDirectories(Distribution.cache().resolve(KAFKAJS));
        if (!Files.exists(folder.resolve("node_modules/kafkajs"))) {
            Command.of("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--ignore-scripts", KAFKAJS)
                    .output();
        }
        return Command.of("node", fileOf(name)).env("NODE_PATH", folder.resolve("node_modules"));
    }

    static Path fileOf(String name) throws URISyntaxException {
        return Path.of(Scripts.class.getResource(name).toURI());
    }
}
