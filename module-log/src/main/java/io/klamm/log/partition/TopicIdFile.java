package io.klamm.log.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.Uuid;

/** {@code partition.metadata}, which ties a replica's folder to one topic among those that have had its name. */
public final class TopicIdFile {
    static final String FILE = "partition.metadata";

    private static final int MAX_BYTES = 1024;
    private static final Pattern CONTENT = Pattern.compile("version: 0\\Rtopic_id: ([\\w-]{22})\\s*");

    private TopicIdFile() {}

    /** Nothing if the file is missing or garbled. */
    public static Optional<Uuid> read(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.exists(file) || Files.size(file) > MAX_BYTES) {
            return Optional.empty();
        }
        Matcher content = CONTENT.matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
        return content.matches() ? Optional.of(Uuid.fromString(content.group(1))) : Optional.empty();
    }

    public static void write(Disk disk, Path folder, Uuid topicId) throws IOException {
        disk.replace(folder.resolve(FILE), UTF_8.encode("version: 0\ntopic_id: " + topicId));
    }
}
