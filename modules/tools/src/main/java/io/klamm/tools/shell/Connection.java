package io.klamm.tools.shell;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Reach;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.utils.Utils;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.admin.ZooKeeperAdmin;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/** The shell's session. It prints the events of its watches, from the client's own thread. */
final class Connection implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private record Event(Watcher.Event.EventType event, String path) {}

    private final ZKClientConfig settings;
    private final int sessionTimeoutMs;
    private final boolean readOnly;
    private final PrintStream out;
    private final boolean json;
    private volatile boolean printsWatches = true;
    private @Nullable ZooKeeper client;
    private String address = "";

    Connection(ZKClientConfig settings, int sessionTimeoutMs, boolean readOnly, PrintStream out, boolean json) {
        this.json = json;
        this.settings = settings;
        this.sessionTimeoutMs = sessionTimeoutMs;
        this.readOnly = readOnly;
        this.out = out;
    }

    /** Ends the present session, and returns once there is a new one. */
    void open(String connectString) throws IOException {
        close();
        address = connectString;
        Reach.any(new ConnectStringParser(connectString)
                .getServerAddresses().stream()
                        .map(server -> Utils.formatAddress(server.getHostString(), server.getPort()))
                        .collect(joining(",")));
        CompletableFuture<Boolean> connected = new CompletableFuture<>();
        client = new ZooKeeperAdmin(
                connectString, sessionTimeoutMs, event -> hear(event, connected), readOnly, settings);
        if (!connected
                .completeOnTimeout(false, PATIENCE.toMillis(), MILLISECONDS)
                .join()) {
            throw new ToolException("ZooKeeper at " + connectString + " gives no session: it lacks a quorum, wants TLS,"
                    + " or is embedded in brokers that admit only each other.");
        }
    }

    private void hear(WatchedEvent event, CompletableFuture<Boolean> connected) {
        boolean serves = event.getState() == Watcher.Event.KeeperState.SyncConnected
                || event.getState() == Watcher.Event.KeeperState.ConnectedReadOnly;
        // Any other change of state could come after the answer, which scripts take from the last line.
        if (printsWatches && serves && json) {
            if (event.getType() != Watcher.Event.EventType.None) {
                out.println(JsonOutput.text(new Event(event.getType(), event.getPath())));
            }
        } else if (printsWatches && serves) {
            out.printf(
                    "%nWATCHER::%n%nWatchedEvent state:%s type:%s path:%s%n",
                    event.getState(), event.getType(), event.getPath());
        }
        if (serves) {
            connected.complete(true);
        }
    }

    ZooKeeper client() {
        if (client == null || !client.getState().isAlive()) {
            throw new ToolException("The session has ended; connect starts a new one.");
        }
        return client;
    }

    String address() {
        return address;
    }

    boolean printsWatches() {
        return printsWatches;
    }

    void printWatches(boolean on) {
        printsWatches = on;
    }

    @Override
    public void close() {
        try {
            if (client != null) {
                client.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
