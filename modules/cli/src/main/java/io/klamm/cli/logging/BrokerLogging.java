package io.klamm.cli.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.filter.ThresholdFilter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.joran.spi.ConsoleTarget;
import io.klamm.core.lifecycle.BootException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Where a running broker logs: to standard output, to a file, or to both. The thread that boots it owns this. */
public final class BrokerLogging {
    private static final String FILE_NAME = "server.log";
    private static final String AUDIT_FILE_NAME = "kafka-authorizer.log";

    private final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    private final Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    private final Logger fileOnly = context.getLogger("io.klamm.cli.terminal");
    private final Appender<ILoggingEvent> console = Appenders.console(context, ConsoleTarget.SystemOut);
    private final boolean daemon;
    private @Nullable Path file;

    /** A daemon's standard output gets only the warnings of its boot, which the start script shows. */
    public BrokerLogging(boolean daemon) {
        this.daemon = daemon;
        fileOnly.setAdditive(false);
        if (!CommandLogging.isReplaced()) {
            root.detachAndStopAllAppenders();
            root.setLevel(Level.INFO);
            // These tell of every connection and setting. Klamm reports for itself what an operator needs of that.
            context.getLogger("org.apache.zookeeper").setLevel(Level.ERROR);
            context.getLogger("org.apache.kafka").setLevel(Level.WARN);
        }
        if (daemon) {
            ThresholdFilter warnings = new ThresholdFilter();
            warnings.setLevel(Level.WARN.toString());
            warnings.start();
            console.addFilter(warnings);
        }
        if (daemon || !CommandLogging.isReplaced()) {
            root.addAppender(console);
        }
    }

    /** Throws {@link BootException} if the file cannot be written */
    public void alsoWriteIn(Path folder) {
        if (CommandLogging.isReplaced()) {
            return;
        }
        Path path = folder.resolve(FILE_NAME).toAbsolutePath().normalize();
        Appender<ILoggingEvent> appender = Appenders.logFile(context, path);
        auditIn(path.resolveSibling(AUDIT_FILE_NAME));
        root.addAppender(appender);
        fileOnly.addAppender(appender);
        file = path;
    }

    /** Clients can provoke denials at will, so those have a file of their own, and push nothing else out. */
    private void auditIn(Path path) {
        Appender<ILoggingEvent> appender = Appenders.rollingFile(context, path);
        Logger audit = context.getLogger("kafka.authorizer.logger");
        audit.addAppender(appender);
        audit.setAdditive(!appender.isStarted());
    }

    /** For a command whose output is its own words alone. */
    public static void silence() {
        ((LoggerContext) LoggerFactory.getILoggerFactory())
                .getLogger(Logger.ROOT_LOGGER_NAME)
                .setLevel(Level.OFF);
    }

    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** Prints {@code text} bare, for a person to read, and keeps it in the log file. */
    public void tell(PrintStream terminal, org.slf4j.event.Level level, String text) {
        terminal.println(text);
        fileOnly.atLevel(level).log(text);
    }

    /** Nothing rolls a daemon's standard output, so the log leaves it. */
    public void bootEnded() {
        if (daemon) {
            root.detachAppender(console);
        }
    }
}
