package io.klamm.log.partition;

import com.google.common.collect.Lists;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.util.List;

/** Takes records off a log's end. Call it under upkeep and the flushing lock, while the log does not lead. */
final class Truncation {
    private Truncation() {}

    /** Removes the batch that holds {@code offset}, and all later ones. */
    static void run(LogState log, Appender appender, long offset) throws IOException {
        Segment last = log.segments.from(offset).get(0);
        BatchHeader doomed = log.find(last, offset).orElse(null);
        long endOffset = doomed == null ? offset : Math.min(offset, doomed.baseOffset());
        // The checkpoints go first, or a crash would make new records at these offsets pass for flushed ones.
        log.recoveryPoint = Math.min(log.recoveryPoint, Math.max(0, last.baseOffset() - 1));
        log.cleanedUpTo = Math.min(log.cleanedUpTo, endOffset);
        log.startOffset = Math.min(log.startOffset, endOffset);
        log.highWatermark.accumulateAndGet(endOffset, Math::min);
        log.home.checkpoint();
        log.lock.lock();
        try {
            Segments before = log.segments;
            List<Segment> later =
                    before.from(offset).subList(1, before.from(offset).size());
            log.segments = before.replace(later, List.of());
            for (Segment segment : Lists.reverse(later)) {
                log.discard(segment);
            }
            log.disk().syncFolder(log.folder());
            last.cutAt(doomed == null ? last.sizeBytes() : doomed.position());
            last.sync();
            log.endOffset = new TailRecovery(log, new Marks(0, last.baseOffset(), 0, 0)).run();
            log.highWatermark.accumulateAndGet(log.endOffset, Math::min);
            new Replay(log).run();
            appender.adoptActive();
        } catch (IOException e) {
            log.giveUp(e);
        } finally {
            log.lock.unlock();
        }
    }
}
