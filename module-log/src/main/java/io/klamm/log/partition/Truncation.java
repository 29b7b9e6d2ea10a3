package io.klamm.log.partition;

import com.google.common.collect.Lists;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.util.List;

/** Takes records off a log. Call it with all three locks held, while the log does not lead. */
final class Truncation {
    private Truncation() {}

    /** Removes the batch that holds {@code offset}, and all later ones. */
    static void cut(LogState log, Appender appender, long offset) throws IOException {
        Segment last = log.segments.from(offset).get(0);
        BatchHeader doomed = log.find(last, offset).orElse(null);
        long endOffset = doomed == null ? offset : Math.min(offset, doomed.baseOffset());

        log.aborts.writeOut();
        log.cutFrom = Math.min(log.cutFrom, last.baseOffset());

        // The checkpoints go first, or a crash would make new records at these offsets pass for flushed ones.
        log.recoveryPoint = Math.min(log.recoveryPoint, Math.max(0, last.baseOffset() - 1));
        log.cleanedUpTo = Math.min(log.cleanedUpTo, endOffset);
        log.startOffset = Math.min(log.startOffset, endOffset);
        log.highWatermark.accumulateAndGet(endOffset, Math::min);
        log.home.checkpoint();

        try {
            Segments before = log.segments;
            List<Segment> later =
                    before.from(offset).subList(1, before.from(offset).size());
            log.segments = before.replace(later, List.of());
            discardNewestFirst(log, later);
            last.cutAt(doomed == null ? last.sizeBytes() : doomed.position());
            last.sync();
            log.endOffset = new TailRecovery(log, new Marks(0, last.baseOffset(), 0, 0)).run();
            log.highWatermark.accumulateAndGet(log.endOffset, Math::min);
            new Replay(log).run();
            appender.adoptActive();
        } catch (IOException e) {
            log.giveUp(e);
        }
    }

    /** Removes every record, and lets the log begin at {@code offset}. */
    static void restart(LogState log, Appender appender, long offset) {
        log.cutFrom = 0;
        try {
            log.recoveryPoint = 0;
            log.cleanedUpTo = 0;
            log.startOffset = offset;
            log.highWatermark.set(offset);
            log.home.checkpoint();

            log.remove(log.snapshotFile(log.snapshotOffset));
            log.snapshotOffset = 0;
            log.producers.clear();
            discardNewestFirst(log, log.segments.all());
            log.changeEpochs(LeaderEpochs.NONE);
            log.segments = new Segments(List.of(Segment.create(log.disk(), SegmentName.of(log.folder(), offset), 0)));
            log.folderUnsynced = true;
            log.aborts.restartAt(0, false);
            log.endOffset = offset;
            appender.adoptActive();
        } catch (IOException e) {
            log.giveUp(e);
        }
    }

    private static void discardNewestFirst(LogState log, List<Segment> segments) throws IOException {
        for (Segment segment : Lists.reverse(segments)) {
            log.discard(segment);
        }
        log.disk().syncFolder(log.folder());
    }
}
