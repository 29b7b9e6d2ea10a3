package io.klamm.log.segment;

import com.google.common.collect.Comparators;
import io.klamm.log.Abort;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.SharedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;

/** Writes a segment that is to replace others, in large runs. One thread uses it. */
public final class SegmentDraft implements AutoCloseable {
    private static final int ABORTS_PER_WRITE = 1_024;

    private final Disk disk;
    private final SegmentName name;
    private final int indexIntervalBytes;
    private final FileChannel channel;
    private final SegmentIndex index;
    private final ByteBuffer buffer;
    private final List<Abort> aborts = new ArrayList<>();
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

    /** Adds what the marker that was added last aborts. */
    public void add(Abort abort) throws IOException {
        aborts.add(abort);
        if (aborts.size() == ABORTS_PER_WRITE) {
            writeAborts();
        }
    }

    /** Makes it complete and durable, with the age of the segments that it replaces. */
    public void finish(List<Segment> replaced) throws IOException {
        drain();
        index.finish();
        FileTime changed = FileTime.fromMillis(0);
        for (Segment segment : replaced) {
            changed = Comparators.max(
                    changed, Files.getLastModifiedTime(segment.file().path()));
        }
        // Even an empty file is needed, to take the place of the old one.
        if (!aborts.isEmpty()
                || (Files.exists(name.with("").file(SegmentName.TXN_INDEX))
                        && !Files.exists(name.file(SegmentName.TXN_INDEX)))) {
            writeAborts();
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

    private void writeAborts() throws IOException {
        AbortFile.append(disk, name.file(SegmentName.TXN_INDEX), aborts);
        aborts.clear();
    }

    private void drain() throws IOException {
        buffer.flip();
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
        buffer.clear();
    }
}
