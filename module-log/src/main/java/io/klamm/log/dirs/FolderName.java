package io.klamm.log.dirs;

import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;

/** The name of a replica's folder, which tells its partition and its role. */
record FolderName(TopicPartition partition, Role role) {
    private static final int MAX_LENGTH = 255;
    private static final Pattern NAME =
            Pattern.compile("([a-zA-Z0-9._-]+)-(0|[1-9][0-9]{0,8})(?:\\.[0-9a-f]{32}-(delete|future|stray))?");

    enum Role {
        LIVE,
        DELETE,
        FUTURE,
        STRAY
    }

    static Optional<FolderName> of(Path folder) {
        Matcher name = NAME.matcher(folder.getFileName().toString());
        if (!name.matches()) {
            return Optional.empty();
        }
        Role role =
                name.group(3) == null ? Role.LIVE : Role.valueOf(name.group(3).toUpperCase(Locale.ROOT));
        return Optional.of(new FolderName(new TopicPartition(name.group(1), Integer.parseInt(name.group(2))), role));
    }

    /** The partitions that have a live folder in {@code dir}. */
    static List<TopicPartition> liveIn(Path dir) throws IOException {
        return Disk.list(dir).stream()
                .filter(Files::isDirectory)
                .flatMap(entry -> of(entry).stream())
                .filter(name -> name.role() == Role.LIVE)
                .map(FolderName::partition)
                .toList();
    }

    /** A new name in {@code dir} for any role but the live one. A long topic name is cut to fit. */
    static Path unique(Path dir, TopicPartition partition, Role role) {
        String ending =
                "-" + partition.partition() + "." + UUID.randomUUID().toString().replace("-", "") + "-"
                        + role.name().toLowerCase(Locale.ROOT);
        String topic = partition.topic();
        return dir.resolve(topic.substring(0, Math.min(topic.length(), MAX_LENGTH - ending.length())) + ending);
    }
}
