package io.klamm.log.partition;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import io.klamm.config.TopicConfig;
import io.klamm.log.Abort;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.Batch;
import io.klamm.log.compaction.CleanerTools;
import io.klamm.log.compaction.KeyHistory;
import io.klamm.log.compaction.LiveProducers;
import io.klamm.log.compaction.Outcomes;
import io.klamm.log.compaction.Sieve;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentDraft;
import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One pass of compaction over a log's oldest segments. One thread makes it, under upkeep. */
final class Cleaning {
    private static final long LONGEST_WAIT_MS = 50;

    private final LogState log;
    private final CleanerTools tools;
    private final TopicConfig config;
    private final Segments segments;
    private final long dirtyFrom;
    private final long endOffset;
    private final Outcomes outcomes;

    private interface BatchUser {
        /** False to get no more. */
        boolean use(BatchHeader header, ByteBuffer stored) throws IOException, BadBatchException;
    }

    /** @param endOffset where the first segment begins that must be left alone */
    Cleaning(LogState log, CleanerTools tools, long dirtyFrom, long endOffset) {
        this.log = log;
        this.tools = tools;
        this.dirtyFrom = dirtyFrom;
        this.endOffset = endOffset;
        config = log.config;
        segments = log.segments;
        outcomes = new PagedOutcomes(log);
    }

    /** Returns the time at which the next of the tombstones that it kept may go. */
    long run(long tombstonesKeptFrom) throws IOException {
        long from = firstDirtyOffset();
        Range<Long> dirty = Range.closedOpen(from, Math.max(from, endOffset));
        try (KeyHistory keys = KeyHistory.of(tools, log.disk(), log.folder(), dirty, this::countRecords)) {
            Sieve sieve =
                    new Sieve(keys, outcomes, from, tombstonesKeptFrom, liveProducers(), config, log.clock.wallMs());
            long learnsFrom = keys.learnsFrom();
            for (Segment segment : segmentsFrom(learnsFrom)) {
                if (!sieve.isFull()) {
                    each(segment, (header, stored) -> header.lastOffset() < learnsFrom || sieve.learn(header, stored));
                }
            }
            keys.endLearning();
            return siftAll(sieve);
        }
    }

    private long siftAll(Sieve sieve) throws IOException {
        // An offset gap may reach to the end of the range.
        long cleanedUpTo = sieve.isFull() ? sieve.learnedUpTo() : Math.max(dirtyFrom, endOffset);
        for (List<Segment> group : groupsBelow(Math.min(cleanedUpTo, endOffset))) {
            SegmentName draft = group.get(0).name().with(SegmentName.CLEANED);
            try {
                if (rewrite(group, draft, sieve) || group.size() > 1) {
                    swap(group, draft);
                }
            } finally {
                draft.delete(log.disk());
            }
        }
        log.cleanedUpTo = cleanedUpTo;
        log.home.checkpointSoon();
        return sieve.nextHorizonMs();
    }

    private List<Segment> segmentsFrom(long offset) {
        return segments.from(offset).stream()
                .filter(segment -> segment.baseOffset() < endOffset)
                .toList();
    }

    /** The map counts from there, so that no gap in the offsets is too wide for it. */
    private long firstDirtyOffset() throws IOException {
        for (Segment segment : segmentsFrom(dirtyFrom)) {
            BatchHeader first = log.find(segment, dirtyFrom).orElse(null);
            if (first != null) {
                return Math.max(
                        dirtyFrom, first.magic() < Batch.CURRENT_MAGIC ? segment.baseOffset() : first.baseOffset());
            }
        }
        return dirtyFrom;
    }

    private long countRecords() throws IOException {
        long count = 0;
        for (Segment segment : segmentsFrom(0)) {
            try (BatchScanner batches = segment.scan(0, BatchScanner.HEADERS_WINDOW_BYTES)) {
                for (BatchHeader header = batches.next(); header != null; header = batches.next()) {
                    log.requireOpen();
                    count += header.recordCount();
                }
            }
        }
        return count;
    }

    private LiveProducers liveProducers() throws IOException {
        log.lock.lock();
        try {
            log.aborts.leaveToFiles(endOffset);
            return log.producers.live();
        } finally {
            log.lock.unlock();
        }
    }

    /** Neighbours become one segment, as far as its size and its index's 32-bit offsets allow. */
    private List<List<Segment>> groupsBelow(long offset) {
        List<List<Segment>> groups = new ArrayList<>();
        List<Segment> group = new ArrayList<>();
        long groupBytes = 0;
        for (Segment segment : segments.sealed()) {
            if (segment.baseOffset() >= offset) {
                break;
            }
            groupBytes += segment.sizeBytes();
            if (group.isEmpty()
                    || groupBytes > config.segmentBytes()
                    || segments.ceilingOf(segment) - 1 - group.get(0).baseOffset() > Integer.MAX_VALUE) {
                group = new ArrayList<>();
                groups.add(group);
                groupBytes = segment.sizeBytes();
            }
            group.add(segment);
        }
        return groups;
    }

    /**
     * The group's last batch stays, if only as a header. It tells recovery which segments the new one replaces, and
     * takes a consumer to the next segment. Returns whether anything changed.
     */
    private boolean rewrite(List<Segment> group, SegmentName name, Sieve sieve) throws IOException {
        Segment last = Lists.reverse(group).stream()
                .filter(segment -> segment.sizeBytes() > 0)
                .findFirst()
                .orElse(group.get(0));
        int changesBefore = sieve.changedBatches();
        try (SegmentDraft draft =
                new SegmentDraft(log.disk(), name, config.indexIntervalBytes(), tools.bufferBytes())) {
            for (Segment segment : group) {
                each(segment, (header, stored) -> {
                    ByteBuffer kept = sieve.sift(
                            header, stored, segment.equals(last) && header.endPosition() == last.sizeBytes());
                    if (kept != null) {
                        draft.add(kept);
                        Abort abort = header.has(Batch.CONTROL_FLAG) ? outcomes.abortOf(header) : null;
                        if (abort != null) {
                            draft.add(abort);
                        }
                        pay(kept.limit());
                    }
                    return true;
                });
            }
            boolean changed = sieve.changedBatches() != changesBefore;
            if (changed || group.size() > 1) {
                draft.finish(group);
            }
            return changed;
        }
    }

    /** From the moment that the draft's log is named {@code .swap}, recovery would finish the job. */
    private void swap(List<Segment> group, SegmentName draft) throws IOException {
        SegmentName swap = draft.with(SegmentName.SWAP);
        SegmentName name = draft.with("");
        log.requireOpen();
        try {
            draft.renameTo(swap, log.disk());
            log.disk().syncFolder(log.folder());
        } catch (IOException e) {
            swap.delete(log.disk());
            throw e;
        }
        log.lock.lock();
        try {
            group.forEach(segment -> segment.file().retire());
            for (Segment segment : group.subList(1, group.size())) {
                log.discard(segment);
            }
            log.disk().syncFolder(log.folder());
            swap.renameTo(name, log.disk());
            log.segments = log.segments.replace(group, List.of(Segment.existing(log.disk(), name)));
        } catch (IOException e) {
            log.giveUp(e);
            throw e;
        } finally {
            log.lock.unlock();
        }
        log.disk().syncFolder(log.folder());
    }

    private void each(Segment segment, BatchUser user) throws IOException {
        try (BatchScanner batches = segment.scan(0, tools.bufferBytes())) {
            for (BatchHeader header = batches.next(); header != null; header = batches.next()) {
                pay(header.sizeBytes());
                try {
                    if (!user.use(header, batches.bytes(header))) {
                        return;
                    }
                } catch (BadBatchException e) {
                    throw batches.damage(header.position(), String.valueOf(e.getMessage()));
                }
            }
        } finally {
            segment.file().closeIfUnused();
        }
    }

    /** Waits in short steps, so that closing the log does not wait for the throttle. */
    private void pay(int bytes) throws IOException {
        log.requireOpen();
        tools.throttle().spend(bytes);
        for (long waitMs = tools.throttle().waitMs();
                waitMs > 0;
                waitMs = tools.throttle().waitMs()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(waitMs, LONGEST_WAIT_MS)));
            log.requireOpen();
        }
    }
}
