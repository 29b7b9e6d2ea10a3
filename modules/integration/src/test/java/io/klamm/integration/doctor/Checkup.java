package io.klamm.integration.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import io.klamm.doctor.rules.Finding;
import io.klamm.doctor.rules.Report;
import io.klamm.integration.fixture.Await;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** One run of {@code klamm doctor} in the test's JVM. */
record Checkup(int exitCode, String out, String err) {
    /** Asks for JSON. */
    static Checkup of(String bootstrapServers, String... flags) {
        return inWords(bootstrapServers, ObjectArrays.concat(flags, "--json"));
    }

    static Checkup inWords(String bootstrapServers, String... flags) {
        return run("doctor", Lists.asList("--bootstrap-server", bootstrapServers, flags));
    }

    private static Checkup run(String command, List<String> arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        int exitCode = new Tools(terminal, () -> "test").run(command, arguments);
        return new Checkup(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs the commands that a finding advises. */
    static void follow(Finding finding) {
        assertThat(finding.commands()).isNotEmpty();
        for (String command : finding.commands()) {
            List<String> words = Splitter.on(' ').splitToList(command);
            Checkup ran = run(words.get(0).replace(".sh", ""), words.subList(1, words.size()));
            assertThat(ran.exitCode).as("%s: %s", command, ran.err).isZero();
        }
    }

    Report report() throws IOException {
        assertThat(err).isEmpty();
        return new ObjectMapper().readValue(out, Report.class);
    }

    List<Finding> findings(String check) throws IOException {
        return report().findings().stream()
                .filter(finding -> finding.check().equals(check))
                .toList();
    }

    /** Waits until the check has exactly one finding, which says {@code what}. */
    static Finding await(String bootstrapServers, String check, String what) {
        List<Finding> found = new ArrayList<>();
        Await.untilAsserted(() -> {
            Checkup checkup = of(bootstrapServers);
            assertThat(checkup.findings(check))
                    .singleElement()
                    .extracting(Finding::what)
                    .asString()
                    .contains(what);
            assertThat(checkup.exitCode).isEqualTo(2);
            found.add(checkup.findings(check).get(0));
        });
        return found.get(0);
    }

    static void awaitHealthy(String bootstrapServers) {
        Await.untilAsserted(() -> {
            Checkup checkup = inWords(bootstrapServers);
            assertThat(checkup.out).endsWith("Nothing is wrong.\n");
            assertThat(checkup.exitCode).isZero();
        });
    }
}
