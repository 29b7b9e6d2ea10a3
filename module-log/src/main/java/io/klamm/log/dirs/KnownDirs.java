package io.klamm.log.dirs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.log.disk.CheckpointFile;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Each log dir lists its siblings. One that is listed and has no {@code meta.properties} is most likely a disk that is
 * not mounted, and must not be taken for a new, empty dir.
 */
final class KnownDirs {
    static final String FILE = ".klamm-dirs";

    private KnownDirs() {}

    /** Takes offline each of {@code dirs} that has lost its content. */
    static void failVanished(List<LogDir> dirs) {
        Set<String> known = new HashSet<>();
        for (LogDir dir : dirs) {
            try {
                if (Files.isRegularFile(dir.path().resolve(FILE))) {
                    CheckpointFile.read(dir.path().resolve(FILE), 1, words -> words.get(0))
                            .ifPresent(known::addAll);
                }
            } catch (IOException e) {
                dir.health().fail(e);
            }
        }
        for (LogDir dir : dirs) {
            Path meta = dir.path().resolve(MetaFiles.FILE);
            if (known.contains(nameOf(dir)) && !Files.exists(meta)) {
                dir.health()
                        .fail(
                                new NoSuchFileException(
                                        meta.toString(),
                                        null,
                                        "it was there before; mount the disk, or create this as an empty file to begin the dir anew"));
            }
        }
    }

    /** The list's content, of those of {@code dirs} that have been in use. */
    static ByteBuffer format(List<LogDir> dirs) {
        return CheckpointFile.format(dirs.stream()
                .filter(dir ->
                        !dir.health().isOnline() || Files.exists(dir.path().resolve(MetaFiles.FILE)))
                .map(KnownDirs::nameOf)
                .toList());
    }

    private static String nameOf(LogDir dir) {
        return URLEncoder.encode(dir.path().toString(), UTF_8).replace("%2F", "/");
    }
}
