package io.klamm.core.text;

import org.slf4j.Logger;
import org.slf4j.event.Level;

/** Logs at a level that is chosen at run time. A program that embeds the broker may have SLF4J 1.7, which cannot. */
public final class Levels {
    private Levels() {}

    public static void log(Logger logger, Level level, String format, Object... arguments) {
        switch (level) {
            case ERROR -> logger.error(format, arguments);
            case WARN -> logger.warn(format, arguments);
            case INFO -> logger.info(format, arguments);
            case DEBUG -> logger.debug(format, arguments);
            case TRACE -> logger.trace(format, arguments);
        }
    }
}
