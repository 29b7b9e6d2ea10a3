package io.klamm.log.partition;

import io.klamm.log.segment.BatchHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;

/** A follower's changes to its log. Each is refused unless the log still follows the leader epoch that asks for it. */
final class Following {
    private final LogState log;
    private final Appender appender;
    private final Flusher flusher;
    private final Agenda agenda;
    private final Copier copier;

    Following(LogState log, Appender appender, Flusher flusher, Agenda agenda) {
        this.log = log;
        this.appender = appender;
        this.flusher = flusher;
        this.agenda = agenda;
        copier = new Copier(log, appender);
    }

    Errors copy(ByteBuffer batches, long highWatermark, int leaderEpoch) {
        ByteBuffer bytes = batches.slice();
        List<BatchHeader> whole = Copier.check(bytes);
        if (whole == null) {
            return Errors.CORRUPT_MESSAGE;
        }
        // A deposed leader's file may be cut and written anew while it is being sent.
        if (!whole.isEmpty() && whole.get(whole.size() - 1).leaderEpoch() > leaderEpoch) {
            return Errors.FENCED_LEADER_EPOCH;
        }
        if (!whole.isEmpty() && log.home.health().isFull()) {
            return Errors.KAFKA_STORAGE_ERROR;
        }

        Errors error = inEpoch(leaderEpoch, () -> {
            if (!whole.isEmpty() && whole.get(0).baseOffset() < log.endOffset) {
                return Errors.OFFSET_OUT_OF_RANGE;
            }
            copier.append(bytes, whole);
            if (log.raiseHighWatermark(highWatermark)) {
                agenda.watermarkMoved();
            }
            return Errors.NONE;
        });
        return error == Errors.NONE && appender.isFlushDue(log.endOffset, log.config)
                ? log.attempt(() -> flusher.flush(log.endOffset))
                : error;
    }

    Errors truncateTo(long offset, int leaderEpoch) {
        return shorten(leaderEpoch, () -> {
            if (offset < log.endOffset) {
                Truncation.cut(log, appender, Math.max(offset, log.startOffset));
            }
        });
    }

    Errors restartAt(long offset, int leaderEpoch) {
        return shorten(leaderEpoch, () -> Truncation.restart(log, appender, offset));
    }

    private Errors shorten(int leaderEpoch, LogState.Step step) {
        log.upkeep.lock();
        log.flushing.lock();
        try {
            return inEpoch(leaderEpoch, () -> {
                step.run();
                agenda.watermarkMoved();
                return log.error();
            });
        } finally {
            log.flushing.unlock();
            log.upkeep.unlock();
        }
    }

    private Errors inEpoch(int leaderEpoch, LogState.Work<Errors> work) {
        log.lock.lock();
        try {
            log.requireOpen();
            return appender.follows(leaderEpoch) ? work.run() : Errors.FENCED_LEADER_EPOCH;
        } catch (IOException e) {
            return log.failed(e);
        } finally {
            log.lock.unlock();
        }
    }
}
