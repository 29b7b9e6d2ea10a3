package io.klamm.log.partition;

import java.io.IOException;
import org.apache.kafka.common.protocol.Errors;

/** Ends a log's service, and waits until nothing changes its files any more. */
final class Closing {
    private final LogState log;
    private final Flusher flusher;

    /** The end offset at which the files were last as a clean stop leaves them. */
    private final long stoppedAt;

    Closing(LogState log, Flusher flusher) {
        this.log = log;
        this.flusher = flusher;
        stoppedAt = log.recoveryPoint == log.endOffset && log.snapshotOffset == log.endOffset ? log.endOffset : -1;
    }

    /** Flushes first. False if that failed, or the log did not serve. */
    boolean cleanly() {
        if (log.error() != Errors.NONE) {
            asItIs(Errors.NOT_LEADER_OR_FOLLOWER);
            return false;
        }
        return after(this::flushAll, Errors.NOT_LEADER_OR_FOLLOWER);
    }

    void asItIs(Errors answer) {
        after(() -> {}, answer);
    }

    private void flushAll() throws IOException {
        log.segments.active().finish();
        if (log.endOffset != stoppedAt || log.recoveryPoint != stoppedAt) {
            log.snapshot();
            flusher.sync(log.endOffset);
            log.segments.active().syncIndex();
        }
    }

    /** The log is closed also if the step fails, which gives false. */
    private boolean after(LogState.Step lastStep, Errors answer) {
        log.closedWith = answer;
        try {
            underAllLocks(lastStep);
            return true;
        } catch (IOException e) {
            log.home.health().report(e);
            return false;
        }
    }

    private void underAllLocks(LogState.Step lastStep) throws IOException {
        log.upkeep.lock();
        log.flushing.lock();
        try {
            log.locked(() -> {
                try {
                    lastStep.run();
                } finally {
                    log.segments.all().forEach(segment -> segment.file().retire());
                    log.producers.clear();
                }
            });
        } finally {
            log.flushing.unlock();
            log.upkeep.unlock();
        }
    }
}
