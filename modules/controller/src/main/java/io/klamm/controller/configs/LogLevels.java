package io.klamm.controller.configs;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import io.klamm.config.ConfigChange;
import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.Refusal;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.common.config.LogLevelConfig;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.LoggerFactory;

/** The levels of this process's loggers. They are not stored, and last until it ends. Any thread may call it. */
final class LogLevels {
    private static final String ROOT = "root";
    private static final String FATAL = "FATAL";

    private LogLevels() {}

    /** Every logger's level in force, by name. */
    static SortedMap<String, String> all() {
        requireLogback();
        return Logback.all();
    }

    /** @throws Refusal if any of the changes is not allowed; none has been made then */
    static void change(List<ConfigChange> changes, boolean dryRun) {
        Set<String> loggers = all().keySet();
        for (ConfigChange change : changes) {
            boolean deletes = change.operation() == ConfigChange.Operation.DELETE;
            if (!deletes && change.operation() != ConfigChange.Operation.SET) {
                throw new Refusal(Errors.INVALID_REQUEST, change.operation() + " is not allowed for a logger.");
            }
            if (!loggers.contains(change.name())) {
                throw new Refusal(
                        Errors.INVALID_CONFIG, "The logger " + UserText.quote(change.name()) + " does not exist.");
            }
            if (deletes && change.name().equals(ROOT)) {
                throw new Refusal(Errors.INVALID_REQUEST, "The root logger's level cannot be deleted.");
            }
            if (!deletes && !LogLevelConfig.VALID_LOG_LEVELS.contains(change.value())) {
                throw new Refusal(
                        Errors.INVALID_CONFIG,
                        "The level " + UserText.quote(change.value()) + " of " + change.name() + " must be one of "
                                + new TreeSet<>(LogLevelConfig.VALID_LOG_LEVELS) + ".");
            }
        }
        if (!dryRun) {
            changes.forEach(Logback::change);
        }
    }

    private static void requireLogback() {
        if (!LoggerFactory.getILoggerFactory().getClass().getName().startsWith("ch.qos.logback.")) {
            throw new Refusal(
                    Errors.INVALID_REQUEST,
                    "This broker is embedded in a program that does not log through Logback, so its loggers cannot be reached.");
        }
    }

    /** Loaded only where Logback is present. It has no level above ERROR, so FATAL is silence. */
    private static final class Logback {
        static SortedMap<String, String> all() {
            SortedMap<String, String> levels = new TreeMap<>();
            for (Logger logger : context().getLoggerList()) {
                Level level = logger.getEffectiveLevel();
                levels.put(
                        logger.getName().equals(Logger.ROOT_LOGGER_NAME) ? ROOT : logger.getName(),
                        level.equals(Level.OFF) ? FATAL : level.toString());
            }
            return levels;
        }

        static void change(ConfigChange change) {
            boolean deletes = change.operation() == ConfigChange.Operation.DELETE;
            context().getLogger(change.name()).setLevel(deletes ? null : Level.toLevel(change.value(), Level.OFF));
        }

        private static LoggerContext context() {
            return (LoggerContext) LoggerFactory.getILoggerFactory();
        }
    }
}
