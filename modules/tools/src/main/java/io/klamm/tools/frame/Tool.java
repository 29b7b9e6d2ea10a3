package io.klamm.tools.frame;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * One run of a command. A subclass has picocli's {@code @Command}, whose {@code footer} lines are the examples of its
 * help, with {@code ${COMMAND-NAME}} for the name that it was called by.
 */
public abstract class Tool {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean wantsHelp;

    @Option(names = "--version", versionHelp = true, description = "Shows Klamm's version.")
    boolean wantsVersion;

    @Spec
    @Nullable
    CommandSpec spec;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private @Nullable Tools tools;
    private boolean underKlamm;
    private int exitCode;

    protected Tool() {}

    /** Does the work. Whatever it throws becomes one sentence; {@link ToolException} is for one's own words. */
    protected abstract void run() throws Exception;

    final int runOn(Tools frame, boolean calledUnderKlamm) throws Exception {
        tools = frame;
        underKlamm = calledUnderKlamm;
        try {
            run();
            return exitCode;
        } finally {
            while (!opened.isEmpty()) {
                opened.pop().close();
            }
        }
    }

    /** The sentence for a failure of {@link #run}. */
    protected String explain(Throwable failure) {
        return Failures.reason(failure);
    }

    /** Runs other commands, on the same streams. */
    protected final Tools tools() {
        return requireNonNull(tools);
    }

    protected final Terminal terminal() {
        return tools().terminal();
    }

    protected final PrintStream out() {
        return terminal().out();
    }

    /** Whether it was called as {@code klamm topics}, rather than as {@code kafka-topics}. */
    protected final boolean isUnderKlamm() {
        return underKlamm;
    }

    /** Sets the exit code of a run that has said all there is to say. */
    protected final void exitWith(int code) {
        exitCode = code;
    }

    /** Closes the resource once {@link #run} has ended. */
    protected final <T extends AutoCloseable> T closeAtEnd(T resource) {
        opened.push(resource);
        return resource;
    }

    /** Whether the command line has this flag, under any of its names. */
    protected final boolean has(String flag) {
        return requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(flag);
    }

    /** The one of these flags that the command line has. */
    protected final String oneOf(String... flags) {
        List<String> given = Stream.of(flags).filter(this::has).toList();
        if (given.size() != 1) {
            throw new ToolException("Give exactly one of " + String.join(", ", flags) + ".");
        }
        return given.get(0);
    }

    /** Refuses flags that would have no effect together with {@code action}. */
    protected final void refuseWith(String action, String... flags) {
        for (String flag : flags) {
            if (has(flag)) {
                throw new ToolException(flag + " cannot be used with " + action + ".");
            }
        }
    }

    /** Refuses the flags that belong only to other actions. */
    protected final void refuseOthers(String action, Map<String, List<String>> flagsOfActions) {
        List<String> own = flagsOfActions.getOrDefault(action, List.of());
        refuseWith(
                action,
                flagsOfActions.values().stream()
                        .flatMap(List::stream)
                        .filter(flag -> !own.contains(flag))
                        .toArray(String[]::new));
    }

    /** The value of a flag that {@code action} cannot do without. */
    protected static <T> T needed(@Nullable T value, String flag, String action) {
        if (value == null) {
            throw new ToolException(action + " needs " + flag + ".");
        }
        return value;
    }
}
