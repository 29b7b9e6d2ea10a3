package io.klamm.log.partition;

import io.klamm.core.quota.Pace;
import io.klamm.core.quota.Throttles;
import io.klamm.log.disk.Disk;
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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Copies a log to another log dir while it serves, and then serves it from there. One thread runs it, and any may
 * watch or cancel it.
 */
public final class Move {
    /** An empty file that says: this copy is whole, and the original has taken no append since. */
    public static final String COMPLETE = ".klamm-complete";

    private static final int RUN_BYTES = 8 << 20;
    private static final int THROTTLED_RUN_BYTES = 256 << 10;

    /** How soon a throttled move notices that it is cancelled, or that its rate has changed. */
    private static final long RECHECK_MS = 50;

    /** Appends are held up once a round copies less than this, or after that many rounds. */
    private static final long CAUGHT_UP_BYTES = 1 << 20;

    private static final int MAX_ROUNDS = 20;

    private final LogState log;
    private final Appender appender;
    private final Home target;
    private final Path future;
    private final Throttles throttles;
    private final Map<Long, Integer> copiedBytesBySegment = new ConcurrentHashMap<>();
    private final Set<Path> finishedFiles = new HashSet<>();
    private volatile long copiedUpTo;
    private volatile boolean cancelled;
    private boolean mayWait;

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

    /**
     * Returns once the log is served from the target.
     *
     * @param retired the name that the original's folder gets
     * @throws IOException if the log stays where it was
     */
    public void run(Path retired) throws IOException {
        log.upkeep.lock();
        try {
            requireWanted();
            target.disk().createFolder(future);
            mayWait = true;
            boolean caughtUp = catchUp();
            // Appends wait for the last round, so it is never throttled, and must be short.
            mayWait = false;
            if (!caughtUp && throttles.of(Throttles.Traffic.BETWEEN_DIRS).limits()) {
                catchUp();
            }
            target.checkpoint();
            finish(retired);
        } finally {
            log.upkeep.unlock();
        }
    }

    private boolean catchUp() throws IOException {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            if (copyRound() < CAUGHT_UP_BYTES) {
                return true;
            }
        }
        return false;
    }

    /** Waits until the throttle allows more, unless a truncation waits for this move and keeps the replica behind. */
    private Pace awaitTurn() throws IOException {
        while (true) {
            requireWanted();
            Pace pace = throttles.of(Throttles.Traffic.BETWEEN_DIRS);
            long waitMs = mayWait && !log.upkeep.hasQueuedThreads() ? pace.waitMs(0) : 0;
            if (waitMs == 0) {
                return pace;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(waitMs, RECHECK_MS)));
        }
    }

    private void finish(Path retired) throws IOException {
        log.flushing.lock();
        log.lock.lock();
        try {
            requireWanted();
            log.segments.active().writeOutIndex();
            log.snapshot();
            copyRound();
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

    private long copyRound() throws IOException {
        long before = sizeBytes();
        long endOffset = log.endOffset;
        Segments segments = log.segments;
        for (Segment segment : segments.all()) {
            copyGrowth(segment);
            copiedUpTo = Math.min(segments.ceilingOf(segment), endOffset);
            if (!segment.equals(segments.active())) {
                copyWhole(segment.name().file(SegmentName.OFFSET_INDEX));
                copyWhole(segment.name().file(SegmentName.TIME_INDEX));
            }
        }
        return sizeBytes() - before;
    }

    private void copyGrowth(Segment segment) throws IOException {
        int sizeBytes = segment.sizeBytes();
        int copied = copiedBytesBySegment.getOrDefault(segment.baseOffset(), -1);
        if (copied == sizeBytes) {
            return;
        }
        Path copy = future.resolve(segment.file().path().getFileName());
        if (!segment.file().retain()) {
            throw new ClosedChannelException();
        }
        try (FileChannel channel = target.disk().open(copy, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            int position = Math.max(0, copied);
            do {
                Pace pace = awaitTurn();
                int runBytes = Math.min(pace.limits() ? THROTTLED_RUN_BYTES : RUN_BYTES, sizeBytes - position);
                pace.spend(runBytes, !mayWait);
                segment.file().copyTo(channel.position(position), position, runBytes);
                position += runBytes;
                copiedBytesBySegment.put(segment.baseOffset(), position);
            } while (position < sizeBytes);
            Files.setLastModifiedTime(
                    copy, Files.getLastModifiedTime(segment.file().path()));
            channel.force(true);
        } finally {
            segment.file().release();
        }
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
