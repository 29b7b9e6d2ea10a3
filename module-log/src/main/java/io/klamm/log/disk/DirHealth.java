package io.klamm.log.disk;

import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Whether a log dir works, has room and is quick, judged by the errors and delays of its users. Any thread may call it. */
public final class DirHealth {
    /** An append that takes this long moves the dir's appends off the event loops. */
    private static final long SLOW_WRITE_MS = 200;
    /** They return once no append has been slow for this long. */
    private static final long SLOW_SPELL_MS = 5_000;

    /** The system's messages are translated, so an error with less room than this is put down to a full disk too. */
    private static final long FULL_BELOW_BYTES = 1 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(DirHealth.class);

    private final Path dir;

    private final Consumer<IOException> onFailure;
    private final RateLimitedLog shortages;
    private final RateLimitedLog damages;
    private final AtomicBoolean failed = new AtomicBoolean();
    private volatile long slowUntilMs = Long.MIN_VALUE;
    private final AtomicBoolean full = new AtomicBoolean();

    /** Calls {@code onFailure} once, under any lock, so it must only hand work over */
    public DirHealth(Path dir, Clock clock, Consumer<IOException> onFailure) {
        this.dir = dir;

        this.onFailure = onFailure;
        shortages = new RateLimitedLog(LOG, Level.WARN, clock);
        damages = new RateLimitedLog(LOG, Level.ERROR, clock);
    }

    public boolean isOnline() {
        return !failed.get();
    }

    public boolean isSlow(long elapsedMs) {
        return elapsedMs < slowUntilMs;
    }

    /** While it is, appends are refused without a try. */
    public boolean isFull() {
        return full.get();
    }

    public void filledUp(String evidence) {
        if (full.compareAndSet(false, true)) {
            shortages.log("Log dir {} is full, and refuses writes until there is room: {}", dir, evidence);
        }
    }

    public void hasRoomAgain() {
        if (full.compareAndSet(true, false)) {
            LOG.info("Log dir {} has room again", dir);
        }
    }

    public void wrote(long startedMs, long endedMs) {
        if (endedMs - startedMs >= SLOW_WRITE_MS) {
            slowUntilMs = endedMs + SLOW_SPELL_MS;
        }
    }

    /** Takes the dir offline, unless the error is one that passes or that concerns a single segment. */
    public void report(IOException error) {
        String message = String.valueOf(error.getMessage());
        if (error instanceof DamagedDataException) {
            damages.log("{}. The bytes are kept, and cannot be served", message);
        } else if (error instanceof SyncFailedException) {
            fail(error);
        } else if (error instanceof ClosedChannelException || message.contains("Too many open files")) {
            shortages.log("An operation in log dir {} failed and can be retried: {}", dir, error.toString());
        } else if (message.contains("No space left") || message.contains("quota exceeded") || hasNoRoom()) {
            filledUp(message);
        } else {
            fail(error);
        }
    }

    public void reportGap(Path segment, long from, long to) {
        damages.log(
                "Offsets {} to {} are missing at {}. Unless the topic was compacted, a file is lost or cut short",
                from,
                to - 1,
                segment);
    }

    public void fail(IOException error) {
        if (failed.compareAndSet(false, true)) {
            LOG.error("Log dir {} is offline until it is repaired and the broker restarts: {}", dir, error.toString());
            onFailure.accept(error);
        }
    }

    private boolean hasNoRoom() {
        try {
            return Files.getFileStore(dir).getUsableSpace() < FULL_BELOW_BYTES;
        } catch (IOException e) {
            return false;
        }
    }
}
