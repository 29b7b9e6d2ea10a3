package io.klamm.log.segment;

import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Names the files of one segment.
 *
 * @param suffix empty, or the step of a replacement that the files are in
 */
public record SegmentName(Path folder, long baseOffset, String suffix) {
    public static final String LOG = ".log";
    public static final String OFFSET_INDEX = ".index";
    public static final String TIME_INDEX = ".timeindex";
    public static final String TXN_INDEX = ".txnindex";
    public static final String SNAPSHOT = ".snapshot";

    /** A segment's files. The log comes last, so that renaming it is the step that counts. */
    public static final List<String> KINDS = List.of(OFFSET_INDEX, TIME_INDEX, TXN_INDEX, LOG);

    public static final String DRAFT = ".tmp";
    public static final String CLEANED = ".cleaned";
    public static final String SWAP = ".swap";
    public static final String DELETED = ".deleted";

    private static final int DIGITS = 20;
    private static final Pattern OFFSET = Pattern.compile("0[0-8][0-9]{18}");

    public static SegmentName of(Path folder, long baseOffset) {
        return new SegmentName(folder, baseOffset, "");
    }

    /** The offsets that name those of {@code files} which are an offset and {@code ending}, in order. */
    public static List<Long> offsetsOf(Collection<Path> files, String ending) {
        return files.stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.length() == DIGITS + ending.length() && name.endsWith(ending))
                .map(name -> name.substring(0, DIGITS))
                .filter(OFFSET.asMatchPredicate())
                .map(Long::valueOf)
                .sorted()
                .toList();
    }

    public Path file(String kind) {
        String digits = Long.toString(baseOffset);
        return folder.resolve("0".repeat(DIGITS - digits.length()) + digits + kind + suffix);
    }

    public SegmentName with(String otherSuffix) {
        return new SegmentName(folder, baseOffset, otherSuffix);
    }

    /** Renames those of the files that exist. */
    public void renameTo(SegmentName target, Disk disk) throws IOException {
        for (String kind : KINDS) {
            if (Files.exists(file(kind))) {
                disk.rename(file(kind), target.file(kind));
            }
        }
    }

    public void delete(Disk disk) throws IOException {
        for (String kind : KINDS) {
            disk.delete(file(kind));
        }
    }
}
