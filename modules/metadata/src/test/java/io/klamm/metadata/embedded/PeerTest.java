package io.klamm.metadata.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.io.Closer;
import io.klamm.config.BrokerConfig;
import io.klamm.config.QuorumConfig;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.quorum.FastLeaderElection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code controller.quorum} time-outs. ZooKeeper reads those of elections once in a JVM, so all tests share them. */
class PeerTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @TempDir
    private Path folder;

    private final Closer resources = Closer.create();

    @AfterEach
    void release() throws IOException {
        resources.close();
    }

    @ParameterizedTest
    @CsvSource({"100,100", "2000,2000", "2001,2007", "3600000,3600000"})
    void theSilenceThatEndsALeadershipIsTheFetchTimeOutInWholeTicks(int timeoutMs, int silenceMs) throws IOException {
        Peer peer = secondVoter(3, timeoutMs);

        assertThat(peer.getTickTime() * peer.getSyncLimit()).isEqualTo(silenceMs);
    }

    @Test
    void theFirstPauseOfAnElectionIsAFifthOfItsTimeOut() throws IOException {
        secondVoter(3, 2000);

        assertThat(Guard.field(FastLeaderElection.class, "minNotificationInterval", null))
                .isEqualTo(11);
    }

    /** At the default back-off, these votes would take over a minute and a half. */
    @Test
    @Timeout(value = 80, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aVoteThatGetsNoAnswerIsRepeatedWithinTheBackOff() throws Exception {
        ServerSocket silent = resources.register(new ServerSocket(0, 1, LOOPBACK));
        Peer peer = secondVoter(silent.getLocalPort(), 2000);
        peer.start();
        try (Socket link = silent.accept()) {
            DataInputStream in = new DataInputStream(link.getInputStream());
            in.skipNBytes(Long.BYTES);
            assertThat(in.readLong()).as("the server that dials").isEqualTo(2);
            in.skipNBytes(in.readInt());

            for (int vote = 0; vote < 100; vote++) {
                ByteBuffer notification = ByteBuffer.wrap(in.readNBytes(in.readInt()));
                assertThat(notification.getLong(Integer.BYTES))
                        .as("the leader that it proposes")
                        .isEqualTo(2);
            }
        } finally {
            peer.leave();
        }
    }

    /** The second of two voters. Without a quorum it listens only for clients and on its election port. */
    private Peer secondVoter(int othersElectionPort, int fetchTimeoutMs) throws IOException {
        int electionPort;
        try (ServerSocket free = new ServerSocket(0, 1, LOOPBACK)) {
            electionPort = free.getLocalPort();
        }
        int step = Math.abs(electionPort - othersElectionPort) > 2 ? 1 : 3;
        QuorumConfig quorum = BrokerConfig.of(Map.of(
                        "broker.id",
                        "2",
                        "controller.quorum.voters",
                        "1@127.0.0.1:%d,2@127.0.0.1:%d"
                                .formatted(othersElectionPort - 2 * step, electionPort - 2 * step),
                        "klamm.zookeeper.peer.port.step",
                        Integer.toString(step),
                        "controller.quorum.fetch.timeout.ms",
                        Integer.toString(fetchTimeoutMs),
                        "controller.quorum.election.timeout.ms",
                        "55",
                        "controller.quorum.election.backoff.max.ms",
                        "11"))
                .metadata()
                .quorum();
        JvmWide.prepare();
        FileTxnSnapLog files = new FileTxnSnapLog(folder.toFile(), folder.toFile());
        resources.register(files::close);
        ClientPort port = ClientPort.bind(new InetSocketAddress(LOOPBACK, 0), Optional.empty());
        resources.register(port::close);
        return Peer.create(quorum, quorum.own().orElseThrow(), files, port, (message, cause) -> fail(message, cause));
    }
}
