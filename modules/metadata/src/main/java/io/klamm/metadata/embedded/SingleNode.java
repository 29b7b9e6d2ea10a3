package io.klamm.metadata.embedded;

import com.google.common.io.Closer;
import com.google.common.net.InetAddresses;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.PurgeTxnLog;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnLog;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.util.ServiceUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A ZooKeeper server of one node on loopback, which forces each write to disk before it answers. Its monitor guards it. */
public final class SingleNode implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(SingleNode.class);
    private static final String HOST = "127.0.0.1";
    private static final int TICK_MS = 250;
    private static final int MAX_SESSION_TIMEOUT_MS = 3_600_000;
    private static final int MAX_CONNECTIONS = 200;
    private static final int SNAPSHOTS_KEPT = 3;
    private static final int LOG_GROWTH_BYTES = 1 << 20;

    private final Path dir;
    private final Closer resources = Closer.create();
    private int port;
    private boolean closed;

    private SingleNode(Path dir) {
        this.dir = dir;
    }

    /**
     * Returns once clients are served.
     *
     * @param port 0 for a free one
     * @throws BootException if the port is taken, or the folder cannot be used
     */
    public static SingleNode start(Path dir, int port, FatalErrors fatalErrors)
            throws IOException, InterruptedException {
        // These two hold for the whole JVM. Left alone, ZooKeeper exits it on errors, and grows each log by 64 MB.
        ServiceUtils.setSystemExitProcedure(ServiceUtils.LOG_ONLY);
        FileTxnLog.setPreallocSize(LOG_GROWTH_BYTES);

        SingleNode node = new SingleNode(dir);
        boolean serving = false;
        try {
            node.serve(port, fatalErrors);
            serving = true;
        } catch (BindException e) {
            throw new BootException(
                    "The embedded ZooKeeper cannot listen on " + HOST + ":" + port + " (" + e.getMessage()
                            + "): free that port, or set klamm.zookeeper.port to another.",
                    e);
        } catch (IOException e) {
            throw new BootException("The embedded ZooKeeper cannot use its data in " + dir + ": " + e + ".", e);
        } finally {
            if (!serving) {
                node.close();
            }
        }
        node.purge();
        return node;
    }

    private synchronized void serve(int wantedPort, FatalErrors fatalErrors) throws IOException, InterruptedException {
        lockDir();
        FileTxnSnapLog files = new FileTxnSnapLog(dir.toFile(), dir.toFile());
        resources.register(files::close);

        // Loading the class replaces the JVM's handler, which belongs to whoever embeds the broker.
        Thread.UncaughtExceptionHandler hostHandler = Thread.getDefaultUncaughtExceptionHandler();
        Listener listener = new Listener();
        Thread.setDefaultUncaughtExceptionHandler(hostHandler);

        resources.register(listener::shutdown);
        listener.configure(new InetSocketAddress(InetAddresses.forString(HOST), wantedPort), MAX_CONNECTIONS);
        Server server = new Server(files, fatalErrors);
        // A client that met a server still loading would be turned away, and wait a second before its next try.
        server.startdata();
        listener.setZooKeeperServer(server);
        server.startup();
        listener.start();
        port = listener.getLocalPort();
    }

    private void lockDir() throws IOException {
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

    public synchronized String address() {
        return HOST + ":" + port;
    }

    /** Removes all but the latest snapshots, and the logs that only older ones need. */
    synchronized void purge() {
        if (closed) {
            return;
        }
        try {
            // ZooKeeper forces its log but not its snapshots, and these are about to be the only copy.
            Path versioned = dir.resolve(FileTxnSnapLog.version + FileTxnSnapLog.VERSION);
            File[] snapshots = versioned.toFile().listFiles((folder, name) -> name.startsWith("snapshot."));
            for (File snapshot : snapshots == null ? new File[0] : snapshots) {
                force(snapshot.toPath());
            }
            force(versioned);
            force(dir);
            PurgeTxnLog.purge(dir.toFile(), dir.toFile(), SNAPSHOTS_KEPT);
        } catch (IOException e) {
            LOG.warn("The embedded ZooKeeper's old files in {} were not removed: {}", dir, e.toString());
        }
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

    private static final class Listener extends NIOServerCnxnFactory {
        /** The inherited method reads a system property, and warns that it is not set. */
        @Override
        protected void initMaxCnxns() {
            maxCnxns = MAX_CONNECTIONS;
        }

        /** The JVM's JAAS file is meant for the broker's own listeners. */
        @Override
        protected void configureSaslLogin() {}
    }

    private static final class Server extends ZooKeeperServer {
        private final FatalErrors fatalErrors;

        Server(FileTxnSnapLog files, FatalErrors fatalErrors) {
            super(files, TICK_MS, 2 * TICK_MS, MAX_SESSION_TIMEOUT_MS, -1, new Database(files), "");
            this.fatalErrors = fatalErrors;
        }

        @Override
        protected void setState(State next) {
            super.setState(next);
            if (next == State.ERROR) {
                fatalErrors.report(
                        "The embedded ZooKeeper has failed; its error is logged above.",
                        new IllegalStateException("A critical ZooKeeper thread has died"));
            }
        }
    }

    private static final class Database extends ZKDatabase {
        Database(FileTxnSnapLog files) {
            super(files);
        }

        /** The inherited method keeps the last 500 writes on the heap for followers, and one node has none. */
        @Override
        public void addCommittedProposal(Request request) {}
    }
}
