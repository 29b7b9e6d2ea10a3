package io.klamm.cli.logging;

import ch.qos.logback.classic.ClassicConstants;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.joran.spi.ConsoleTarget;
import ch.qos.logback.core.spi.ContextAwareBase;

/**
 * The logging that every command begins with: warnings, on standard error. It is set up in code because parsing XML
 * would slow each start; an operator's own {@code -Dlogback.configurationFile} replaces it.
 */
public final class CommandLogging extends ContextAwareBase implements Configurator {
    /** Logback calls this. */
    public CommandLogging() {}

    static boolean isReplaced() {
        return System.getProperty(ClassicConstants.CONFIG_FILE_PROPERTY) != null;
    }

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        if (isReplaced()) {
            return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        }
        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(Level.WARN);
        root.addAppender(Appenders.console(context, ConsoleTarget.SystemErr));
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
