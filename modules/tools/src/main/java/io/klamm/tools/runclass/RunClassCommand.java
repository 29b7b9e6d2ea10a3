package io.klamm.tools.runclass;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.Commands;
import io.klamm.tools.frame.Tool;
import io.klamm.tools.frame.ToolException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** {@code kafka-run-class}. The launcher has dealt with the JVM's options, and with the classes of the two servers. */
@Command(
        description =
                "Runs the command that stands for one of Kafka's tool classes, or a main class from plugins/ or CLASSPATH.",
        modelTransformer = RunClassCommand.StopAtTheClass.class,
        footer = {
            "  ${COMMAND-NAME} kafka.admin.ConfigCommand --zookeeper localhost:2181 --describe --entity-type topics",
            "  ${COMMAND-NAME} kafka.tools.GetOffsetShell --broker-list localhost:9092 --topic orders"
        })
final class RunClassCommand extends Tool {
    /** What follows the class is the class's own. */
    static final class StopAtTheClass implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().stopAtPositional(true);
            return command;
        }
    }

    @Parameters(index = "0", paramLabel = "CLASS", description = "Its full name.")
    String className = "";

    @Parameters(index = "1..*", paramLabel = "ARGUMENT")
    List<String> arguments = new ArrayList<>();

    @Override
    protected void run() throws Exception {
        Optional<Commands.Entry> ours = Commands.ALL.stream()
                .filter(entry -> entry.kafkaClasses().contains(className))
                .findFirst();
        if (ours.isPresent()) {
            exitWith(tools().run(
                            isUnderKlamm()
                                    ? ours.get().name()
                                    : requireNonNull(ours.get().script()),
                            arguments));
        } else {
            runForeign();
        }
    }

    private void runForeign() throws ReflectiveOperationException {
        Method main;
        try {
            main = Class.forName(className, false, Thread.currentThread().getContextClassLoader())
                    .getMethod("main", String[].class);
        } catch (ClassNotFoundException | NoSuchMethodException e) {
            throw new ToolException("Klamm has no command for " + UserText.quote(className)
                    + ", and no such main class is in plugins/ or CLASSPATH.");
        }
        try {
            main.setAccessible(true);
            main.invoke(null, (Object) arguments.toArray(String[]::new));
        } catch (InvocationTargetException e) {
            throw new ToolException(className + " has failed", requireNonNullElse(e.getCause(), e));
        }
        tools().awaitThreadsAtExit();
    }
}
