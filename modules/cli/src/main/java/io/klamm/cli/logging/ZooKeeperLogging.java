package io.klamm.cli.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.joran.spi.ConsoleTarget;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Where a ZooKeeper server of its own logs: to standard output unless it is a daemon, and to a file in LOG_DIR. */
public final class ZooKeeperLogging {
    private final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    private final Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);

    /** Nothing is logged until {@link #begin}, so a file that is refused costs one sentence. */
    public ZooKeeperLogging() {
        if (!CommandLogging.isReplaced()) {
            root.detachAndStopAllAppenders();
            root.setLevel(Level.INFO);
        }
    }

    /** Returns the file that it logs to, if any. */
    public Optional<Path> begin(boolean daemon, String fileName) {
        if (CommandLogging.isReplaced()) {
            return Optional.empty();
        }
        if (!daemon) {
            root.addAppender(Appenders.console(context, ConsoleTarget.SystemOut));
        }
        String folder = System.getenv().getOrDefault("LOG_DIR", "");
        if (folder.isEmpty()) {
            return Optional.empty();
        }
        Path file = Path.of(folder, fileName).toAbsolutePath().normalize();
        root.addAppender(Appenders.logFile(context, file));
        return Optional.of(file);
    }
}
