package io.klamm.tools.shell;

import static java.util.Objects.requireNonNullElse;

import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Pairs;
import io.klamm.tools.frame.Tool;
import io.klamm.tools.frame.ToolException;
import io.klamm.tools.frame.ZooKeeperSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code zookeeper-shell}. */
@Command(
        description = "Reads and changes znodes. It runs one command, or else each line of standard input.",
        footer = {
            "  ${COMMAND-NAME} localhost:2181 ls /brokers/ids",
            "  ${COMMAND-NAME} localhost:2181/kafka get /config/topics/orders",
            "  ${COMMAND-NAME} localhost:2181 --json stat /controller",
            "  ${COMMAND-NAME} localhost:2181 help"
        })
final class ShellCommand extends Tool {
    private static final String LOCAL_SERVER = "127.0.0.1:2181";

    @Parameters(
            paramLabel = "HOST:PORT[/CHROOT] [COMMAND]",
            parameterConsumer = Words.class,
            description = "Under klamm, the default address is " + LOCAL_SERVER + ".")
    List<String> words = new ArrayList<>();

    @Option(names = "-server", paramLabel = "HOST:PORT", description = "The address, as zkCli.sh takes it.")
    @Nullable
    String server;

    @Option(
            names = {"-zk-tls-config-file", "--zk-tls-config-file"},
            paramLabel = "FILE",
            description = "The zookeeper.ssl keys, as a broker has them.")
    @Nullable
    Path tlsFile;

    @Option(names = "-client-configuration", paramLabel = "FILE", description = "The properties of ZooKeeper's client.")
    @Nullable
    Path clientFile;

    @Option(names = "-timeout", paramLabel = "MS", description = "The session's time-out; 30000 by default.")
    int sessionTimeoutMs = 30_000;

    @Option(names = "-r", description = "Accepts a server that has lost its quorum, and only reads.")
    boolean readOnly;

    /** It always waits. */
    @Option(names = "-waitforconnection", hidden = true)
    boolean waits;

    @Mixin
    JsonOutput json = new JsonOutput();

    /** From the command's name on, a word with a dash is the command's own, except {@code --json}. */
    static final class Words implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // Picocli's choice.
        public void consumeParameters(Stack<String> arguments, ArgSpec parameter, CommandSpec command) {
            List<String> words = parameter.getValue();
            do {
                words.add(arguments.pop());
            } while (!arguments.isEmpty()
                    && !arguments.peek().equals("--json")
                    && (words.size() > 1 || Shell.knows(words.get(0))));
        }
    }

    @Override
    protected void run() throws Exception {
        boolean addressFirst = server == null && !words.isEmpty() && !Shell.knows(words.get(0));
        String address = addressFirst ? words.get(0) : server;
        if (address == null && !isUnderKlamm()) {
            throw new ToolException("Name a ZooKeeper server first, as HOST:PORT.");
        }
        String target = requireNonNullElse(address, LOCAL_SERVER);
        ZKClientConfig settings = ZooKeeperSettings.forClient(tlsFile, target);
        if (clientFile != null) {
            Pairs.inFile(clientFile).forEach(settings::setProperty);
        }
        Connection connection =
                closeAtEnd(new Connection(settings, sessionTimeoutMs, readOnly, out(), json.isWanted()));
        List<String> command = words.subList(addressFirst ? 1 : 0, words.size());
        if (!json.isWanted()) {
            out().println("Connecting to " + target);
        }
        if (command.isEmpty() && !json.isWanted()) {
            // Scripts skip a fixed number of lines before the first answer.
            out().println("Welcome to ZooKeeper!");
            out().println("JLine support is disabled");
        }
        connection.open(target);
        Shell shell = new Shell(connection, terminal(), json.isWanted());
        if (!command.isEmpty()) {
            shell.run(command);
        } else if (!shell.runInput()) {
            exitWith(1);
        }
    }
}
