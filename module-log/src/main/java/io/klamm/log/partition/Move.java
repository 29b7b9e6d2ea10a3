package io.klamm.log.partition;

import io.klamm.core.quota.Pace;
import io.klamm.core.quota.Throttles;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.SharedFile;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;

/**
 * Copies a log to another log dir while it serves, and then serves it from there. It works in stints, between which
 * retention and truncation may change the log. One thread at a time runs them, and any may watch or cancel it.
 */
public final class Move {
    /** An empty file that says: this copy is whole, and the original has taken no append since. */
    public static final String COMPLETE = ".klamm-complete";

    private static final int RUN_BYTES = 8 << 20;
    private static final int THROTTLED_RUN_BYTES = 256 << 10;

    /** Appends are held up once a round leaves less than this, or after that many rounds. */
    private static final long CAUGHT_UP_BYTES = 1 << 20;

    private static final int MAX_ROUNDS = 20;

    /** A segment, and the size up to which this round copies it. */
    private record Goal(Segment segment, int sizeBytes, long endOffset) {}

    private final LogState log;
    private final Appender appender;
    private final Home target;
    private final Path future;
    private final Throttles throttles;
    private final Map<Long, Integer> copiedBytesBySegment = new ConcurrentHashMap<>();
    private final Set<Path> finishedFiles = new HashSet<>();
    private final Deque<Goal> round = new ArrayDeque<>();
    private volatile long copiedUpTo;
    private volatile boolean cancelled;
    private int rounds;

    /** The base offset of the log's first segment at the latest stint. */
    private long firstOffset;

    Move(LogState log, Appender appender, Home target, Path future, Throttles throttles) {
        this.throttles = throttles;
        this.log = log;
        this.appender = appender;
        this.target = target;
        this.future = future;
        copiedUpTo = log.startOffset;
    }

    public long sizeBytes() {
        return copiedBytesBySegment.values().stream()
                .mapToLong(Integer::longValue)
                .sum();
    }

    public long offsetLag() {
        return Math.max(0, log.endOffset - copiedUpTo);
    }

    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    /**
     * Copies for as long as the throttle allows.
     *
     * @param retired the name that the original's folder gets
     * @return how long to wait before the next stint, or 0 if the log is now served from the target
     * @throws IOException if the log stays where it was
     */
    public long runStint(Path retired) throws IOException {
        long waitMs = 0;
        log.upkeep.lock();
        try {
            requireWanted();
            if (rounds == 0) {
                target.disk().createFolder(future);
            }
            forgetStaleCopies();
            waitMs = catchUp();
            if (waitMs == 0) {
                target.checkpoint();
                finish(retired);
            }
            return waitMs;
        } finally {
            log.moving = waitMs > 0;
            log.upkeep.unlock();
        }
    }

    /** Removes the copies of segments that retention has deleted, or truncation has changed, since the last stint. */
    private void forgetStaleCopies() throws IOException {
        long first = log.segments.first().baseOffset();
        long cutFrom = log.cutFrom;
        if (first == firstOffset && cutFrom == Long.MAX_VALUE) {
            return;
        }
        firstOffset = first;
        log.cutFrom = Long.MAX_VALUE;
        LongPredicate stale = baseOffset -> baseOffset < first || baseOffset >= cutFrom;
        round.removeIf(goal -> stale.test(goal.segment().baseOffset()));
        copiedUpTo = Math.max(first, Math.min(copiedUpTo, cutFrom));
        for (long baseOffset : List.copyOf(copiedBytesBySegment.keySet())) {
            if (stale.test(baseOffset)) {
                copiedBytesBySegment.remove(baseOffset);
                for (String kind : SegmentName.KINDS) {
                    finishedFiles.remove(
                            SegmentName.of(log.folder(), baseOffset).file(kind));
                    target.disk().delete(SegmentName.of(future, baseOffset).file(kind));
                }
            }
        }
    }

    /** Returns how long to wait, or 0 when it is time for the last round. */
    private long catchUp() throws IOException {
        while (true) {
            // Appends wait for the last round, so it must be short even if the rate is below theirs.
            long waitMs = copyRound(rounds <= MAX_ROUNDS);
            boolean caughtUp = rounds > 0 && log.segments.sizeBytes() - sizeBytes() < CAUGHT_UP_BYTES;
            if (waitMs > 0 || caughtUp || rounds == 2 * MAX_ROUNDS) {
                return waitMs;
            }
            beginRound();
        }
    }

    private void finish(Path retired) throws IOException {
        log.flushing.lock();
        log.lock.lock();
        try {
            requireWanted();
            log.segments.active().writeOutIndex();
            log.snapshot();
            log.writeOwedEpochs();
            beginRound();
            copyRound(false);
            for (Path file : Disk.list(log.folder())) {
                String name = file.getFileName().toString();
                if (!name.endsWith(SegmentName.LOG) && !name.endsWith(SegmentName.DELETED)) {
                    copyWhole(file);
                }
            }
            target.disk().syncFolder(future);
            switchOver(retired);
        } finally {
            log.lock.unlock();
            log.flushing.unlock();
        }
    }

    private void switchOver(Path retired) throws IOException {
        Home source = log.home;
        target.disk().syncFolder(target.path());
        try {
            target.disk().replaceSynced(future.resolve(COMPLETE), ByteBuffer.allocate(0));
            target.disk().syncFolder(future);
        } catch (IOException e) {
            // A start prefers the original for as long as that exists.
            target.health().report(e);
            throw e;
        }
        try {
            log.segments.all().forEach(segment -> segment.file().retire());
            source.disk().rename(log.folder(), retired);
            source.disk().syncFolder(source.path());
            log.home = target;
            target.disk().rename(future, log.folder());
            target.disk().syncFolder(target.path());
            target.disk().delete(log.folder().resolve(COMPLETE));
            source.removeLater(retired, log.config.fileDeleteDelayMs());
            reopen();
        } catch (IOException e) {
            log.giveUp(e);
            throw e;
        }
    }

    private void reopen() throws IOException {
        List<Segment> moved = new ArrayList<>();
        for (Segment segment : log.segments.all()) {
            moved.add(Segment.existing(target.disk(), SegmentName.of(log.folder(), segment.baseOffset())));
        }
        log.segments = new Segments(moved);
        log.unsyncedFiles.clear();
        log.recoveryPoint = new TailRecovery(log, new Marks(0, log.endOffset, 0, 0)).run();
        appender.adoptActive();
    }

    private void beginRound() {
        rounds++;
        long endOffset = log.endOffset;
        Segments segments = log.segments;
        for (Segment segment : segments.all()) {
            round.add(new Goal(segment, segment.sizeBytes(), Math.min(segments.ceilingOf(segment), endOffset)));
        }
    }

    /** Returns how long to wait, or 0 once the round is complete. */
    private long copyRound(boolean mayWait) throws IOException {
        for (Goal goal = round.peek(); goal != null; goal = round.peek()) {
            Segment segment = goal.segment();
            while (copiedBytesBySegment.getOrDefault(segment.baseOffset(), -1) < goal.sizeBytes()) {
                requireWanted();
                Pace pace = throttles.of(Throttles.Traffic.BETWEEN_DIRS);
                long waitMs = mayWait ? pace.waitMs(0) : 0;
                if (waitMs > 0) {
                    return waitMs;
                }
                pace.spend(copyRun(goal, pace.limits() ? THROTTLED_RUN_BYTES : RUN_BYTES), !mayWait);
            }
            copiedUpTo = Math.max(copiedUpTo, goal.endOffset());
            if (!segment.equals(log.segments.active())) {
                copyWhole(segment.name().file(SegmentName.OFFSET_INDEX));
                copyWhole(segment.name().file(SegmentName.TIME_INDEX));
            }
            round.remove();
        }
        return 0;
    }

    /** Returns how many bytes it has copied. */
    private int copyRun(Goal goal, int maxBytes) throws IOException {
        SharedFile file = goal.segment().file();
        int position = copiedBytesBySegment.getOrDefault(goal.segment().baseOffset(), 0);
        int runBytes = Math.min(maxBytes, goal.sizeBytes() - position);
        Path copy = future.resolve(file.path().getFileName());
        if (!file.retain()) {
            throw new ClosedChannelException();
        }
        try (FileChannel channel = target.disk().open(copy, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            file.copyTo(channel.position(position), position, runBytes);
            if (position + runBytes == goal.sizeBytes()) {
                Files.setLastModifiedTime(copy, Files.getLastModifiedTime(file.path()));
                channel.force(true);
            }
        } finally {
            file.release();
        }
        copiedBytesBySegment.put(goal.segment().baseOffset(), position + runBytes);
        return runBytes;
    }

    private void copyWhole(Path file) throws IOException {
        if (Files.isRegularFile(file) && finishedFiles.add(file)) {
            try (FileChannel channel = target.disk()
                    .open(
                            future.resolve(file.getFileName()),
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.WRITE)) {
                Files.copy(file, Channels.newOutputStream(channel));
                channel.force(false);
            }
        }
    }

    private void requireWanted() throws IOException {
        log.requireOpen();
        if (cancelled || !target.health().isOnline()) {
            throw new ClosedChannelException();
        }
    }
}
