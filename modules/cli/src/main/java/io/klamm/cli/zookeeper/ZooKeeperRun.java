package io.klamm.cli.zookeeper;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.security.sasl.SaslException;
import org.apache.zookeeper.server.DatadirCleanupManager;
import org.apache.zookeeper.server.ServerConfig;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.ZooKeeperServerMain;
import org.apache.zookeeper.server.admin.AdminServer.AdminServerException;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;

/** ZooKeeper's two main programs, with word of the end of their boot. */
final class ZooKeeperRun {
    /** A member whose ensemble runs has joined it by then. */
    private static final long JOINING_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Hears once that the ports are open and the data is loaded. */
    interface Listener {
        /** {@code serves} is false for a member that has no quorum yet. */
        void booted(boolean serves);
    }

    private ZooKeeperRun() {}

    /** Blocks for as long as the server runs. Each write is on disk before it is answered, so a signal may just end it. */
    static void untilFailure(QuorumPeerConfig config, Listener listener) throws IOException, AdminServerException {
        new DatadirCleanupManager(
                        config.getDataDir(),
                        config.getDataLogDir(),
                        config.getSnapRetainCount(),
                        config.getPurgeInterval())
                .start();
        if (config.isDistributed()) {
            new QuorumPeerMain() {
                @Override
                protected QuorumPeer getQuorumPeer() throws SaslException {
                    return new Member(listener);
                }
            }.runFromConfig(config);
            return;
        }
        ServerConfig alone = new ServerConfig();
        alone.readFrom(config);
        new ZooKeeperServerMain() {
            @Override
            protected void serverStarted() {
                listener.booted(true);
            }
        }.runFromConfig(alone);
    }

    private static final class Member extends QuorumPeer {
        private final Listener listener;

        Member(Listener listener) throws SaslException {
            this.listener = listener;
        }

        /** Not synchronized, since the election that it waits for takes this object's lock. */
        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized")
        public void start() {
            super.start();
            long sinceNanos = System.nanoTime();
            while (!serves() && System.nanoTime() - sinceNanos < JOINING_NANOS) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            listener.booted(serves());
        }

        private boolean serves() {
            ZooKeeperServer server = getActiveServer();
            return server != null && server.isRunning();
        }
    }
}
