package io.klamm.metadata.embedded;

import com.google.common.collect.Sets;
import com.google.common.math.IntMath;
import io.klamm.config.QuorumConfig;
import io.klamm.config.Voter;
import io.klamm.core.lifecycle.FatalErrors;
import java.io.IOException;
import java.math.RoundingMode;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.quorum.Election;
import org.apache.zookeeper.server.quorum.FastLeaderElection;
import org.apache.zookeeper.server.quorum.Leader;
import org.apache.zookeeper.server.quorum.LeaderZooKeeperServer;
import org.apache.zookeeper.server.quorum.LearnerHandler;
import org.apache.zookeeper.server.quorum.QuorumPacket;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.flexible.QuorumMaj;

/** ZooKeeper's thread that elects, leads and follows, set up from the {@code controller.quorum} keys. */
final class Peer extends QuorumPeer {
    private static final int FAST_LEADER_ELECTION = 3;
    private static final int MIN_TICKS_OF_SILENCE = 4;
    private static final int MIN_CATCH_UP_MS = 10_000;
    private static final int NOTIFICATIONS_PER_ELECTION_TIMEOUT = 5;
    private static final long STOP_WAIT_MS = 5_000;

    private final QuorumConfig quorum;
    private final FatalErrors fatalErrors;
    private final List<Thread> messengers = new CopyOnWriteArrayList<>();

    private Peer(QuorumConfig quorum, FatalErrors fatalErrors) throws IOException {
        this.quorum = quorum;
        this.fatalErrors = fatalErrors;
    }

    static Peer create(QuorumConfig quorum, Voter own, FileTxnSnapLog files, ClientPort port, FatalErrors fatalErrors)
            throws IOException {
        JvmWide.initialize(
                FastLeaderElection.class,
                Map.of(
                        FastLeaderElection.MIN_NOTIFICATION_INTERVAL,
                        Integer.toString(quorum.electionTimeoutMs() / NOTIFICATIONS_PER_ELECTION_TIMEOUT),
                        FastLeaderElection.MAX_NOTIFICATION_INTERVAL,
                        Integer.toString(quorum.electionBackoffMaxMs())));
        Peer peer = JvmWide.with(Map.of("zookeeper.admin.enableServer", "false"), () -> new Peer(quorum, fatalErrors));
        peer.setTxnFactory(files);
        peer.setZKDatabase(new ZKDatabase(files));
        peer.setCnxnFactory(port.connections());
        peer.setMembers(own);
        peer.setTimeouts();
        return peer;
    }

    private void setMembers(Voter own) {
        Map<Long, QuorumServer> servers = new HashMap<>();
        for (Voter voter : quorum.voters()) {
            servers.put(
                    serverId(voter),
                    new QuorumServer(
                            serverId(voter),
                            new InetSocketAddress(voter.host(), quorum.quorumPort(voter)),
                            new InetSocketAddress(voter.host(), quorum.electionPort(voter))));
        }
        setMyid(serverId(own));
        setQuorumVerifier(new QuorumMaj(servers), false);
        setElectionType(FAST_LEADER_ELECTION);
        // With these on, ZooKeeper pings a host before it dials it.
        setMultiAddressEnabled(false);
        setMultiAddressReachabilityCheckEnabled(false);
    }

    /** A server's id is the top byte of its sessions' ids, which a broker's id need not fit in. */
    private long serverId(Voter voter) {
        return quorum.voters().indexOf(voter) + 1L;
    }

    private void setTimeouts() {
        int silenceMs = quorum.fetchTimeoutMs();
        int ticks =
                Math.max(MIN_TICKS_OF_SILENCE, IntMath.divide(silenceMs, EmbeddedServer.TICK_MS, RoundingMode.CEILING));
        int tickMs = IntMath.divide(silenceMs, ticks, RoundingMode.CEILING);
        setTickTime(tickMs);
        setSyncLimit(ticks);
        setConnectToLearnerMasterLimit(ticks);
        setInitLimit(Math.max(ticks, MIN_CATCH_UP_MS / tickMs));
        setMinSessionTimeout(EmbeddedServer.MIN_SESSION_TIMEOUT_MS);
        setMaxSessionTimeout(EmbeddedServer.MAX_SESSION_TIMEOUT_MS);
    }

    /** The other voters with which this one has no connection for elections. */
    List<Voter> unreached() {
        return quorum.voters().stream()
                .filter(voter ->
                        serverId(voter) != getMyId() && !getQuorumCnxManager().connectedToPeer(serverId(voter)))
                .toList();
    }

    /** Notes the election's two threads, which ZooKeeper keeps to itself and leaves polling for 3 s after a stop. */
    @Override
    protected Election createElectionAlgorithm(int algorithm) {
        synchronized (Peer.class) {
            Set<Thread> others = liveMessengers();
            Election election = super.createElectionAlgorithm(algorithm);
            messengers.addAll(Sets.difference(liveMessengers(), others));
            return election;
        }
    }

    /** A follower's handler that is interrupted as it ends fails to tell its sending thread, which would wait for ever. */
    @Override
    protected Leader makeLeader(FileTxnSnapLog files) throws IOException {
        return new Leader(this, new LeaderZooKeeperServer(files, this, getZkDb())) {
            @Override
            public void removeLearnerHandler(LearnerHandler ended) {
                super.removeLearnerHandler(ended);
                ended.getQueuedPackets()
                        .add((QuorumPacket) Guard.field(LearnerHandler.class, "proposalOfDeath", ended));
            }
        };
    }

    private static Set<Thread> liveMessengers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("Worker(Sender|Receiver)\\[myid=\\d+]"))
                .collect(Collectors.toSet());
    }

    /** For where ZooKeeper would exit the JVM. The code behind such a place must not run, so throw the result. */
    RuntimeException giveUp(int exitCode) {
        RuntimeException failure = new IllegalStateException("ZooKeeper asked for an exit with code " + exitCode);
        fatalErrors.report("The embedded ZooKeeper has failed; its error is logged above.", failure);
        return failure;
    }

    /** Returns once its threads have ended, so that nothing writes to the data any more. */
    void leave() throws InterruptedException {
        shutdown();
        messengers.forEach(Thread::interrupt);
        join(STOP_WAIT_MS);
        for (Thread messenger : messengers) {
            messenger.join(STOP_WAIT_MS);
        }
    }
}
