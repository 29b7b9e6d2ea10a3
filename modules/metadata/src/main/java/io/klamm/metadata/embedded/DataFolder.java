package io.klamm.metadata.embedded;

import com.google.common.io.Closer;
import io.klamm.config.QuorumConfig;
import io.klamm.core.lifecycle.BootException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.zookeeper.server.PurgeTxnLog;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The embedded ZooKeeper's snapshots and logs, locked against other brokers. Its monitor guards it. */
final class DataFolder implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(DataFolder.class);
    private static final int SNAPSHOTS_KEPT = 3;

    /** Holds the ids of the ensemble that wrote the data. A single node has no such file. */
    private static final String VOTERS_FILE = "voters";

    private final Path dir;
    private final Path versioned;
    private final Closer resources = Closer.create();
    private boolean closed;

    DataFolder(Path dir) {
        this.dir = dir;
        versioned = dir.resolve(FileTxnSnapLog.version + FileTxnSnapLog.VERSION);
    }

    /** Throws {@link BootException} if another broker has the folder, or other voters wrote it. */
    synchronized FileTxnSnapLog open(QuorumConfig quorum) throws IOException {
        lock();
        claimFor(
                quorum.isEnsemble()
                        ? quorum.voters().stream()
                                .map(voter -> Integer.toString(voter.id()))
                                .collect(Collectors.joining(","))
                        : "");
        FileTxnSnapLog files = new FileTxnSnapLog(dir.toFile(), dir.toFile());
        resources.register(files::close);
        return files;
    }

    private void lock() throws IOException {
        Files.createDirectories(dir);
        FileChannel lock = resources.register(
                FileChannel.open(dir.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        String inUse = "The embedded ZooKeeper's folder " + dir + " is in use by another broker.";
        try {
            if (lock.tryLock() == null) {
                throw new BootException(inUse);
            }
        } catch (OverlappingFileLockException e) {
            throw new BootException(inUse, e);
        }
    }

    /** Under another list, voters without the data could make a majority, and ZooKeeper would overwrite it. */
    private void claimFor(String voterIds) throws IOException {
        Path file = dir.resolve(VOTERS_FILE);
        String earlier = Files.exists(file) ? Files.readString(file).strip() : "";
        if (earlier.equals(voterIds)) {
            return;
        }
        if (!filesNamed("log.").isEmpty()) {
            throw new BootException("The embedded ZooKeeper's data in " + dir + " belongs to " + describe(earlier)
                    + ", but controller.quorum.voters now asks for " + describe(voterIds)
                    + ": the voters of a cluster cannot be changed, so put the key back, or use empty folders.");
        }
        if (voterIds.isEmpty()) {
            Files.delete(file);
        } else {
            force(Files.writeString(file, voterIds + "\n"));
        }
        force(dir);
    }

    private static String describe(String voterIds) {
        return voterIds.isEmpty() ? "a single node" : "the voters " + voterIds;
    }

    /** Removes all but the latest snapshots, and the logs that only older ones need. */
    synchronized void purge() {
        if (closed) {
            return;
        }
        try {
            // ZooKeeper forces its log but not its snapshots, and these are about to be the only copy.
            for (File snapshot : filesNamed("snapshot.")) {
                force(snapshot.toPath());
            }
            force(versioned);
            force(dir);
            PurgeTxnLog.purge(dir.toFile(), dir.toFile(), SNAPSHOTS_KEPT);
        } catch (IOException e) {
            LOG.warn("The embedded ZooKeeper's old files in {} were not removed: {}", dir, e.toString());
        }
    }

    private List<File> filesNamed(String prefix) {
        File[] files = versioned.toFile().listFiles((folder, name) -> name.startsWith(prefix));
        return files == null ? List.of() : List.of(files);
    }

    private static void force(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        resources.close();
    }
}
