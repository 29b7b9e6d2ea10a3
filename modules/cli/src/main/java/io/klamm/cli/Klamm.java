package io.klamm.cli;

import io.klamm.cli.config.ConfigCommand;
import io.klamm.cli.start.StartCommand;
import io.klamm.cli.users.AddUserCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code bin/klamm}. */
@Command(
        name = "klamm",
        description = "A message broker that speaks Apache Kafka's protocol.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {StartCommand.class, ConfigCommand.class, AddUserCommand.class})
public final class Klamm {
    private Klamm() {}

    public static void main(String[] arguments) {
        // An argument that starts with @ is a user's text, not a file of further arguments.
        System.exit(new CommandLine(new Klamm()).setExpandAtFiles(false).execute(arguments));
    }
}
