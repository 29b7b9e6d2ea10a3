package io.klamm.metadata.embedded;

import com.google.common.net.HostAndPort;
import io.klamm.config.MetadataConfig;
import io.klamm.config.Voter;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A ZooKeeper server of one node, which forces each write to disk before it answers. */
final class SingleNode implements EmbeddedServer {
    private static final Logger LOG = LoggerFactory.getLogger(SingleNode.class);
    private static final String LOOPBACK = "127.0.0.1";

    private final ClientPort port;
    private final String host;

    private SingleNode(String host, int wantedPort, Optional<SSLContext> tls) throws IOException {
        this.host = host;
        port = ClientPort.bind(new InetSocketAddress(host, wantedPort), tls);
    }

    /** Listens on the address of the only voter, or else on loopback. */
    static SingleNode bind(MetadataConfig config, Optional<SSLContext> tls) throws IOException {
        Voter voter = config.quorum().own().orElse(null);
        if (voter != null) {
            try {
                return new SingleNode(voter.host(), voter.port(), tls);
            } catch (SocketException e) {
                LOG.warn(
                        "No other broker can join through controller.quorum.voters: the embedded ZooKeeper stays on loopback, since it cannot listen on {} ({})",
                        voter.address(),
                        e.getMessage());
            }
        }
        try {
            return new SingleNode(LOOPBACK, config.embeddedZookeeperPort(), tls);
        } catch (SocketException e) {
            throw new BootException(
                    "The embedded ZooKeeper cannot listen on " + LOOPBACK + ":" + config.embeddedZookeeperPort() + " ("
                            + e.getMessage() + "): free that port, or set klamm.zookeeper.port to another.",
                    e);
        }
    }

    /** Returns once clients are served. */
    void serve(FileTxnSnapLog files, FatalErrors fatalErrors) throws IOException, InterruptedException {
        Server server = new Server(files, fatalErrors);
        // A client that met a server still loading would be turned away, and wait a second before its next try.
        server.startdata();
        port.connections().setZooKeeperServer(server);
        server.startup();
        port.connections().start();
    }

    @Override
    public String address() {
        return HostAndPort.fromParts(host, port.connections().getLocalPort()).toString();
    }

    @Override
    public boolean lacksQuorum() {
        return false;
    }

    @Override
    public boolean lacksVoters() {
        return false;
    }

    @Override
    public void close() {
        port.close();
    }

    private static final class Server extends ZooKeeperServer {
        private final FatalErrors fatalErrors;

        Server(FileTxnSnapLog files, FatalErrors fatalErrors) {
            super(files, TICK_MS, MIN_SESSION_TIMEOUT_MS, MAX_SESSION_TIMEOUT_MS, -1, new Database(files), "");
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
