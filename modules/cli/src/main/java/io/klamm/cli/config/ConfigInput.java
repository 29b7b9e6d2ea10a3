package io.klamm.cli.config;

import io.klamm.broker.modules.FoundModules;
import io.klamm.config.BrokerConfig;
import io.klamm.config.ConfigLoader;
import io.klamm.config.LoadedConfig;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a start reads, besides the environment. */
public final class ConfigInput {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "HOCON if its name ends in .conf, else properties. Default: the shipped config/klamm.conf.")
    private @Nullable Path file;

    @Option(names = "--override", paramLabel = "key=value", description = "Overrules the file and the environment.")
    private List<String> overrides = new ArrayList<>();

    /** Picocli fills it in. */
    public ConfigInput() {}

    /** Empty unless {@code arguments} are at most a file, which takes no parser to tell. */
    public static Optional<ConfigInput> ofPlain(List<String> arguments) {
        if (arguments.size() > 1 || arguments.stream().anyMatch(argument -> argument.startsWith("-"))) {
            return Optional.empty();
        }
        try {
            ConfigInput input = new ConfigInput();
            input.file = arguments.isEmpty() ? null : Path.of(arguments.get(0));
            return Optional.of(input);
        } catch (InvalidPathException forTheParserToExplain) {
            return Optional.empty();
        }
    }

    Path file() {
        return file == null ? Path.of(System.getProperty("klamm.home", "."), "config", "klamm.conf") : file;
    }

    /**
     * The modules' keys draw no warning.
     *
     * @throws InvalidConfigException with every error
     * @throws BootException for a module that cannot be loaded
     */
    public BrokerConfig load(Consumer<String> warnings) {
        LoadedConfig loaded = ConfigLoader.load(
                file(), overrides, System.getenv(), FoundModules.find().keys());
        loaded.warnings().forEach(warnings);
        return loaded.config();
    }
}
