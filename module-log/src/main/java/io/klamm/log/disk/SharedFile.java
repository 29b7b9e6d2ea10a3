package io.klamm.log.disk;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that many threads use at explicit positions. It is open only while it is in use, and an interrupt, which makes
 * the JDK close the channel under everyone, costs a reopening and nothing else. Its monitor guards its fields and is
 * never held while the disk is waited for.
 */
public final class SharedFile {
    private static final Logger LOG = LoggerFactory.getLogger(SharedFile.class);
    private static final int MAX_REOPENINGS = 100;

    /** Safe to repeat. */
    private interface Operation {
        long applyTo(FileChannel channel) throws IOException;
    }

    private final Disk disk;
    private final Path path;
    private final boolean writable;
    private final OpenFiles openFiles;
    private volatile @Nullable FileChannel channel;
    private int users;
    private boolean usedLately;
    private boolean retired;

    public SharedFile(Disk disk, Path path) {
        this(disk, path, true, OpenFiles.OF_PROCESS);
    }

    SharedFile(Disk disk, Path path, boolean writable, OpenFiles openFiles) {
        this.openFiles = openFiles;
        this.disk = disk;
        this.path = path;
        this.writable = writable;
    }

    /** For a tool, which may have no right to write. */
    public static SharedFile readOnly(Disk disk, Path path) {
        return new SharedFile(disk, path, false, OpenFiles.OF_PROCESS);
    }

    public Path path() {
        return path;
    }

    /** Keeps the file open until {@link #release}. False if it is retired. */
    public synchronized boolean retain() {
        if (retired) {
            return false;
        }
        users++;
        usedLately = true;
        return true;
    }

    public void release() {
        FileChannel unused;
        synchronized (this) {
            if (--users < 0) {
                throw new IllegalStateException(path + " was released more often than retained");
            }
            unused = retired ? takeIfUnused() : null;
        }
        close(unused);
    }

    /** Admits no new user, and closes the file when the last one leaves. Call it before the file is renamed. */
    public void retire() {
        synchronized (this) {
            retired = true;
        }
        closeIfUnused();
    }

    public synchronized boolean isRetired() {
        return retired;
    }

    public boolean isOpen() {
        FileChannel current = channel;
        return current != null && current.isOpen();
    }

    public void closeIfUnused() {
        close(takeIfUnused());
    }

    /** Closes the file if nobody has retained it since the last call. */
    public void closeIfIdle() {
        FileChannel idle;
        synchronized (this) {
            idle = usedLately ? null : takeIfUnused();
            usedLately = false;
        }
        close(idle);
    }

    /** Opens the file if need be. The channel stays open for as long as the caller has the file retained. */
    public FileChannel channel() throws IOException {
        FileChannel current = channel;
        if (current != null && current.isOpen()) {
            return current;
        }
        if (isRetired()) {
            throw new ClosedChannelException();
        }
        openFiles.makeRoom();
        FileChannel opened = writable ? disk.open(path, READ, WRITE) : disk.open(path, READ);
        synchronized (this) {
            current = channel;
            // Once it is retired, the name may belong to another file.
            if (!retired && (current == null || !current.isOpen())) {
                channel = opened;
                openFiles.opened(this);
                return opened;
            }
        }
        close(opened);
        return channel();
    }

    public long size() throws IOException {
        return run(FileChannel::size);
    }

    /** Fills the rest of {@code target}. */
    public void read(ByteBuffer target, long position) throws IOException {
        int start = target.position();
        run(open -> {
            target.position(start);
            while (target.hasRemaining()) {
                if (open.read(target, position + target.position() - start) < 0) {
                    throw new EOFException(path + " ends before byte " + (position + target.limit() - start));
                }
            }
            return 0;
        });
    }

    /** Writes the rest of {@code source}. */
    public void write(ByteBuffer source, long position) throws IOException {
        int start = source.position();
        run(open -> {
            source.position(start);
            while (source.hasRemaining()) {
                open.write(source, position + source.position() - start);
            }
            return 0;
        });
    }

    /** Appends a range to {@code target}, at that channel's own position. */
    public void copyTo(FileChannel target, long position, long sizeBytes) throws IOException {
        for (long copied = 0; copied < sizeBytes; ) {
            long runBytes = channel().transferTo(position + copied, sizeBytes - copied, target);
            if (runBytes <= 0) {
                throw new DamagedDataException(path, position + copied, "the file is shorter than it was");
            }
            copied += runBytes;
        }
    }

    public void truncate(long sizeBytes) throws IOException {
        run(open -> open.truncate(sizeBytes).size());
    }

    /** Throws {@link SyncFailedException} if written bytes may be lost, which no retry can tell or put right */
    public void sync() throws IOException {
        run(open -> {
            try {
                open.force(false);
                return 0;
            } catch (ClosedChannelException e) {
                throw e;
            } catch (IOException e) {
                throw new SyncFailedException(path + " could not be flushed: " + e);
            }
        });
    }

    private long run(Operation operation) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            for (int reopenings = 0; ; reopenings++) {
                try {
                    return operation.applyTo(channel());
                } catch (ClosedChannelException e) {
                    interrupted |= Thread.interrupted();
                    if (reopenings == MAX_REOPENINGS || isRetired()) {
                        throw e;
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized @Nullable FileChannel takeIfUnused() {
        if (users > 0) {
            return null;
        }
        FileChannel unused = channel;
        channel = null;
        if (unused != null) {
            openFiles.closed(this);
        }
        return unused;
    }

    private void close(@Nullable FileChannel unused) {
        try {
            if (unused != null) {
                unused.close();
            }
        } catch (IOException e) {
            LOG.warn("Could not close {}: {}", path, e.toString());
        }
    }
}
