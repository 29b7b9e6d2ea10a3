package io.klamm.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.cli.logging.BrokerLogging;
import io.klamm.config.BrokerConfig;
import io.klamm.config.ConfigLoader;
import io.klamm.config.ConfigManual;
import io.klamm.config.InvalidConfigException;
import io.klamm.config.LoadedConfig;
import io.klamm.core.text.UserText;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code klamm config}: judges and explains settings from their text alone. */
@Command(
        name = "config",
        description = "Checks, shows, converts and explains settings.",
        synopsisSubcommandLabel = "COMMAND")
public final class ConfigCommand {
    private static final int DONE = 0;
    private static final int REFUSED = 1;
    private static final String FILE = "HOCON if its name ends in .conf, else properties.";

    private final PrintStream out = new PrintStream(System.out, true, UTF_8);
    private final PrintStream err = new PrintStream(System.err, true, UTF_8);

    /** What a start would read, besides the environment. */
    static final class Input {
        @Parameters(paramLabel = "FILE", description = FILE)
        Path file = Path.of("");

        @Option(names = "--override", paramLabel = "key=value", description = "Overrules the file and the environment.")
        List<String> overrides = new ArrayList<>();
    }

    ConfigCommand() {}

    @Command(description = "Reports every error and warning in a file.")
    int check(@Mixin Input input) {
        return judge(() -> {
            load(input);
            out.println(input.file + " is valid.");
        });
    }

    @Command(description = "Prints the value in force for every broker key.")
    int show(
            @Mixin Input input,
            @Option(names = "--sources", description = "Says where each value comes from.") boolean sources) {
        return judge(() -> ConfigManual.show(load(input), sources).forEach(out::println));
    }

    @Command(description = "Prints the file as HOCON that stands alone. Secrets are included.")
    int convert(@Parameters(paramLabel = "FILE", description = FILE) Path file) {
        return judge(() -> out.print(ConfigLoader.convert(file, System.getenv(), this::warn)));
    }

    @Command(description = "Describes a key of a broker, topic, producer or consumer.")
    int explain(@Parameters(paramLabel = "KEY") String key) {
        BrokerLogging.silence();
        Optional<String> explanation = ConfigManual.explain(key);
        explanation.ifPresentOrElse(
                out::print,
                () -> err.println("error: " + UserText.quote(key) + " is an unknown key"
                        + ConfigManual.keyMeantBy(key)
                                .map(meant -> "; did you mean " + meant + "?")
                                .orElse("")));
        return explanation.isPresent() ? DONE : REFUSED;
    }

    @Command(description = "Prints the reference of all keys, in Markdown.")
    void reference() {
        out.print(ConfigManual.referencePage());
    }

    private BrokerConfig load(Input input) {
        LoadedConfig loaded = ConfigLoader.load(input.file, input.overrides, System.getenv());
        loaded.warnings().forEach(this::warn);
        return loaded.config();
    }

    private int judge(Runnable work) {
        BrokerLogging.silence();
        try {
            work.run();
            return DONE;
        } catch (InvalidConfigException refused) {
            refused.warnings().forEach(this::warn);
            refused.errors().forEach(error -> err.println("error: " + error));
            return REFUSED;
        }
    }

    private void warn(String warning) {
        err.println("warning: " + warning);
    }
}
