package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands of {@code docs/runbook.md} from an unpacked tarball, with only ports and folders replaced. */
@Tag("matrix")
class RunbookIT {
    private static final Path PAGE = Path.of("../../docs/runbook.md");
    private static final String PRINTS = "# prints: ";
    private static final Pattern PORT = Pattern.compile("\\b(2181|909[234])\\b");

    private final Map<String, String> ports = new HashMap<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"With today's flags", "With Kafka 2.3's flags"})
    void pageWorksFromTheTarballAlone(String flags) throws Exception {
        Distribution distribution = Distribution.unpackInto(folder);
        Path zooKeeperFile = distribution.home().resolve("config/zookeeper.properties");
        Files.writeString(zooKeeperFile, relocated(Files.readString(zooKeeperFile)));
        boolean leftRunning;
        try {
            for (String heading : List.of("Start", flags, "Stop")) {
                for (String block : blocksUnder(heading)) {
                    run(distribution, block);
                }
            }
        } finally {
            // Each fails if there is nothing left to stop.
            int brokers = distribution.script("kafka-server-stop.sh").run().exitCode();
            int zooKeeper =
                    distribution.script("zookeeper-server-stop.sh").run().exitCode();
            leftRunning = brokers == 0 || zooKeeper == 0;
        }
        assertThat(leftRunning).isFalse();
    }

    /** Each block stands alone, and must print what its comments say, in their order. */
    private void run(Distribution distribution, String block) throws IOException {
        String output = Command.of("bash", "-eo", "pipefail", "-c", block)
                .env("KAFKA_OPTS", Distribution.QUICK_JVM)
                .env("XDG_CACHE_HOME", Distribution.cache())
                .in(distribution.home())
                .output();
        List<String> promised = block.lines()
                .filter(line -> line.startsWith(PRINTS))
                .map(line -> line.substring(PRINTS.length()))
                .toList();
        assertThat(promised).as(block).isNotEmpty();
        assertThat(output.replace('\t', ' ')).as(block).containsSubsequence(promised);
    }

    private List<String> blocksUnder(String heading) throws IOException {
        String section = Splitter.on("\n## ")
                .splitToStream(Files.readString(PAGE))
                .filter(text -> text.startsWith(heading + "\n"))
                .findFirst()
                .orElseThrow();
        List<String> blocks = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(section)
                .results()
                .map(block -> relocated(block.group(1)))
                .toList();
        assertThat(blocks).as(heading).isNotEmpty();
        return blocks;
    }

    private String relocated(String text) {
        return PORT.matcher(text)
                .replaceAll(port -> ports.computeIfAbsent(port.group(), known -> Integer.toString(FreePort.take())))
                .replace("/tmp/", folder + "/");
    }
}
