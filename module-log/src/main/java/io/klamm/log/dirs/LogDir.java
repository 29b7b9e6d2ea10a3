package io.klamm.log.dirs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.core.time.Scheduler;
import io.klamm.log.disk.DirHealth;
import io.klamm.log.disk.Disk;
import io.klamm.log.partition.DirCounts;
import io.klamm.log.partition.Home;
import io.klamm.log.partition.Marks;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.TopicPartition;

/** One of {@code log.dirs}, and the replicas in it. Any thread may call it. */
public final class LogDir implements Home {
    static final String CLEAN_STOP = ".kafka_cleanshutdown";

    private static final long CHECKPOINT_DELAY_MS = 500;

    private final Path path;
    private final Disk disk;
    private final DirHealth health;
    private final DirCounts counts = new DirCounts();
    private final Scheduler scheduler;
    private final Trash trash;
    private final Reserve reserve;
    private final Checkpoints checkpoints;
    private final AtomicBoolean checkpointPlanned = new AtomicBoolean();

    /** Its logs, and those that are being copied here. */
    private final Map<TopicPartition, PartitionLog> logs = new ConcurrentHashMap<>();

    /** The folders that are not loaded, or cannot be. Their marks must outlast the checkpoints written meanwhile. */
    private final Map<TopicPartition, Marks> unloaded = new ConcurrentHashMap<>();

    private volatile boolean writesCheckpoints;

    LogDir(Path path, Disk disk, DirHealth health, Scheduler scheduler) {
        this.path = path;
        this.disk = disk;
        this.health = health;
        this.scheduler = scheduler;
        trash = new Trash(disk, health, scheduler);
        reserve = new Reserve(disk, path, health);
        checkpoints = new Checkpoints(disk, path);
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public Disk disk() {
        return disk;
    }

    @Override
    public DirHealth health() {
        return health;
    }

    @Override
    public DirCounts counts() {
        return counts;
    }

    @Override
    public void removeLater(Path doomed, long delayMs) {
        trash.add(doomed, delayMs);
    }

    @Override
    public void inBackground(Runnable work) {
        scheduler.choreAfter(0, work);
    }

    @Override
    public void checkpoint() throws IOException {
        checkpoint(EnumSet.allOf(Checkpoints.Kind.class));
    }

    @Override
    public void checkpointSoon() {
        if (checkpointPlanned.compareAndSet(false, true)) {
            scheduler.choreAfter(CHECKPOINT_DELAY_MS, () -> {
                checkpointPlanned.set(false);
                checkpointOrReport(EnumSet.allOf(Checkpoints.Kind.class));
            });
        }
    }

    /** The logs that it serves. */
    public List<PartitionLog> logs() {
        String name = path.toString();
        return logs.values().stream().filter(log -> log.dir().equals(name)).toList();
    }

    Path folderOf(TopicPartition partition) {
        return path.resolve(partition.toString());
    }

    int replicaCount() {
        return logs.size() + unloaded.size();
    }

    /** Finds out whether the disk is full, and if so frees what it can. */
    void tendRoom() {
        if (health.isOnline()) {
            reserve.tend();
            trash.emptyIfFull();
        }
    }

    Map<TopicPartition, Marks> unloaded() {
        return Map.copyOf(unloaded);
    }

    /** Reads the marks of the folders that are there. From now on checkpoints are written. */
    void found(Collection<TopicPartition> partitions) throws IOException {
        checkpoints.read();
        partitions.forEach(partition -> unloaded.put(partition, checkpoints.marksOf(partition)));
        disk.delete(path.resolve(CLEAN_STOP));
        writesCheckpoints = true;
    }

    /** Makes sure that a new log does not inherit the marks of one that had its name. */
    void clearMarksOf(TopicPartition partition) throws IOException {
        Marks left = checkpoints.marksOf(partition);
        if (!left.equals(Marks.NEW) && !left.equals(new Marks(0, -1, 0, 0))) {
            checkpoint();
        }
    }

    void add(PartitionLog log) {
        synchronized (checkpoints) {
            logs.put(log.partition(), log);
            unloaded.remove(log.partition());
        }
    }

    void remove(TopicPartition partition) {
        logs.remove(partition);
        unloaded.remove(partition);
    }

    void removeIfHeld(PartitionLog log) {
        logs.remove(log.partition(), log);
    }

    void checkpointOrReport(Set<Checkpoints.Kind> kinds) {
        try {
            checkpoint(kinds);
        } catch (IOException e) {
            health.report(e);
        }
    }

    /** Call it once its logs are closed. */
    void close(boolean allFlushed) {
        synchronized (checkpoints) {
            try {
                checkpoint();
                if (allFlushed && writesCheckpoints && unloaded.isEmpty() && health.isOnline()) {
                    disk.replaceSynced(path.resolve(CLEAN_STOP), UTF_8.encode("{\"version\":0,\"brokerEpoch\":-1}"));
                    disk.syncFolder(path);
                }
            } catch (IOException e) {
                health.report(e);
            }
        }
        abandon();
    }

    /** From now on it writes no checkpoint, and empties no trash. */
    void abandon() {
        synchronized (checkpoints) {
            writesCheckpoints = false;
        }
        trash.abandon();
    }

    private void checkpoint(Set<Checkpoints.Kind> kinds) throws IOException {
        if (health.isFull()) {
            tendRoom();
        }
        synchronized (checkpoints) {
            if (writesCheckpoints && health.isOnline()) {
                checkpoints.write(kinds, () -> {
                    Map<TopicPartition, Marks> marks = new HashMap<>(unloaded);
                    logs.forEach((partition, log) -> marks.put(partition, log.marks()));
                    return marks;
                });
            }
        }
    }
}
