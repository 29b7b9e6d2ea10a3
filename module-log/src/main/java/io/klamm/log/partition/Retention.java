package io.klamm.log.partition;

import io.klamm.config.TopicConfig;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes a log's oldest segments, once they are too old, too many or below its start. Call it under upkeep. */
final class Retention {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);

    private final LogState log;
    private final Appender appender;
    private final Flusher flusher;

    Retention(LogState log, Appender appender, Flusher flusher) {
        this.log = log;
        this.appender = appender;
        this.flusher = flusher;
    }

    void enforce() throws IOException {
        long keepFrom = log.reading(this::firstOffsetToKeep);
        if (keepFrom <= log.segments.first().baseOffset()) {
            return;
        }
        log.lock.lock();
        try {
            log.requireOpen();
            if (keepFrom == log.endOffset) {
                appender.roll();
            }
        } finally {
            log.lock.unlock();
        }
        // The name of the segment that stays must be durable, or a power loss could take the offsets back.
        flusher.flush(Math.min(keepFrom, log.segments.active().baseOffset()));
        removeBelow(keepFrom);
    }

    /** No segment goes that holds an offset at or above the high watermark. */
    private long firstOffsetToKeep() throws IOException {
        TopicConfig config = log.config;
        long highWatermark = log.highWatermark.get();
        long endOffset = log.endOffset;
        Segments segments = log.segments;
        long excessBytes =
                config.delete() && config.retentionBytes() >= 0 ? segments.sizeBytes() - config.retentionBytes() : -1;
        long keepFrom = segments.first().baseOffset();
        for (Segment segment : segments.all()) {
            long ceiling = Math.min(segments.ceilingOf(segment), endOffset);
            excessBytes -= segment.sizeBytes();
            if (ceiling > highWatermark
                    || ceiling <= segment.baseOffset()
                    || !(ceiling <= log.startOffset || excessBytes >= 0 || isExpired(segment, config))) {
                break;
            }
            keepFrom = ceiling;
        }
        return keepFrom;
    }

    private boolean isExpired(Segment segment, TopicConfig config) throws IOException {
        return config.delete()
                && config.retentionMs() >= 0
                && log.clock.wallMs() - segment.newestMs(config.indexIntervalBytes()) > config.retentionMs();
    }

    private void removeBelow(long keepFrom) throws IOException {
        log.flushing.lock();
        log.lock.lock();
        try {
            log.requireOpen();
            Segments segments = log.segments;
            List<Segment> doomed = segments.all().subList(0, segments.placeOf(keepFrom));
            if (doomed.isEmpty()) {
                return;
            }
            Segments kept = segments.replace(doomed, List.of());
            log.startOffset = Math.max(log.startOffset, kept.first().baseOffset());
            log.segments = kept;
            // Should a rename fail, the next start must not take the rest for the log's beginning.
            log.home.checkpointSoon();
            doomed.forEach(segment -> segment.file().retire());
            for (Segment segment : doomed) {
                log.discard(segment);
            }
            LOG.info(
                    "{} now starts at offset {}; {} segment(s) are deleted",
                    log.partition,
                    log.startOffset,
                    doomed.size());
            log.changeEpochs(log.epochs.from(log.startOffset));
        } finally {
            log.lock.unlock();
            log.flushing.unlock();
        }
    }
}
