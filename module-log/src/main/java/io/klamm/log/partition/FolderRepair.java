package io.klamm.log.partition;

import io.klamm.log.disk.Disk;
import io.klamm.log.segment.BatchHeader;
import io.klamm.log.segment.BatchScanner;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes or undoes what a crash left half done in a replica's folder, by Klamm or by Kafka. */
final class FolderRepair {
    private static final Logger LOG = LoggerFactory.getLogger(FolderRepair.class);
    private static final List<String> LEFTOVERS =
            List.of(SegmentName.SWAP, SegmentName.CLEANED, SegmentName.DELETED, SegmentName.DRAFT);

    private FolderRepair() {}

    /** Returns the files that remain. */
    static List<Path> run(Disk disk, Path folder) throws IOException {
        List<Path> files = Disk.list(folder);
        if (files.stream().noneMatch(FolderRepair::isLeftover)) {
            return withoutOrphans(disk, folder, files);
        }
        // Kafka replaces one segment by several, which count only once none of them is still being written.
        long unfinishedFrom = SegmentName.offsetsOf(files, SegmentName.LOG + SegmentName.CLEANED).stream()
                .findFirst()
                .orElse(Long.MAX_VALUE);
        for (long baseOffset : SegmentName.offsetsOf(files, SegmentName.LOG + SegmentName.SWAP)) {
            SegmentName swap = new SegmentName(folder, baseOffset, SegmentName.SWAP);
            if (baseOffset < unfinishedFrom) {
                finishSwap(disk, swap, SegmentName.offsetsOf(files, SegmentName.LOG));
            } else {
                swap.delete(disk);
            }
        }
        for (Path file : Disk.list(folder)) {
            if (isLeftover(file)) {
                disk.delete(file);
            }
        }
        disk.syncFolder(folder);
        return withoutOrphans(disk, folder, Disk.list(folder));
    }

    private static void finishSwap(Disk disk, SegmentName swap, List<Long> baseOffsets) throws IOException {
        long lastOffset = swap.baseOffset();
        Segment segment = Segment.existing(disk, swap);
        try (BatchScanner batches = segment.scan(0, BatchScanner.HEADERS_WINDOW_BYTES)) {
            for (BatchHeader batch = batches.next(); batch != null; batch = batches.next()) {
                lastOffset = batch.lastOffset();
            }
        } finally {
            segment.file().retire();
        }
        for (long baseOffset : baseOffsets) {
            if (baseOffset > swap.baseOffset() && baseOffset <= lastOffset) {
                SegmentName.of(swap.folder(), baseOffset).delete(disk);
            }
        }
        disk.syncFolder(swap.folder());
        swap.renameTo(swap.with(""), disk);
    }

    private static List<Path> withoutOrphans(Disk disk, Path folder, List<Path> files) throws IOException {
        Set<Long> segments = Set.copyOf(SegmentName.offsetsOf(files, SegmentName.LOG));
        for (String kind : SegmentName.KINDS) {
            for (long baseOffset : SegmentName.offsetsOf(files, kind)) {
                if (!segments.contains(baseOffset)) {
                    LOG.warn(
                            "{} is missing, so its {} file is removed",
                            SegmentName.of(folder, baseOffset).file(SegmentName.LOG),
                            kind);
                    disk.delete(SegmentName.of(folder, baseOffset).file(kind));
                }
            }
        }
        return files;
    }

    private static boolean isLeftover(Path file) {
        return LEFTOVERS.stream().anyMatch(file.getFileName().toString()::endsWith);
    }
}
