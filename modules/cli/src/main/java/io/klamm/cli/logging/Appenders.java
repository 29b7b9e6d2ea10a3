package io.klamm.cli.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.joran.spi.ConsoleTarget;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy;
import ch.qos.logback.core.util.FileSize;
import io.klamm.core.lifecycle.BootException;
import java.nio.file.Path;

/** The places that a log line can go to. */
final class Appenders {
    /** Kafka's layout, which operators' log parsers know. */
    private static final String LAYOUT = "[%d] %level %msg \\(%logger\\)%n";

    private static final FileSize MAX_FILE_SIZE = new FileSize(100 * FileSize.MB_COEFFICIENT);
    private static final FileSize MAX_OLD_FILES_SIZE = new FileSize(FileSize.GB_COEFFICIENT);
    private static final int MAX_AGE_DAYS = 30;

    private Appenders() {}

    static Appender<ILoggingEvent> console(LoggerContext context, ConsoleTarget target) {
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setName("console");
        console.setTarget(target.getName());
        return started(console);
    }

    /** Throws {@link BootException} if the file cannot be written. */
    static Appender<ILoggingEvent> logFile(LoggerContext context, Path path) {
        // Logback would read it as part of the pattern for rolled files, and has no way to escape it.
        if (path.toString().contains("%")) {
            throw new BootException(
                    "The log cannot be written to " + path + "; set LOG_DIR to a folder without a per cent sign.");
        }
        Appender<ILoggingEvent> appender = rollingFile(context, path);
        if (!appender.isStarted()) {
            throw new BootException(
                    "The log cannot be written to " + path + "; set LOG_DIR to a folder that you may write in.");
        }
        return appender;
    }

    /** The appender is not started if the file cannot be written. */
    static Appender<ILoggingEvent> rollingFile(LoggerContext context, Path path) {
        RollingFileAppender<ILoggingEvent> file = new RollingFileAppender<>();
        file.setContext(context);
        file.setName("file");
        file.setFile(path.toString());

        SizeAndTimeBasedRollingPolicy<ILoggingEvent> rolling = new SizeAndTimeBasedRollingPolicy<>();
        rolling.setContext(context);
        rolling.setParent(file);

        rolling.setFileNamePattern(path + ".%d{yyyy-MM-dd}.%i");
        rolling.setMaxFileSize(MAX_FILE_SIZE);
        rolling.setTotalSizeCap(MAX_OLD_FILES_SIZE);
        rolling.setMaxHistory(MAX_AGE_DAYS);
        rolling.start();
        file.setRollingPolicy(rolling);
        return started(file);
    }

    private static Appender<ILoggingEvent> started(OutputStreamAppender<ILoggingEvent> appender) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(appender.getContext());
        encoder.setCharset(UTF_8);
        encoder.setPattern(LAYOUT);
        encoder.start();
        appender.setEncoder(encoder);
        appender.start();
        return appender;
    }
}
