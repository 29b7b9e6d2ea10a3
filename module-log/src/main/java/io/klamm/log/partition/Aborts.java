package io.klamm.log.partition;

import static java.util.stream.Collectors.groupingBy;

import io.klamm.log.Abort;
import io.klamm.log.Blocking;
import io.klamm.log.segment.AbortFile;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A log's aborted transactions: the latest in memory, and all in the segments' files. Those are complete and durable up
 * to the newest producer snapshot, from which recovery finds the rest again. It is changed under the log's lock, any
 * thread may read it, and its monitor guards the latest.
 */
final class Aborts {
    private static final int KEPT_IN_MEMORY = 512;

    /** A read ends where this many have been met, so that its reply stays small. */
    private static final int PER_PAGE = 256;

    /** Every aborted transaction that has a record in a range, which ends below {@code endOffset}. */
    static final class Page {
        final List<Abort> aborts = new ArrayList<>(0);
        long endOffset;

        private Page(long endOffset) {
            this.endOffset = endOffset;
        }

        /** Takes the next by marker offset, and says whether a later one may still belong here. */
        private boolean offer(Abort abort) {
            if (abort.firstOffset() < endOffset) {
                aborts.add(abort);
            }
            if (aborts.size() == PER_PAGE) {
                endOffset = Math.min(endOffset, abort.markerOffset() + 1);
            }
            return abort.stableOffset() < endOffset;
        }
    }

    private final LogState log;
    private final Deque<Abort> latest = new ArrayDeque<>(0);
    private final Set<Path> unsynced = new HashSet<>(0);

    /** Memory has all whose marker is at or above this offset. */
    private long latestFrom;

    private int unwritten;

    Aborts(LogState log) {
        this.log = log;
    }

    /**
     * Forgets those from {@code offset} on.
     *
     * @param anyFiles whether the folder has a {@code .txnindex}
     */
    void restartAt(long offset, boolean anyFiles) throws IOException {
        for (Segment segment : anyFiles ? log.segments.from(offset) : List.<Segment>of()) {
            if (AbortFile.cut(log.disk(), fileOf(segment), offset)) {
                log.disk().sync(fileOf(segment));
            }
        }
        synchronized (this) {
            latest.clear();
            unwritten = 0;
            latestFrom = anyFiles ? offset : 0;
        }
    }

    synchronized void add(Abort abort) {
        latest.add(abort);
        unwritten++;
    }

    synchronized boolean isBacklogged() {
        return unwritten >= KEPT_IN_MEMORY;
    }

    void writeOut() throws IOException {
        List<Abort> pending;
        synchronized (this) {
            if (unwritten == 0) {
                return;
            }
            pending = latest.stream().skip(latest.size() - unwritten).toList();
        }
        Segments segments = log.segments;
        Map<Integer, List<Abort>> byPlace = pending.stream()
                .filter(abort -> abort.markerOffset() >= segments.first().baseOffset())
                .collect(groupingBy(abort -> segments.placeOf(abort.markerOffset())));
        for (Map.Entry<Integer, List<Abort>> place : byPlace.entrySet()) {
            Path file = fileOf(segments.all().get(place.getKey()));
            unsynced.add(file);
            AbortFile.append(log.disk(), file, place.getValue());
        }
        synchronized (this) {
            unwritten = 0;
            while (latest.size() > KEPT_IN_MEMORY) {
                latestFrom = latest.removeFirst().markerOffset() + 1;
            }
        }
    }

    /** Call it before a snapshot is written. */
    void makeDurable() throws IOException {
        writeOut();
        if (!unsynced.isEmpty()) {
            for (Path file : unsynced) {
                if (Files.exists(file)) {
                    log.disk().sync(file);
                }
            }
            log.disk().syncFolder(log.folder());
            unsynced.clear();
        }
    }

    /** Leaves those below {@code offset} to the files, which compaction is about to replace. */
    void leaveToFiles(long offset) throws IOException {
        writeOut();
        synchronized (this) {
            while (!latest.isEmpty() && latest.getFirst().markerOffset() < offset) {
                latestFrom = latest.removeFirst().markerOffset() + 1;
            }
        }
    }

    /**
     * Those with a record from {@code offset} to below {@code endOffset}, or to where the page ends. It holds only if the
     * log still has {@code segments} afterwards. Null if it would block.
     */
    @Nullable
    Page find(Segments segments, long offset, long endOffset, Blocking blocking) throws IOException {
        Page page = new Page(endOffset);
        for (long from = offset; ; ) {
            long filesUpTo;
            synchronized (this) {
                if (from >= latestFrom) {
                    findLatest(from, page);
                    return page;
                }
                filesUpTo = latestFrom;
            }
            if (blocking == Blocking.FORBIDDEN) {
                return null;
            }
            for (Segment segment : segments.from(from)) {
                boolean[] wanted = {true};
                if (segment.baseOffset() < filesUpTo) {
                    AbortFile.scan(
                            fileOf(segment),
                            from,
                            abort -> abort.markerOffset() < filesUpTo && (wanted[0] = page.offer(abort)));
                }
                if (!wanted[0]) {
                    return page;
                }
            }
            from = filesUpTo;
        }
    }

    private void findLatest(long from, Page page) {
        if (!latest.isEmpty() && latest.getLast().markerOffset() >= from) {
            for (Abort abort : latest) {
                if (abort.markerOffset() >= from && !page.offer(abort)) {
                    return;
                }
            }
        }
    }

    private static Path fileOf(Segment segment) {
        return segment.name().file(SegmentName.TXN_INDEX);
    }
}
