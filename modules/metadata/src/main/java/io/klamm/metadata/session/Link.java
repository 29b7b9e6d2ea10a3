package io.klamm.metadata.session;

import io.klamm.config.MetadataConfig;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.metadata.ZooKeeperAddress;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A ZooKeeper client that outlives its sessions: when one expires, it begins another. Its monitor guards it. Its waits
 * are for a real network, so they are in real time, not the broker's {@code Clock}.
 */
public final class Link implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);
    private static final int MAX_ATTEMPTS = 10;
    private static final long GOODBYE_MS = 20;
    private static final long CLOSE_WAIT_MS = 2_000;

    /** No wait helps until more voters start, and a broker that is stopped along with the others must not linger. */
    private static final long WAIT_WITHOUT_VOTERS_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Calls to ZooKeeper that are safe to make again. */
    interface Call<T extends @Nullable Object> {
        T on(ZooKeeper client) throws KeeperException, InterruptedException;
    }

    final LinkCounts counts = new LinkCounts();

    private final String connectString;
    private final ZKClientConfig settings;
    private final MetadataConfig config;
    private final ZooKeeperAddress address;
    private final FatalErrors fatalErrors;
    private final List<Runnable> connectActions = new CopyOnWriteArrayList<>();
    private @Nullable Client client;
    private boolean connected;
    private boolean loggedIn;
    private boolean everLoggedIn;
    private boolean loginFailed;
    private boolean everConnected;
    private boolean waitedInVain;
    private volatile boolean closed;

    Link(
            String connectString,
            ZKClientConfig settings,
            MetadataConfig config,
            ZooKeeperAddress address,
            FatalErrors fatalErrors) {
        this.connectString = connectString;
        this.settings = settings;
        this.config = config;
        this.address = address;
        this.fatalErrors = fatalErrors;
    }

    ZnodeAcls acls() {
        return config.zookeeperSecurity().setAcl() ? ZnodeAcls.CREATOR_ONLY : ZnodeAcls.OPEN;
    }

    synchronized void open() throws IOException {
        Redialler servers = new Redialler(connectString, () -> !closed && address.lacksQuorum());
        client = new Client(connectString, config.zookeeperSessionTimeoutMs(), this::onEvent, servers, settings);
    }

    /**
     * Runs {@code action}, which must not block, after each later connect: on ZooKeeper's event thread, so before any
     * reply or event of the new connection.
     */
    public void onConnect(Runnable action) {
        connectActions.add(action);
    }

    private synchronized void onEvent(WatchedEvent event) {
        if (closed || loginFailed) {
            return;
        }
        counts.saw(event.getState());
        switch (event.getState()) {
            case SyncConnected -> {
                if (everConnected) {
                    LOG.info("Connected to ZooKeeper at {} again", connectString);
                }
                connected = true;
                loggedIn = !settings.isSaslClientEnabled();
                everConnected = true;
                waitedInVain = false;
                connectActions.forEach(Runnable::run);
                notifyAll();
            }
            case Disconnected -> {
                if (connected) {
                    LOG.warn("Lost the connection to ZooKeeper at {}; serving from the last image", connectString);
                }
                connected = false;
            }
            case Expired -> renew();
            case SaslAuthenticated -> {
                loggedIn = true;
                everLoggedIn = true;
                notifyAll();
            }
            case AuthFailed -> failLogin();
            default -> {}
        }
    }

    /** If the login fails on this side, as without a Kerberos ticket, the client would carry on unauthenticated. */
    private void failLogin() {
        loginFailed = true;
        connected = false;
        notifyAll();
        // Until then the boot waits for the connection, and reports the failure itself.
        if (everLoggedIn) {
            StoreException failure = loginFailure();
            fatalErrors.report(failure.getMessage() + ".", failure);
        }
    }

    private StoreException loginFailure() {
        return new StoreException("The SASL login to ZooKeeper at " + connectString + " has failed");
    }

    private void renew() {
        if (everConnected) {
            LOG.warn("The session with ZooKeeper at {} has expired; beginning another", connectString);
        }
        connected = false;
        try {
            open();
        } catch (IOException | RuntimeException e) {
            fatalErrors.report("No new session with ZooKeeper at " + connectString + " can be begun.", e);
        }
    }

    /** Null while there is no connection. */
    synchronized @Nullable ZooKeeper connectedClient() {
        return connected && client != null && client.getState().isConnected() ? client : null;
    }

    public boolean isConnected() {
        return connectedClient() != null;
    }

    /** The current session, which owns the ephemeral nodes made now; 0 between sessions. */
    public synchronized long sessionId() {
        return client == null ? 0 : client.getSessionId();
    }

    /** The read came with ZooKeeper 3.6, so an older server refuses it before anything is written there. */
    void requireRecentServer() {
        call(client -> client.getEphemerals("/"));
    }

    /** Waits for the connection time-out once in each outage, so that a queue of callers does not wait in turn. */
    public void awaitConnection() {
        awaitClient();
    }

    private synchronized ZooKeeper awaitClient() {
        long startNanos = System.nanoTime();
        long deadlineNanos = startNanos + TimeUnit.MILLISECONDS.toNanos(config.zookeeperConnectionTimeoutMs());
        while (!closed) {
            if (loginFailed) {
                throw loginFailure();
            }
            ZooKeeper ready = connectedClient();
            if (ready != null && loggedIn) {
                return ready;
            }
            if (address.lacksVoters()
                    && (waitedInVain || System.nanoTime() - startNanos >= WAIT_WITHOUT_VOTERS_NANOS)) {
                waitedInVain = true;
                throw new StoreException(
                        "The embedded ZooKeeper reaches too few of controller.quorum.voters for a quorum");
            }
            long leftNanos = deadlineNanos - System.nanoTime();
            if (waitedInVain || leftNanos <= 0) {
                waitedInVain = true;
                throw new StoreException("ZooKeeper at " + connectString + " was not reached within "
                        + config.zookeeperConnectionTimeoutMs() + " ms");
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, Math.min(leftNanos, WAIT_WITHOUT_VOTERS_NANOS));
            } catch (InterruptedException e) {
                throw StoreException.interrupted(e);
            }
        }
        throw new StoreException("The broker is stopping");
    }

    /** Makes {@code call}, and again whenever the connection is lost before its reply. */
    <T extends @Nullable Object> T call(Call<T> call) {
        for (int attempt = 1; ; attempt++) {
            try {
                return timed(call, awaitClient());
            } catch (KeeperException e) {
                if (!isLostConnection(e.code()) || attempt == MAX_ATTEMPTS) {
                    throw new StoreException(
                            "ZooKeeper at " + connectString
                                    + (e.code() == KeeperException.Code.UNIMPLEMENTED
                                            ? " is too old: it must be version 3.6 or later"
                                            : " answered: " + e.getMessage()),
                            e);
                }
            } catch (InterruptedException e) {
                throw StoreException.interrupted(e);
            }
        }
    }

    private <T extends @Nullable Object> T timed(Call<T> call, ZooKeeper ready)
            throws KeeperException, InterruptedException {
        long startNanos = System.nanoTime();
        try {
            return call.on(ready);
        } finally {
            counts.callNanos.record(System.nanoTime() - startNanos);
        }
    }

    private static boolean isLostConnection(KeeperException.Code code) {
        return switch (code) {
            case CONNECTIONLOSS, SESSIONEXPIRED, SESSIONMOVED, REQUESTTIMEOUT -> true;
            default -> false;
        };
    }

    /** Ends the session, and with it the ephemeral nodes. */
    @Override
    public void close() {
        close(CLOSE_WAIT_MS);
    }

    /** For a session that leaves no znode to wait for. After its goodbye the client would sleep for a tenth of a second. */
    void leave() {
        close(GOODBYE_MS);
    }

    /** Like {@link #leave}, in a process that lives on, so nothing needs to wait. */
    void dismiss() {
        ZooKeeper last = retire();
        if (last != null) {
            startClosing(last);
        }
    }

    private static Thread startClosing(ZooKeeper client) {
        Thread closer = new Thread(() -> close(client), "klamm-zookeeper-close");
        closer.setDaemon(true);
        closer.start();
        return closer;
    }

    private void close(long waitMs) {
        ZooKeeper last = retire();
        if (last == null) {
            return;
        }
        // The client waits for the server's goodbye, which a silent server would drag out to the session time-out.
        Thread closer = startClosing(last);
        try {
            closer.join(waitMs);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        closer.interrupt();
    }

    /** Drops the connection, and leaves the session to expire. */
    void abandon() {
        Client last = retire();
        if (last != null) {
            last.hangUp();
        }
    }

    private synchronized @Nullable Client retire() {
        closed = true;
        connected = false;
        notifyAll();
        return client;
    }

    private static void close(ZooKeeper client) {
        try {
            client.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("try") // It inherits a close() that can be interrupted.
    private static final class Client extends ZooKeeper {
        Client(String connectString, int sessionTimeoutMs, Watcher watcher, Redialler servers, ZKClientConfig settings)
                throws IOException {
            super(connectString, sessionTimeoutMs, watcher, false, servers, settings);
        }

        void hangUp() {
            cnxn.disconnect();
        }
    }
}
