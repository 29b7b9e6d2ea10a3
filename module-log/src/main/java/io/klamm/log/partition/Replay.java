package io.klamm.log.partition;

import com.google.common.collect.Lists;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.Disk;
import io.klamm.log.producer.ProducerSnapshot;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rebuilds a log's producer state and leader epochs, from their files and the batches that came after those. */
final class Replay {
    private static final Logger LOG = LoggerFactory.getLogger(Replay.class);

    private final LogState log;
    private final long nowMs;

    Replay(LogState log) {
        this.log = log;
        nowMs = log.clock.wallMs();
    }

    /** Call it with the lock held, or before the log is shared. */
    void run() throws IOException {
        int rebuilds = log.rebuilds | 1;
        log.rebuilds = rebuilds;
        List<Path> files = Disk.list(log.folder());
        long producersFrom = loadSnapshot(files);
        log.aborts.restartAt(
                producersFrom,
                !SegmentName.offsetsOf(files, SegmentName.TXN_INDEX).isEmpty());
        Optional<LeaderEpochs> stored = LeaderEpochs.read(log.folder());
        long epochsFrom = stored.isPresent() ? log.recoveryPoint : 0;
        LeaderEpochs epochs = stored.orElse(LeaderEpochs.NONE).below(epochsFrom);
        long from = Math.min(producersFrom, epochsFrom);
        for (Segment segment : from < log.endOffset ? log.segments.from(from) : List.<Segment>of()) {
            try {
                BatchHeader first = log.find(segment, from).orElse(null);
                if (first != null) {
                    epochs = replay(segment, first.position(), producersFrom, epochsFrom, epochs);
                }
            } catch (DamagedDataException e) {
                log.home.health().report(e);
            }
            segment.file().closeIfUnused();
        }
        log.epochs = stored.orElse(LeaderEpochs.NONE);
        log.changeEpochs(epochs.from(log.startOffset));
        log.rebuilds = rebuilds + 1;
    }

    private LeaderEpochs replay(Segment segment, int position, long producersFrom, long epochsFrom, LeaderEpochs before)
            throws IOException {
        LeaderEpochs epochs = before;
        try (BatchScanner batches = segment.scan(position, BatchScanner.HEADERS_WINDOW_BYTES)) {
            for (BatchHeader next = batches.next(); next != null; next = batches.next()) {
                BatchHeader batch = next;
                if (batch.lastOffset() >= epochsFrom) {
                    epochs = epochs.begin(batch.leaderEpoch(), batch.baseOffset());
                }
                if (batch.lastOffset() >= producersFrom) {
                    log.note(batch, () -> batches.bytes(batch), nowMs);
                }
                if (log.aborts.isBacklogged()) {
                    log.aborts.writeOut();
                }
            }
        }
        return epochs;
    }

    /** Loads the newest snapshot that is whole and within the log, removes the newer ones, and returns its offset. */
    private long loadSnapshot(List<Path> files) throws IOException {
        log.producers.clear();
        log.snapshotOffset = 0;
        boolean removed = false;
        for (long offset : Lists.reverse(SegmentName.offsetsOf(files, SegmentName.SNAPSHOT))) {
            Path file = log.snapshotFile(offset);
            if (offset <= log.endOffset) {
                if (ProducerSnapshot.load(file, log.producers)) {
                    log.snapshotOffset = offset;
                    break;
                }
                LOG.warn("{} is garbled, so the producers' state is rebuilt from the log", file);
            }
            log.remove(file);
            removed = true;
        }
        if (removed) {
            log.disk().syncFolder(log.folder());
        }
        return log.snapshotOffset;
    }
}
