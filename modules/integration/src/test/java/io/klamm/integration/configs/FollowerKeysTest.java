package io.klamm.integration.configs;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** How a broker fetches from a leader and watches it, seen by a socket that the leader advertises in place of its own. */
class FollowerKeysTest {
    /** Below the defaults of the time-outs, which must not be what ends a connection. */
    private static final int PATIENCE_MS = 25_000;

    private static final String SYN_SENT = "02";

    private record Fetch(Socket socket, FetchRequestData request) {}

    private final BlockingQueue<Fetch> fetches = new LinkedBlockingQueue<>();
    private final CompletableFuture<Socket> ungreeted = new CompletableFuture<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Socket> accepted = new ConcurrentLinkedQueue<>();

    @AfterEach
    void hangUp() throws IOException {
        threads.shutdownNow();
        for (Socket socket : accepted) {
            socket.close();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFetchHasTheSizesAndTimesThatAreSet() throws Exception {
        try (ServerSocket standIn = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                TestBroker leader = TestBroker.start(settings(1, zooKeeper, standIn.getLocalPort()));
                TestBroker follower = TestBroker.start(settings(2, zooKeeper, 0));
                Admin admin = new Clients(leader.bootstrapServers()).admin()) {
            Future<?> unused = threads.submit(() -> acceptAll(standIn));
            admin.createTopics(List.of(new NewTopic("events", Map.of(0, List.of(leader.id(), follower.id())))))
                    .all()
                    .get();

            Socket first = ungreeted.get(Await.DEADLINE.toSeconds(), SECONDS);
            first.setSoTimeout(PATIENCE_MS);
            assertThat(first.getInputStream().readAllBytes())
                    .as("what follows a greeting that gets no reply")
                    .isEmpty();

            Fetch fetch = requireNonNull(fetches.poll(Await.DEADLINE.toSeconds(), SECONDS));

            assertThat(SocketBuffers.atTheOtherEndOf(fetch.socket()).receiveBytes())
                    .isEqualTo(50_000);
            assertThat(fetch.request().minBytes()).isEqualTo(77);
            assertThat(fetch.request().maxWaitMs()).isEqualTo(88);
            assertThat(fetch.request().maxBytes()).isEqualTo(9_000);
            assertThat(fetch.request().topics().get(0).partitions().get(0).partitionMaxBytes())
                    .isEqualTo(6_000);
            fetch.socket().setSoTimeout(PATIENCE_MS);
            assertThat(fetch.socket().getInputStream().readAllBytes())
                    .as("what follows a fetch that gets no reply")
                    .isEmpty();
        }
    }

    /** Linux drops the connection attempts that a listener's backlog has no room for. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aWatchOnABrokerThatTakesNoConnectionIsBegunAgainAtItsTimeOut() throws Exception {
        try (ServerSocket standIn = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ExternalZooKeeper zooKeeper = ExternalZooKeeper.start()) {
            for (int filler = 0; filler < 2; filler++) {
                accepted.add(new Socket(standIn.getInetAddress(), standIn.getLocalPort()));
            }
            try (TestBroker watched = TestBroker.start(settings(1, zooKeeper, standIn.getLocalPort()));
                    TestBroker watcher = TestBroker.start(settings(2, zooKeeper, 0))) {
                Set<String> attempts = new HashSet<>();

                // At the default, the wait would end after three.
                Await.until("five attempts of broker " + watcher.id() + " to reach " + watched.id(), () -> {
                    attempts.addAll(dialling(standIn.getLocalPort()));
                    return attempts.size() >= 5;
                });
            }
        }
    }

    /** The local addresses of the sockets that wait for a connection to that port. */
    private static List<String> dialling(int port) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            lines.addAll(Files.exists(table) ? Files.readAllLines(table) : List.of());
        }
        return lines.stream()
                .map(Splitter.on(' ').omitEmptyStrings()::splitToList)
                .filter(fields -> fields.get(2).endsWith(":%04X".formatted(port))
                        && fields.get(3).equals(SYN_SENT))
                .map(fields -> fields.get(1))
                .toList();
    }

    private static Map<String, String> settings(int id, ExternalZooKeeper zooKeeper, int advertisedPeerPort) {
        return Splitter.on('\n').omitEmptyStrings().withKeyValueSeparator('=').split("""
                broker.id=%d
                zookeeper.connect=%s
                listeners=CLIENT://127.0.0.1:0,PEER://127.0.0.1:0
                advertised.listeners=CLIENT://127.0.0.1:0,PEER://127.0.0.1:%d
                listener.security.protocol.map=CLIENT:PLAINTEXT,PEER:PLAINTEXT
                inter.broker.listener.name=PEER
                replica.fetch.min.bytes=77
                replica.fetch.wait.max.ms=88
                replica.fetch.response.max.bytes=9000
                replica.fetch.max.bytes=6000
                replica.socket.receive.buffer.bytes=50000
                replica.socket.timeout.ms=2000
                request.timeout.ms=300
                replica.fetch.backoff.ms=10
                controller.socket.timeout.ms=20
                """.formatted(
                        id, zooKeeper.connectString(), advertisedPeerPort));
    }

    private Void acceptAll(ServerSocket standIn) throws IOException {
        while (true) {
            Socket socket = standIn.accept();
            accepted.add(socket);
            Future<?> unused = threads.submit(() -> greet(socket));
        }
    }

    /** Answers every ApiVersions but the very first, and hands the connection over at its first Fetch. */
    private boolean greet(Socket socket) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        while (true) {
            ByteBuffer frame = ByteBuffer.wrap(in.readNBytes(in.readInt()));
            RequestHeader header = RequestHeader.parse(frame);
            if (header.apiKey() == ApiKeys.FETCH) {
                return fetches.add(
                        new Fetch(socket, new FetchRequestData(new ByteBufferAccessor(frame), header.apiVersion())));
            }
            if (ungreeted.complete(socket)) {
                return false;
            }
            ApiVersionsResponseData versions = new ApiVersionsResponseData();
            versions.apiKeys().add(ApiVersionsResponse.toApiVersion(ApiKeys.FETCH));
            byte[] body = RawClient.serialize(versions, header.apiVersion());
            DataOutputStream out = new DataOutputStream(socket.getOutputStream());
            out.writeInt(Integer.BYTES + body.length);
            out.writeInt(header.correlationId());
            out.write(body);
        }
    }
}
