package io.klamm.log.dirs;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.klamm.config.LiveConfig;
import io.klamm.config.TopicConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.quota.Throttles;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.log.Log;
import io.klamm.log.Logs;
import io.klamm.log.partition.Agenda;
import io.klamm.log.partition.LogLoader;
import io.klamm.log.partition.PartitionLog;
import io.klamm.log.partition.TopicIdFile;
import io.klamm.log.producer.ProducerBudget;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows which log dir holds each replica, and opens, makes and removes their folders. Its monitor orders changes. */
public final class LogStore implements Logs, Service {
    private static final Logger LOG = LoggerFactory.getLogger(LogStore.class);

    /** How many replicas may have a log dir waiting for them before they exist. */
    private static final int MAX_WISHES = 10_000;

    private final LiveConfig config;
    private final LogDirs dirs;
    private final Clock clock;
    private final ProducerBudget producers =
            new ProducerBudget(Runtime.getRuntime().maxMemory() / 8);
    private final Agenda agenda;
    private final LogLoader loader;
    private final Moves moves;
    private final Map<TopicPartition, PartitionLog> logs = new ConcurrentHashMap<>();

    /** The folders that could not be loaded, with the dirs that hold them. */
    private final Map<TopicPartition, List<LogDir>> unusable = new ConcurrentHashMap<>();

    private final Map<TopicPartition, AbsentLog> awaitingRoom = new HashMap<>();
    private final Map<TopicPartition, LogDir> wishes = new HashMap<>();
    private boolean booting = true;

    @Inject
    public LogStore(LiveConfig config, LogDirs dirs, Throttles throttles, Clock clock, Scheduler scheduler) {
        this.config = config;
        this.dirs = dirs;
        this.clock = clock;
        agenda = new Agenda(scheduler);
        loader = new LogLoader(clock, producers, agenda);
        moves = new Moves(
                dirs, throttles, scheduler, Math.max(1, config.current().log().moveThreads()));
    }

    @Override
    public Stage stage() {
        return Stage.LOGS;
    }

    @Override
    public void start() {
        DirScan scan = new DirScan(dirs);
        unusable.putAll(scan.live);
        load(scan.live);
        dirs.online().forEach(dir -> dir.checkpointOrReport(EnumSet.allOf(Checkpoints.Kind.class)));
        scan.moves.forEach(this::move);
    }

    @Override
    public void stop() {
        moves.stop();
        Set<LogDir> unflushed = ConcurrentHashMap.newKeySet();
        synchronized (this) {
            awaitingRoom.clear();
        }
        PerDirWork.run(
                "close",
                config.current().log().recoveryThreadsPerDataDir(),
                Maps.toMap(dirs.all(), LogDir::logs),
                (dir, log) -> {
                    if (!log.closeCleanly()) {
                        unflushed.add(dir);
                    }
                });
        dirs.all().forEach(dir -> dir.close(!unflushed.contains(dir)));
    }

    @Override
    public void kill() {
        moves.stop();
        dirs.all().forEach(LogDir::abandon);
        logs.values().forEach(log -> log.close(Errors.NOT_LEADER_OR_FOLLOWER));
    }

    /** The logs that are loaded, whether or not their dir still works. */
    public Collection<PartitionLog> all() {
        return Collections.unmodifiableCollection(logs.values());
    }

    /** A producer counts once for each log that remembers it. */
    int producerCount() {
        return producers.count();
    }

    Agenda agenda() {
        return agenda;
    }

    public Moves moves() {
        return moves;
    }

    @Override
    public synchronized Map<TopicPartition, Optional<Uuid>> unopened() {
        Map<TopicPartition, Optional<Uuid>> folders = new HashMap<>();
        logs.values().stream()
                .filter(log -> !log.isClaimed())
                .forEach(log -> folders.put(log.partition(), log.topicId()));
        unusable.forEach((partition, holders) -> folders.put(partition, topicIdOf(partition, holders)));
        return folders;
    }

    @Override
    public boolean areAllDirsOnline() {
        return dirs.areAllOnline();
    }

    @Override
    public synchronized void bootEnded() {
        booting = false;
    }

    @Override
    public synchronized Log open(TopicIdPartition id, TopicConfig topicConfig) {
        TopicPartition partition = id.topicPartition();
        keepTheTwinOf(id);
        PartitionLog loaded = logs.get(partition);
        if (loaded != null) {
            loaded.claimOrGoOffline(id.topicId(), topicConfig);
            return loaded;
        }
        AbsentLog absent =
                new AbsentLog(id, topicConfig, dirs.all().get(0).path().toString());
        if (unusable.containsKey(partition)) {
            return absent;
        }
        if (booting && !dirs.areAllOnline()) {
            LOG.error("{} is offline: it has no folder, and may be in a log dir that has failed", partition);
            return absent;
        }

        PartitionLog made = create(id, topicConfig);
        if (made == null) {
            awaitingRoom.put(partition, absent);
        }
        return made == null ? absent : made;
    }

    @Override
    public void delete(TopicPartition partition) {
        retire(partition, FolderName.Role.DELETE);
    }

    @Override
    public void setAside(TopicPartition partition) {
        retire(partition, FolderName.Role.STRAY);
    }

    /** Begins to move a replica. One that does not exist yet will be made in {@code target}. */
    public synchronized Errors move(TopicPartition partition, LogDir target) {
        PartitionLog log = logs.get(partition);
        if (!target.health().isOnline() || unusable.containsKey(partition) || (log != null && !log.isOnline())) {
            return Errors.KAFKA_STORAGE_ERROR;
        }
        if (log == null) {
            if (wishes.size() >= MAX_WISHES) {
                wishes.clear();
            }
            wishes.put(partition, target);
            return Errors.REPLICA_NOT_AVAILABLE;
        }
        moves.start(log, target);
        return Errors.NONE;
    }

    /** Tries again to make the logs for which there was no room. */
    synchronized void makeAwaited() {
        for (AbsentLog absent : List.copyOf(awaitingRoom.values())) {
            PartitionLog made = create(absent.id(), absent.config());
            if (made == null) {
                return;
            }
            absent.become(made);
            awaitingRoom.remove(made.partition());
        }
    }

    /** Of several folders of one name, those of another topic are set aside, as when a dir missed a deletion. */
    private void keepTheTwinOf(TopicIdPartition id) {
        TopicPartition partition = id.topicPartition();
        List<LogDir> holders = unusable.getOrDefault(partition, List.of());
        if (holders.size() < 2) {
            return;
        }
        Map<Boolean, List<LogDir>> byForeignness = holders.stream()
                .collect(Collectors.partitioningBy(dir -> topicIdOf(partition, List.of(dir))
                        .filter(other -> !other.equals(id.topicId()))
                        .isPresent()));
        List<LogDir> own = byForeignness.getOrDefault(false, List.of());
        if (own.size() != 1) {
            LOG.error(
                    "{} is offline: it has a folder in each of {}. Remove all but one, and restart",
                    partition,
                    Lists.transform(holders, LogDir::path));
            return;
        }
        for (LogDir dir : byForeignness.getOrDefault(true, List.of())) {
            LOG.warn("{} belongs to an earlier topic of that name, and is set aside", dir.folderOf(partition));
            rename(dir, partition, FolderName.Role.STRAY, 0);
        }
        unusable.put(partition, own);
        load(Map.of(partition, own));
    }

    private void load(Map<TopicPartition, List<LogDir>> folders) {
        new Recovery(config.current(), loader, clock).run(folders, log -> {
            logs.put(log.partition(), log);
            unusable.remove(log.partition());
        });
    }

    private @Nullable PartitionLog create(TopicIdPartition id, TopicConfig topicConfig) {
        LogDir wish = wishes.remove(id.topicPartition());
        List<LogDir> candidates = new ArrayList<>(dirs.online());
        candidates.sort(Comparator.comparing((LogDir dir) -> !dir.equals(wish))
                .thenComparing(dir -> dir.health().isFull())
                .thenComparingInt(LogDir::replicaCount));
        for (LogDir dir : candidates) {
            try {
                dir.clearMarksOf(id.topicPartition());
                PartitionLog made = loader.create(dir, id, topicConfig);
                dir.add(made);
                logs.put(id.topicPartition(), made);
                return made;
            } catch (IOException e) {
                dir.health().report(e);
            }
        }
        return null;
    }

    private synchronized void retire(TopicPartition partition, FolderName.Role role) {
        awaitingRoom.remove(partition);
        moves.cancel(partition);
        PartitionLog log = logs.remove(partition);
        if (log != null) {
            log.close(Errors.NOT_LEADER_OR_FOLLOWER);
        }
        unusable.remove(partition);
        long delayMs = (log == null ? config.current().topic(Map.of()) : log.config()).fileDeleteDelayMs();
        dirs.online().forEach(dir -> rename(dir, partition, role, delayMs));
    }

    private void rename(LogDir dir, TopicPartition partition, FolderName.Role role, long deleteDelayMs) {
        Path folder = dir.folderOf(partition);
        try {
            if (Files.exists(folder)) {
                Path renamed = FolderName.unique(dir.path(), partition, role);
                dir.disk().rename(folder, renamed);
                if (role == FolderName.Role.DELETE) {
                    dir.removeLater(renamed, deleteDelayMs);
                }
            }
            dir.remove(partition);
        } catch (IOException e) {
            dir.health().report(e);
            unusable.put(partition, List.of(dir));
        }
    }

    private static Optional<Uuid> topicIdOf(TopicPartition partition, List<LogDir> holders) {
        try {
            return holders.size() == 1 ? TopicIdFile.read(holders.get(0).folderOf(partition)) : Optional.empty();
        } catch (IOException e) {
            holders.get(0).health().report(e);
            return Optional.empty();
        }
    }
}
