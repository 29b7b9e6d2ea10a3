package io.klamm.cli.config;

import io.klamm.broker.wiring.WiredBroker;
import io.klamm.cli.Version;
import io.klamm.cli.logging.BrokerLogging;
import io.klamm.config.ConfigLoader;
import io.klamm.config.ConfigManual;
import io.klamm.core.text.UserText;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code klamm config}: judges and explains settings from their text alone. */
@Command(
        name = "config",
        description = "Checks, shows, converts and explains settings.",
        // Picocli passes a method the wrong arguments if its help is added later.
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT,
        synopsisSubcommandLabel = "COMMAND")
public final class ConfigCommand {

    private static final String FILE = "HOCON if its name ends in .conf, else properties.";

    private final Verdict verdict = new Verdict();
    private final PrintStream out = verdict.out;

    ConfigCommand() {}

    @Command(description = "Reports every error and warning in a file.")
    int check(@Mixin ConfigInput input) {
        return verdict.of(() -> {
            WiredBroker.extensionsOf(input.load(verdict::warn));
            out.println(input.file() + " is valid.");
        });
    }

    @Command(description = "Prints the value in force for every broker key.")
    int show(
            @Mixin ConfigInput input,
            @Option(names = "--sources", description = "Says where each value comes from.") boolean sources) {
        return verdict.of(
                () -> ConfigManual.show(input.load(verdict::warn), sources).forEach(out::println));
    }

    @Command(description = "Prints the file as HOCON that stands alone. Secrets are included.")
    int convert(@Parameters(paramLabel = "FILE", description = FILE) Path file) {
        return verdict.of(() -> out.print(ConfigLoader.convert(file, System.getenv(), verdict::warn)));
    }

    @Command(description = "Describes a key of a broker, topic, producer or consumer.")
    int explain(@Parameters(paramLabel = "KEY") String key) {
        BrokerLogging.silence();
        Optional<String> explanation = ConfigManual.explain(key);
        explanation.ifPresentOrElse(
                out::print,
                () -> verdict.error(UserText.quote(key) + " is an unknown key"
                        + ConfigManual.keyMeantBy(key)
                                .map(meant -> "; did you mean " + meant + "?")
                                .orElse("")));
        return explanation.isPresent() ? Verdict.DONE : Verdict.REFUSED;
    }

    @Command(description = "Prints the reference of all keys, in Markdown.")
    void reference() {
        out.print(ConfigManual.referencePage());
    }
}
