package io.klamm.tools.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.google.common.primitives.Ints;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.zookeeper.cli.CliCommand;
import org.apache.zookeeper.cli.CliException;
import org.apache.zookeeper.cli.CliParseException;
import org.apache.zookeeper.cli.CommandFactory;

/** Runs the commands of ZooKeeper's own library, the two that it has dropped since 3.4, and those of a session. */
final class Shell {
    private static final int REMEMBERED_LINES = 100;
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");
    private static final Map<String, List<String>> OLD_NAMES =
            Map.of("rmr", List.of("deleteall"), "ls2", List.of("ls", "-s"));
    private static final List<String> OWN_USAGES =
            List.of("connect [host:port]", "help", "history", "printwatches [on|off]", "quit", "redo number");
    private static final Map<String, CommandFactory.Command> LIBRARY = Stream.of(CommandFactory.Command.values())
            .collect(toMap(command -> CommandFactory.getInstance(command).getCmdStr(), command -> command));

    private final Connection connection;
    private final Terminal terminal;
    private final boolean json;
    private final NavigableMap<Integer, List<String>> history = new TreeMap<>();
    private boolean hasQuit;

    Shell(Connection connection, Terminal terminal, boolean json) {
        this.json = json;
        this.connection = connection;
        this.terminal = terminal;
    }

    static boolean knows(String name) {
        return LIBRARY.containsKey(name)
                || OLD_NAMES.containsKey(name)
                || OWN_USAGES.stream().anyMatch(usage -> (usage + " ").startsWith(name + " "));
    }

    /** Goes on after a command that fails, and says whether none did. */
    boolean runInput() throws IOException, InterruptedException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
        boolean flawless = true;
        for (String line = lines.readLine(); line != null; line = hasQuit ? null : lines.readLine()) {
            List<String> words = WORD.matcher(line)
                    .results()
                    .map(word -> requireNonNullElse(word.group(1), requireNonNullElse(word.group(2), word.group())))
                    .toList();
            try {
                if (!words.isEmpty()) {
                    run(words);
                }
            } catch (ToolException | IllegalArgumentException failure) {
                terminal.err().println("Error: " + Failures.reason(failure));
                if (json) {
                    terminal.out().println(JsonOutput.text(Map.of("error", Failures.reason(failure))));
                }
                flawless = false;
            }
        }
        return flawless;
    }

    void run(List<String> words) throws IOException, InterruptedException {
        String name = words.get(0);
        if (name.equals("redo")) {
            run(recall(argumentOf(words)));
            return;
        }
        history.put(history.isEmpty() ? 0 : history.lastKey() + 1, words);
        if (history.size() > REMEMBERED_LINES) {
            history.pollFirstEntry();
        }
        List<String> command = Stream.concat(
                        OLD_NAMES.getOrDefault(name, List.of(name)).stream(),
                        words.stream().skip(1))
                .toList();
        if (json) {
            terminal.out().println(JsonOutput.text(answer(command)));
        } else {
            print(command, terminal.out(), terminal.err());
        }
    }

    private static String argumentOf(List<String> words) {
        return words.size() > 1 ? words.get(1) : "";
    }

    /** A command that reads no znode is answered with the lines that it prints. */
    private Object answer(List<String> words) throws IOException, InterruptedException {
        if (Answers.knows(words.get(0))) {
            parse(words, terminal.out(), terminal.err());
            return new Answers(connection.client(), words).read();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream printed = new PrintStream(bytes, true, UTF_8);
        print(words, printed, printed);
        String text = bytes.toString(UTF_8);
        return words.get(0).equals("create")
                ? Map.of("path", text.replaceFirst("^Created ", "").replaceFirst("\\R$", ""))
                : Map.of("lines", text.lines().toList());
    }

    private void print(List<String> words, PrintStream out, PrintStream err) throws IOException {
        String argument = argumentOf(words);
        switch (words.get(0)) {
            case "quit" -> hasQuit = true;
            case "help" -> help(out);
            case "history" -> history.forEach((number, line) -> out.println(number + " - " + String.join(" ", line)));
            case "connect" -> connection.open(argument.isEmpty() ? connection.address() : argument);
            case "printwatches" -> printWatches(argument, out);
            default -> runInLibrary(words, out, err);
        }
    }

    private List<String> recall(String number) {
        List<String> earlier = history.get(requireNonNullElse(Ints.tryParse(number), -1));
        if (earlier == null) {
            throw new ToolException("redo needs one of the numbers that history shows.");
        }
        return earlier;
    }

    private void printWatches(String state, PrintStream out) {
        switch (state) {
            case "" -> out.println("printwatches is " + (connection.printsWatches() ? "on" : "off"));
            case "on", "off" -> connection.printWatches(state.equals("on"));
            default -> throw new ToolException("printwatches takes on or off.");
        }
    }

    private static void help(PrintStream out) {
        Stream.concat(
                        OWN_USAGES.stream(),
                        LIBRARY.values().stream()
                                .map(command -> CommandFactory.getInstance(command)
                                        .getUsageStr()
                                        .lines()
                                        .findFirst()
                                        .orElseThrow()))
                .sorted()
                .forEach(out::println);
    }

    private void runInLibrary(List<String> words, PrintStream out, PrintStream err) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            parse(words, out, new PrintStream(bytes, true, UTF_8)).exec();
        } catch (CliException failure) {
            // Scripts look for ZooKeeper's own words, such as "Node does not exist".
            throw new ToolException(String.valueOf(failure.getMessage()));
        }
        String remarks = bytes.toString(UTF_8);
        // The library tells of this failure in no other way.
        if (words.get(0).equals("deleteall") && !remarks.isEmpty()) {
            throw new ToolException(
                    "Some of these znodes could not be deleted, as their ACLs forbid it or they have changed meanwhile.");
        }
        err.print(remarks);
    }

    private CliCommand parse(List<String> words, PrintStream out, PrintStream err) {
        CommandFactory.Command kind = LIBRARY.get(words.get(0));
        if (kind == null) {
            throw new ToolException("There is no command " + UserText.quote(words.get(0)) + "; help lists them.");
        }
        CliCommand command = CommandFactory.getInstance(kind);
        command.setZk(connection.client());
        command.setOut(out);
        command.setErr(err);
        try {
            return command.parse(words.toArray(String[]::new));
        } catch (CliParseException refused) {
            throw new ToolException("The command has the form "
                    + command.getUsageStr().lines().findFirst().orElseThrow().strip());
        }
    }
}
