package io.klamm.log.dirs;

import com.google.common.collect.Maps;
import io.klamm.log.disk.Disk;
import io.klamm.log.partition.Move;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the replica folders in the log dirs at a start, and settles the moves and deletions that a stop cut short. */
final class DirScan {
    private static final Logger LOG = LoggerFactory.getLogger(DirScan.class);

    /** The dirs that hold a live folder of each partition. More than one is a fault. */
    final Map<TopicPartition, List<LogDir>> live = new HashMap<>();

    /** Where each unfinished move was going. */
    final Map<TopicPartition, LogDir> moves = new HashMap<>();

    private record Copy(LogDir dir, Path folder, TopicPartition partition) {}

    DirScan(LogDirs dirs) {
        List<Copy> copies = new ArrayList<>();
        for (LogDir dir : dirs.online()) {
            try {
                list(dir, copies);
            } catch (IOException e) {
                dir.health().fail(e);
            }
        }
        for (Copy copy : copies) {
            try {
                settle(copy, dirs.areAllOnline());
            } catch (IOException e) {
                copy.dir().health().fail(e);
            }
        }
        for (LogDir dir : dirs.online()) {
            try {
                dir.found(Maps.filterValues(live, holders -> holders.contains(dir))
                        .keySet());
            } catch (IOException e) {
                dir.health().fail(e);
            }
        }
    }

    private void list(LogDir dir, List<Copy> copies) throws IOException {
        for (Path entry : Disk.list(dir.path())) {
            FolderName name = FolderName.of(entry).orElse(null);
            if (name == null || !Files.isDirectory(entry)) {
                continue;
            }
            switch (name.role()) {
                case LIVE -> addLive(name.partition(), dir);
                case DELETE -> dir.removeLater(entry, 0);
                case FUTURE -> copies.add(new Copy(dir, entry, name.partition()));
                case STRAY -> LOG.warn("{} was set aside and is not served; remove it if it is not needed", entry);
            }
        }
    }

    private void settle(Copy copy, boolean allOnline) throws IOException {
        if (live.containsKey(copy.partition())) {
            copy.dir().disk().delete(copy.folder().resolve(Move.COMPLETE));
            copy.dir().disk().deleteFolder(copy.folder());
            moves.put(copy.partition(), copy.dir());
        } else if (allOnline && Files.exists(copy.folder().resolve(Move.COMPLETE))) {
            Path folder = copy.dir().folderOf(copy.partition());
            copy.dir().disk().rename(copy.folder(), folder);
            copy.dir().disk().syncFolder(copy.dir().path());
            copy.dir().disk().delete(folder.resolve(Move.COMPLETE));
            addLive(copy.partition(), copy.dir());
        } else {
            LOG.warn("{} is a copy whose original is not to be found; it is kept and not served", copy.folder());
        }
    }

    private void addLive(TopicPartition partition, LogDir dir) {
        live.computeIfAbsent(partition, unused -> new ArrayList<>()).add(dir);
    }
}
