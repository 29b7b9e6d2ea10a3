package io.klamm.metadata.embedded;

import com.google.common.base.Joiner;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.klamm.config.QuorumConfig;
import io.klamm.config.Voter;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This broker's server in the ensemble of the voters. The life cycle's thread starts and closes it. It waits for a real
 * network, so in real time.
 */
final class EnsembleMember implements EmbeddedServer {
    private static final Logger LOG = LoggerFactory.getLogger(EnsembleMember.class);
    private static final long POLL_MS = 10;
    private static final long REPORT_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Voters that run have been reached by then. */
    private static final long DIALLING_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final QuorumConfig quorum;
    private final Voter own;
    private final ClientPort port;
    private final Optional<SSLContext> tls;
    private volatile @Nullable Peer peer;

    private EnsembleMember(QuorumConfig quorum, Voter own, ClientPort port, Optional<SSLContext> tls) {
        this.quorum = quorum;
        this.own = own;
        this.port = port;
        this.tls = tls;
    }

    /** Throws {@link BootException} unless all three of the voter's ports can be had. */
    static EnsembleMember bind(QuorumConfig quorum, Voter own, Optional<SSLContext> tls) throws IOException {
        // ZooKeeper binds these two later, on threads of its own, and only logs a failure.
        probe(own, "quorum", quorum.quorumPort(own));
        probe(own, "election", quorum.electionPort(own));
        try {
            ClientPort port = ClientPort.bind(new InetSocketAddress(own.host(), own.port()), tls);
            return new EnsembleMember(quorum, own, port, tls);
        } catch (SocketException e) {
            throw cannotListen(own, "client", own.port(), e);
        }
    }

    private static void probe(Voter own, String role, int port) throws IOException {
        try {
            ClientPort.probe(new InetSocketAddress(own.host(), port));
        } catch (SocketException e) {
            throw cannotListen(own, role, port, e);
        }
    }

    private static BootException cannotListen(Voter own, String role, int port, SocketException cause) {
        return new BootException(
                "The embedded ZooKeeper cannot listen on " + HostAndPort.fromParts(own.host(), port) + ", the " + role
                        + " port of voter " + own.id() + " (" + cause.getMessage()
                        + "): free that port, or change the voter's address in controller.quorum.voters.",
                cause);
    }

    /**
     * Returns once clients are served, however long the other voters take.
     *
     * @param onHeldUp runs after each report of what it waits for
     */
    void serve(FileTxnSnapLog files, FatalErrors fatalErrors, Runnable onHeldUp)
            throws IOException, InterruptedException {
        Peer started = Peer.create(quorum, own, files, port, fatalErrors);
        tls.ifPresent(context -> Guard.peerPorts(started, context));
        peer = started;
        try {
            started.start();
        } catch (RuntimeException e) {
            // ZooKeeper wraps the failure to read its data.
            Throwables.throwIfInstanceOf(Throwables.getRootCause(e), IOException.class);
            throw e;
        }
        awaitQuorum(started, onHeldUp);
    }

    private void awaitQuorum(Peer started, Runnable onHeldUp) throws InterruptedException {
        long sinceNanos = System.nanoTime();
        boolean reported = false;
        while (lacksQuorum()) {
            if (System.nanoTime() - sinceNanos >= (!reported && lacksVoters() ? DIALLING_NANOS : REPORT_PAUSE_NANOS)) {
                List<Voter> unreached = started.unreached();
                LOG.warn(
                        "Voter {} waits for a quorum, which takes {} of the {} voters; {}",
                        own.id(),
                        majority(),
                        quorum.voters().size(),
                        unreached.isEmpty()
                                ? "it reaches all of them, but has not caught up with a leader"
                                : "it has not reached " + Joiner.on(", ").join(unreached)
                                        + (tls.isPresent() ? ", or their klamm.zookeeper.secret differs" : ""));
                onHeldUp.run();
                reported = true;
                sinceNanos = System.nanoTime();
            }
            Thread.sleep(POLL_MS);
        }
    }

    @Override
    public String address() {
        return own.address();
    }

    @Override
    public boolean lacksQuorum() {
        return !port.isServing();
    }

    @Override
    public boolean lacksVoters() {
        Peer running = peer;
        return running == null || quorum.voters().size() - running.unreached().size() < majority();
    }

    private int majority() {
        return quorum.voters().size() / 2 + 1;
    }

    @Override
    public void close() {
        Peer running = peer;
        if (running == null) {
            port.close();
            return;
        }
        try {
            port.release();
            running.leave();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
