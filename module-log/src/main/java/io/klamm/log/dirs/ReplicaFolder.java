package io.klamm.log.dirs;

import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.ReadOnlyDisk;
import io.klamm.log.partition.TopicIdFile;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * A replica's folder that no log has open.
 *
 * @param recoveryPoint the records below it were flushed
 */
public record ReplicaFolder(Path path, TopicPartition partition, long recoveryPoint) {
    private static final int WINDOW_BYTES = 1 << 20;

    /**
     * What a folder was found to hold.
     *
     * @param damage one sentence for each segment that is damaged where it was flushed
     * @param cut where the part that was not flushed stops being whole, which is where a start cuts the log
     */
    public record Contents(long sizeBytes, List<String> damage, Optional<String> cut) {}

    /** Nothing in a folder from before Kafka 2.8. */
    public Optional<Uuid> topicId() throws IOException {
        return TopicIdFile.read(path);
    }

    /** Ties the folder to the topic that has {@code id}. */
    public void label(Disk disk, Uuid id) throws IOException {
        TopicIdFile.write(disk, path, id);
    }

    /** Reads every batch against its checksum, and changes nothing. A buffer lasts until {@code onBatch} returns. */
    public Contents read(Consumer<ByteBuffer> onBatch) throws IOException {
        List<Long> baseOffsets = SegmentName.offsetsOf(Disk.list(path), SegmentName.LOG);
        List<String> damage = new ArrayList<>();
        long sizeBytes = 0;
        for (long baseOffset : baseOffsets) {
            Segment segment = Segment.existing(new ReadOnlyDisk(), SegmentName.of(path, baseOffset));
            long endOffset = baseOffset;
            try (BatchScanner batches = segment.scan(0, WINDOW_BYTES)) {
                for (BatchHeader batch = batches.next(); batch != null; batch = batches.next()) {
                    onBatch.accept(batches.bytes(batch));
                    endOffset = batch.lastOffset() + 1;
                    sizeBytes += batch.sizeBytes();
                }
            } catch (DamagedDataException e) {
                if (endOffset >= recoveryPoint) {
                    return new Contents(sizeBytes, damage, Optional.of(String.valueOf(e.getMessage())));
                }
                damage.add(String.valueOf(e.getMessage()));
            } finally {
                segment.file().retire();
            }
        }
        return new Contents(sizeBytes, damage, Optional.empty());
    }
}
