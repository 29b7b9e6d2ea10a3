package io.klamm.log.compaction;

import io.klamm.log.disk.Disk;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A scratch file of numbers that is written once, and then read from its start any number of times. */
final class LongFile implements Closeable {
    private static final int BUFFER_BYTES = 16 << 10;

    private final Disk disk;
    private final Path path;
    private final FileChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    private long count;
    private long left = -1;

    LongFile(Disk disk, Path path) throws IOException {
        this.disk = disk;
        this.path = path;
        channel = disk.open(
                path,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
    }

    void add(long number) throws IOException {
        if (!buffer.hasRemaining()) {
            drain();
        }
        buffer.putLong(number);
        count++;
    }

    void rewind() throws IOException {
        if (left < 0) {
            drain();
        }
        channel.position(0);
        buffer.limit(0);
        left = count;
    }

    boolean hasNext() {
        return left > 0;
    }

    long next() throws IOException {
        while (buffer.remaining() < Long.BYTES) {
            if (channel.read(buffer.compact()) < 0) {
                throw new EOFException(path + " is shorter than it was written");
            }
            buffer.flip();
        }
        left--;
        return buffer.getLong();
    }

    @Override
    public void close() throws IOException {
        channel.close();
        disk.delete(path);
    }

    private void drain() throws IOException {
        buffer.flip();
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
        buffer.clear();
    }
}
