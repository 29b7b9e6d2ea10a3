package io.klamm.log.dirs;

import com.google.common.collect.Maps;
import io.klamm.log.disk.CheckpointFile;
import io.klamm.log.disk.Disk;
import io.klamm.log.partition.Marks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The four files in which a log dir keeps its logs' {@link Marks}. Its monitor guards it. */
final class Checkpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);

    enum Kind {
        START("log-start-offset-checkpoint"),
        RECOVERY_POINT("recovery-point-offset-checkpoint"),
        HIGH_WATERMARK("replication-offset-checkpoint"),
        CLEANED("cleaner-offset-checkpoint");

        private final String fileName;

        Kind(String fileName) {
            this.fileName = fileName;
        }

        private long of(Marks marks) {
            return switch (this) {
                case START -> marks.startOffset();
                case RECOVERY_POINT -> Math.max(0, marks.recoveryPoint());
                case HIGH_WATERMARK -> marks.highWatermark();
                case CLEANED -> marks.cleanedUpTo();
            };
        }
    }

    private final Disk disk;
    private final Path dir;

    /** What each file holds, where that is known. */
    private final Map<Kind, Map<TopicPartition, Long>> stored = new EnumMap<>(Kind.class);

    Checkpoints(Disk disk, Path dir) {
        this.disk = disk;
        this.dir = dir;
    }

    synchronized void read() throws IOException {
        for (Kind kind : Kind.values()) {
            Path file = dir.resolve(kind.fileName);
            Optional<List<Map.Entry<TopicPartition, Long>>> lines = CheckpointFile.read(
                    file,
                    3,
                    words -> Map.entry(
                            new TopicPartition(words.get(0), Integer.parseInt(words.get(1))),
                            Long.parseUnsignedLong(words.get(2))));
            if (lines.isPresent()) {
                stored.put(
                        kind,
                        lines.get().stream()
                                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::min)));
            } else if (Files.exists(file) && Files.size(file) > 0) {
                LOG.warn("{} is garbled, and is ignored", file);
            }
        }
    }

    synchronized Marks marksOf(TopicPartition partition) {
        return new Marks(
                offset(Kind.START, partition),
                stored.containsKey(Kind.RECOVERY_POINT) ? offset(Kind.RECOVERY_POINT, partition) : -1,
                offset(Kind.HIGH_WATERMARK, partition),
                offset(Kind.CLEANED, partition));
    }

    /** Writes those of the files whose content would change. */
    synchronized void write(Set<Kind> kinds, Supplier<Map<TopicPartition, Marks>> current) throws IOException {
        Map<TopicPartition, Marks> marks = current.get();
        Map<Kind, Map<TopicPartition, Long>> changed = new EnumMap<>(Kind.class);
        for (Kind kind : kinds) {
            Map<TopicPartition, Long> offsets = new HashMap<>(Maps.transformValues(marks, kind::of));
            if (kind == Kind.START || kind == Kind.CLEANED) {
                offsets.values().removeIf(offset -> offset == 0);
            }
            if (!offsets.equals(stored.get(kind))) {
                changed.put(kind, offsets);
            }
        }
        for (Map.Entry<Kind, Map<TopicPartition, Long>> file : changed.entrySet()) {
            List<String> lines = file.getValue().entrySet().stream()
                    .map(line -> line.getKey().topic() + " " + line.getKey().partition() + " " + line.getValue())
                    .toList();
            disk.replaceSynced(dir.resolve(file.getKey().fileName), CheckpointFile.format(lines));
        }
        if (!changed.isEmpty()) {
            disk.syncFolder(dir);
            stored.putAll(changed);
        }
    }

    private long offset(Kind kind, TopicPartition partition) {
        return Math.max(0, stored.getOrDefault(kind, Map.of()).getOrDefault(partition, 0L));
    }
}
