package io.klamm.log.partition;

import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Makes a log durable, and moves its recovery point. Appends go on while it waits for the disk. */
final class Flusher {
    private final LogState log;
    private volatile long flushedAtMs;

    /** The log's flushing lock guards it. */
    private boolean folderNameSynced;

    Flusher(LogState log) {
        this.log = log;
        flushedAtMs = log.clock.elapsedMs();
    }

    boolean isOverdue() {
        return log.recoveryPoint < log.endOffset && log.clock.elapsedMs() - flushedAtMs >= log.config.flushMs();
    }

    /** Flushes the segments that take no more appends. */
    void flushSealed() throws IOException {
        flush(log.segments.active().baseOffset());
    }

    /** Flushes at least the records below {@code offset}. */
    void flush(long offset) throws IOException {
        log.flushing.lock();
        try {
            if (log.recoveryPoint < offset) {
                log.requireOpen();
                sync(offset);
            }
        } finally {
            log.flushing.unlock();
        }
    }

    /** As {@link #flush}, with the flushing lock held, and of a log that may be closing. */
    void sync(long offset) throws IOException {
        Segments segments;
        long endOffset;
        List<Path> files;
        boolean folderChanged;
        log.lock.lock();
        try {
            log.writeOrDropEpochs();
            segments = log.segments;
            endOffset = offset > segments.active().baseOffset()
                    ? log.endOffset
                    : segments.active().baseOffset();
            files = List.copyOf(log.unsyncedFiles);
            folderChanged = log.folderUnsynced;
            log.unsyncedFiles.clear();
            log.folderUnsynced = false;
        } finally {
            log.lock.unlock();
        }
        long startNanos = System.nanoTime();
        try {
            syncSegments(segments, endOffset);
            syncSmallFiles(files, folderChanged);
            log.home.counts().flushNanos.record(System.nanoTime() - startNanos);
        } catch (IOException e) {
            oweAgain(files);
            throw e;
        }
        log.recoveryPoint = Math.max(log.recoveryPoint, endOffset);
        flushedAtMs = log.clock.elapsedMs();
    }

    private void syncSegments(Segments segments, long endOffset) throws IOException {
        for (Segment segment : segments.from(log.recoveryPoint)) {
            if (segment.baseOffset() < endOffset) {
                segment.sync();
                if (segments.ceilingOf(segment) <= endOffset) {
                    segment.syncIndex();
                }
            }
        }
    }

    private void syncSmallFiles(List<Path> files, boolean folderChanged) throws IOException {
        for (Path file : files) {
            try {
                log.disk().sync(file);
            } catch (NoSuchFileException e) {
                // A snapshot may have given way to a newer one meanwhile.
                if (!file.toString().endsWith(SegmentName.SNAPSHOT)) {
                    throw e;
                }
            }
        }
        if (folderChanged || !folderNameSynced) {
            log.disk().syncFolder(log.folder());
        }
        if (!folderNameSynced) {
            log.disk().syncFolder(log.home.path());
            folderNameSynced = true;
        }
    }

    private void oweAgain(List<Path> files) {
        log.lock.lock();
        try {
            log.unsyncedFiles.addAll(files);
            log.folderUnsynced = true;
        } finally {
            log.lock.unlock();
        }
    }
}
