package io.klamm.log.segment;

import com.google.common.collect.Comparators;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.SharedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;

/** Writes a segment that is to replace others, in large runs. One thread uses it. */
public final class SegmentDraft implements AutoCloseable {
    private final Disk disk;
    private final SegmentName name;
    private final int indexIntervalBytes;
    private final FileChannel channel;
    private final SegmentIndex index;
    private final ByteBuffer buffer;
    private int sizeBytes;

    public SegmentDraft(Disk disk, SegmentName name, int indexIntervalBytes, int bufferBytes) throws IOException {
        this.disk = disk;
        this.name = name;
        this.indexIntervalBytes = indexIntervalBytes;
        name.delete(disk);
        index = new SegmentIndex(disk, name, new SharedFile(disk, name.file(SegmentName.LOG)));
        index.clear();
        buffer = ByteBuffer.allocate(bufferBytes);
        channel = disk.open(name.file(SegmentName.LOG), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    /** Adds a batch that spans from 0 to its limit. */
    public void add(ByteBuffer batch) throws IOException {
        index.makeRoom();
        index.add(BatchHeader.read(batch, 0, sizeBytes), indexIntervalBytes);
        sizeBytes = Math.addExact(sizeBytes, batch.limit());
        for (int copied = 0; copied < batch.limit(); ) {
            int runBytes = Math.min(buffer.remaining(), batch.limit() - copied);
            buffer.put(batch.slice(copied, runBytes));
            copied += runBytes;
            if (!buffer.hasRemaining()) {
                drain();
            }
        }
    }

    /** Makes it complete and durable, with the aborted transactions and the age of the segments that it replaces. */
    public void finish(List<Segment> replaced) throws IOException {
        drain();
        index.finish();
        FileTime changed = FileTime.fromMillis(0);
        for (Segment segment : replaced) {
            changed = Comparators.max(
                    changed, Files.getLastModifiedTime(segment.file().path()));
            addAborted(segment.name().file(SegmentName.TXN_INDEX));
        }
        Files.setLastModifiedTime(name.file(SegmentName.LOG), changed);
        for (String kind : SegmentName.KINDS) {
            if (Files.exists(name.file(kind))) {
                disk.sync(name.file(kind));
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private void addAborted(Path txnIndex) throws IOException {
        if (Files.exists(txnIndex)) {
            try (FileChannel target =
                    disk.open(name.file(SegmentName.TXN_INDEX), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                Files.copy(txnIndex, Channels.newOutputStream(target.position(target.size())));
            }
        }
    }

    private void drain() throws IOException {
        buffer.flip();
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
        buffer.clear();
    }
}
