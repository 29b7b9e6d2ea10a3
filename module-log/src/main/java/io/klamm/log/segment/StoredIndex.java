package io.klamm.log.segment;

import com.google.common.primitives.Ints;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.SharedFile;
import io.klamm.log.disk.SystemDisk;
import java.io.IOException;
import java.nio.file.Files;

/** Reads one of a segment's two indexes for a tool, and checks its entries as a broker does before it uses one. */
public final class StoredIndex implements AutoCloseable {
    /** The {@code value} is the batch's position in an offset index, and its timestamp in a time index. */
    public record Entry(long offset, long value) {}

    /** Hears of each entry in turn. */
    public interface Visitor {
        void visit(Entry entry) throws IOException;
    }

    private final SegmentName name;
    private final boolean byTime;
    private final SharedFile log;
    private final SegmentIndex index;

    public StoredIndex(SegmentName name, boolean byTime) {
        Disk disk = new SystemDisk();
        this.name = name;
        this.byTime = byTime;
        log = SharedFile.readOnly(disk, name.file(SegmentName.LOG));
        index = new SegmentIndex(disk, name, log);
    }

    /** False if the file does not consist of whole entries. */
    public boolean scan(Visitor visitor) throws IOException {
        return index.scan(
                byTime,
                entry -> visitor.visit(
                        byTime
                                ? new Entry(name.baseOffset() + entry.value(), entry.key())
                                : new Entry(name.baseOffset() + entry.key(), entry.value())));
    }

    /** Whether the segment has the batch that an entry of {@link #scan} names. */
    public boolean matches(Entry entry) throws IOException {
        long relative = entry.offset() - name.baseOffset();
        int sizeBytes = Ints.saturatedCast(Files.size(log.path()));
        try {
            if (byTime) {
                index.checkedTimePosition(new IndexFile.Entry(0, entry.value(), (int) relative), sizeBytes);
            } else {
                index.checkedPosition(new IndexFile.Entry(0, relative, (int) entry.value()), sizeBytes);
            }
            return true;
        } catch (StaleIndexException mismatch) {
            return false;
        }
    }

    @Override
    public void close() {
        log.retire();
    }
}
