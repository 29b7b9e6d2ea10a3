package io.klamm.cli;

import io.klamm.cli.completion.CompletionCommand;
import io.klamm.cli.config.AdoptCommand;
import io.klamm.cli.config.ConfigCommand;
import io.klamm.cli.config.ConfigInput;
import io.klamm.cli.config.ModulesCommand;
import io.klamm.cli.logging.ToolLogging;
import io.klamm.cli.speed.HeadStart;
import io.klamm.cli.start.StartCommand;
import io.klamm.cli.users.AddUserCommand;
import io.klamm.cli.zookeeper.ZooKeeperStartCommand;
import io.klamm.cli.zookeeper.ZooKeeperStopHelp;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.plugin.PluginFolders;
import io.klamm.tools.frame.Commands;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code bin/klamm}, and of the links to it, which put their name before the arguments. */
@Command(
        name = "klamm",
        description = "A message broker that speaks Apache Kafka's protocol.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        subcommands = StartCommand.class)
public final class Klamm {
    private Klamm() {}

    public static void main(String[] arguments) {
        List<String> words = List.of(arguments);
        String name = words.isEmpty() ? "" : words.get(0);
        if (Commands.named(name).isPresent()) {
            runTool(name, words.subList(1, words.size()));
        } else {
            System.exit(run(name, words));
        }
    }

    private static void runTool(String name, List<String> arguments) {
        HeadStart.forTool();
        ToolLogging.turnOff();
        Tools tools = new Tools(Terminal.ofProcess(), Version::text);
        int exitCode = tools.run(name, arguments);
        if (exitCode != 0 || !tools.awaitsThreads()) {
            System.exit(exitCode);
        }
    }

    private static int run(String name, List<String> arguments) {
        if (!findPluginsInFolders()) {
            return 1;
        }
        if (name.equals("start")) {
            HeadStart.forRecords();
            Optional<ConfigInput> plain = ConfigInput.ofPlain(arguments.subList(1, arguments.size()));
            if (plain.isPresent()) {
                // Picocli would take a tenth of the boot.
                return new StartCommand(plain.get()).call();
            }
        }
        // An argument that starts with @ is a user's text, not a file of further arguments.
        CommandLine klamm = withSubcommands(name).setExpandAtFiles(false);
        klamm.getSubcommands().values().forEach(Klamm::addHelp);
        if (!klamm.getSubcommands().containsKey(name)) {
            Tools.listIn(klamm);
        }
        return klamm.execute(arguments.toArray(String[]::new));
    }

    /** Picocli takes its time over each, so a broker that starts gets no others. */
    private static CommandLine withSubcommands(String name) {
        CommandLine klamm = new CommandLine(new Klamm());
        if (!name.equals("start")) {
            Stream.of(
                            ConfigCommand.class,
                            ModulesCommand.class,
                            AdoptCommand.class,
                            AddUserCommand.class,
                            ZooKeeperStartCommand.class,
                            ZooKeeperStopHelp.class,
                            CompletionCommand.class)
                    .forEach(klamm::addSubcommand);
        }
        return klamm;
    }

    /** Threads inherit the context class loader, so all of a broker's have this one. */
    private static boolean findPluginsInFolders() {
        Path plugins = Path.of(System.getProperty("klamm.home", "."), "plugins");
        try {
            Thread.currentThread()
                    .setContextClassLoader(new PluginFolders(plugins, ClassLoader.getSystemClassLoader()));
            return true;
        } catch (BootException unreadable) {
            System.err.println(unreadable.getMessage());
            return false;
        }
    }

    private static void addHelp(CommandLine command) {
        if (!command.getCommandSpec().mixinStandardHelpOptions()) {
            command.getCommandSpec().mixinStandardHelpOptions(true).versionProvider(new Version());
        }
    }
}
