package io.klamm.core.text;

import io.klamm.core.time.Clock;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/** For lines that a client can provoke: at most one in ten seconds, with a count of the rest. Its monitor guards it. */
public final class RateLimitedLog {
    private static final long PAUSE_MS = 10_000;

    private final Logger logger;
    private final Level level;
    private final Clock clock;
    private long quietUntilMs = Long.MIN_VALUE;
    private long dropped;

    public RateLimitedLog(Logger logger, Level level, Clock clock) {
        this.logger = logger;
        this.level = level;
        this.clock = clock;
    }

    /** Takes SLF4J's format; a last argument that is a {@code Throwable} gives a stack trace. */
    public synchronized void log(String format, Object... arguments) {
        long nowMs = clock.elapsedMs();
        if (nowMs < quietUntilMs) {
            dropped++;
            return;
        }
        String suffix = dropped == 0 ? "" : " (and " + dropped + " more like it since the last such line)";
        Levels.log(logger, level, format + suffix, arguments);
        quietUntilMs = nowMs + PAUSE_MS;
        dropped = 0;
    }
}
