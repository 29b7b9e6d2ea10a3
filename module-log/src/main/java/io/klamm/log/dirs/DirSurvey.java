package io.klamm.log.dirs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.klamm.core.identity.DirOwner;
import io.klamm.log.disk.ReadOnlyDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** Log dirs as they were at one moment, read without a lock and without a change. */
public final class DirSurvey implements DirOwner {
    private final MetaFiles meta;
    private final List<ReplicaFolder> folders = new ArrayList<>();

    /**
     * @param unreadable takes each dir that is left out
     * @throws BootException for the dirs of Kafka in KRaft mode
     */
    public DirSurvey(List<Path> dirs, BiConsumer<Path, IOException> unreadable) {
        Map<Path, Properties> byDir = new LinkedHashMap<>();
        for (Path dir : dirs) {
            try {
                byDir.put(dir, MetaFiles.read(dir));
                Checkpoints checkpoints = new Checkpoints(new ReadOnlyDisk(), dir);
                checkpoints.read();
                for (TopicPartition partition : FolderName.liveIn(dir)) {
                    long flushedUpTo = checkpoints.marksOf(partition).recoveryPoint();
                    folders.add(new ReplicaFolder(dir.resolve(partition.toString()), partition, flushedUpTo));
                }
            } catch (IOException e) {
                unreadable.accept(dir, e);
            }
        }
        meta = new MetaFiles(byDir);
    }

    /** Of a broker's dirs, before its logs are loaded. One that cannot be read goes offline. */
    public static DirSurvey of(LogDirs dirs) {
        Map<Path, LogDir> online = Maps.uniqueIndex(dirs.online(), LogDir::path);
        return new DirSurvey(
                List.copyOf(online.keySet()),
                (path, failure) -> requireNonNull(online.get(path)).health().report(failure));
    }

    /** Without those that are being deleted, are being moved in, or were set aside. */
    public List<ReplicaFolder> folders() {
        return List.copyOf(folders);
    }

    @Override
    public OptionalInt brokerId() {
        return meta.brokerId();
    }

    @Override
    public Optional<String> clusterId() {
        return meta.clusterId();
    }

    @Override
    public Set<String> topics() {
        return folders.stream().map(folder -> folder.partition().topic()).collect(Collectors.toSet());
    }
}
