package io.klamm.tools.frame;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine;

/** Runs a command of the table: parses its flags, and turns any failure into one sentence and exit code 1. */
public final class Tools {
    private static final int FAILED = 1;
    private static final int HELP_COLUMNS = 110;
    private static final int HELP_FLAG_COLUMNS = 36;

    private final Terminal terminal;
    private final Supplier<String> version;
    private boolean awaitsThreads;

    public Tools(Terminal terminal, Supplier<String> version) {
        this.terminal = terminal;
        this.version = version;
    }

    /**
     * Runs one to its end.
     *
     * @param name {@code topics} for {@code klamm topics}, or {@code kafka-topics} for that script
     * @return the exit code
     */
    public int run(String name, List<String> arguments) {
        Commands.Entry entry =
                Commands.named(name).orElseThrow(() -> new IllegalArgumentException("No command is named " + name));
        boolean underKlamm = name.equals(entry.name());
        CommandLine line = parserOf(entry).setCommandName(underKlamm ? "klamm " + name : name);
        Tool tool = line.getCommand();
        try {
            line.parseArgs(arguments.toArray(String[]::new));
            if (line.isUsageHelpRequested()) {
                line.usage(terminal.out());
                return 0;
            }
            if (line.isVersionHelpRequested()) {
                terminal.out().println(version.get());
                return 0;
            }
            return tool.runOn(this, underKlamm);
        } catch (CommandLine.ParameterException refused) {
            String reason =
                    Failures.reason(refused).replaceFirst("^Error: ", "").replaceFirst("\\.$", "");
            return fail(reason + "; see " + line.getCommandName() + " --help.");
        } catch (Exception failure) {
            return fail(tool.explain(Failures.unwrap(failure)));
        } finally {
            terminal.out().flush();
        }
    }

    /**
     * For a user's program, which lives as long as its threads do. Only the JVM can tell when the last has ended: a look
     * at the threads can miss both one that ends and the one that it has just started.
     */
    public void awaitThreadsAtExit() {
        awaitsThreads = true;
    }

    /** Whether the process is to be left to end by itself, if the command has succeeded. */
    public boolean awaitsThreads() {
        return awaitsThreads;
    }

    Terminal terminal() {
        return terminal;
    }

    /** Adds every command to {@code klamm}'s own, for its help and its completion. */
    public static void listIn(CommandLine klamm) {
        Commands.ALL.stream()
                .sorted(comparing(Commands.Entry::name))
                .forEach(entry -> klamm.addSubcommand(entry.name(), parserOf(entry)));
    }

    private static CommandLine parserOf(Commands.Entry entry) {
        // An argument that starts with @ is a user's text. Kafka's tools take any unambiguous start of a flag.
        CommandLine line = new CommandLine(entry.load())
                .setExpandAtFiles(false)
                .setAbbreviatedOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true);
        line.getCommandSpec()
                .usageMessage()
                .width(HELP_COLUMNS)
                .longOptionsMaxWidth(HELP_FLAG_COLUMNS)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .optionListHeading("%nOptions:%n")
                .footerHeading("%nExamples:%n");
        return line;
    }

    private int fail(String sentence) {
        terminal.out().flush();
        terminal.err().println("Error: " + sentence);
        return FAILED;
    }
}
