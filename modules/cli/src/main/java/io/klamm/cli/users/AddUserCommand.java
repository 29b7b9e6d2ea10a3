package io.klamm.cli.users;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.klamm.cli.logging.BrokerLogging;
import io.klamm.config.ConfigLoader;
import io.klamm.config.InvalidConfigException;
import io.klamm.core.text.UserText;
import io.klamm.security.NewUsers;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code klamm add-user}: the way to a first SCRAM user, when nobody can log in yet to create one. */
@Command(
        name = "add-user",
        description =
                "Adds a SCRAM user, whom the broker stores when it next starts. The password is asked for, or is the first line of standard input.")
public final class AddUserCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The broker's config file.")
    Path file = Path.of("");

    @Parameters(index = "1", paramLabel = "NAME")
    String name = "";

    @Option(names = "--override", paramLabel = "key=value", description = "Overrules the file and the environment.")
    List<String> overrides = new ArrayList<>();

    AddUserCommand() {}

    @Override
    public Integer call() {
        BrokerLogging.silence();
        try {
            NewUsers.add(ConfigLoader.load(file, overrides, System.getenv()).config(), name, readPassword());
            System.out.println("The user " + UserText.quote(name)
                    + " can log in with SCRAM-SHA-256 or SCRAM-SHA-512 once this broker has started.");
            return 0;
        } catch (InvalidConfigException refused) {
            refused.errors().forEach(error -> System.err.println("error: " + error));
        } catch (IllegalArgumentException e) {
            System.err.println("error: " + e.getMessage());
        } catch (IOException e) {
            System.err.println("error: the user cannot be stored in log.dirs: " + e);
        }
        return 1;
    }

    // Where newer JDKs give a console without a terminal, it reads standard input too.
    @SuppressWarnings("SystemConsoleNull")
    private static String readPassword() throws IOException {
        Console terminal = System.console();
        if (terminal == null) {
            return requireNonNullElse(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
        }
        char[] typed = terminal.readPassword("Password: ");
        return typed == null ? "" : new String(typed);
    }
}
