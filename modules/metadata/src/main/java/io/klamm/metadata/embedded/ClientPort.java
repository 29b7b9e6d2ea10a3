package io.klamm.metadata.embedded;

import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** The port on which an embedded server takes clients. It accepts nobody before {@code connections} is started. */
record ClientPort(ServerCnxnFactory connections) {
    private static final int MAX_CONNECTIONS = 200;
    private static final long RELEASE_WAIT_MS = 5_000;

    /** Keeps the server from logging in with the JVM's JAAS file. */
    private static final String ABSENT_JAAS_SECTION = "KlammEmbeddedZooKeeper";

    /** With {@code tls}, it admits only those whom that context trusts. */
    static ClientPort bind(InetSocketAddress address, Optional<SSLContext> tls) throws IOException {
        return new ClientPort(tls.isPresent() ? guarded(address, tls.get()) : open(address));
    }

    /** Throws if {@code address} cannot be listened on. For the ports that ZooKeeper binds only later. */
    static void probe(InetSocketAddress address) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(address);
        }
    }

    private static ServerCnxnFactory open(InetSocketAddress address) throws IOException {
        Open connections = new Open();
        try {
            connections.configure(address, MAX_CONNECTIONS);
        } catch (IOException e) {
            connections.shutdown();
            throw e;
        }
        return connections;
    }

    /** ZooKeeper has TLS only in its Netty server, which cannot be subclassed and binds when it is started. */
    private static ServerCnxnFactory guarded(InetSocketAddress address, SSLContext tls) throws IOException {
        probe(address);
        Map<String, String> properties = Map.of(
                ServerCnxnFactory.ZOOKEEPER_SERVER_CNXN_FACTORY,
                NettyServerCnxnFactory.class.getName(),
                NettyServerCnxnFactory.PORT_UNIFICATION_KEY,
                "false",
                "zookeeper.maxCnxns",
                Integer.toString(MAX_CONNECTIONS),
                "zookeeper.sasl.serverconfig",
                ABSENT_JAAS_SECTION);
        ServerCnxnFactory connections =
                JvmWide.with(properties, () -> ServerCnxnFactory.createFactory(address, MAX_CONNECTIONS));
        Guard.clientPort((NettyServerCnxnFactory) connections, tls);
        return connections;
    }

    boolean isServing() {
        ZooKeeperServer server = connections.getZooKeeperServer();
        return server != null && server.isRunning();
    }

    /** Frees the port ahead of a shutdown, which with Netty would return before it has. */
    void release() {
        if (connections instanceof NettyServerCnxnFactory netty && netty.getParentChannel() != null) {
            Channel listener = netty.getParentChannel();
            if (listener.isOpen()) {
                listener.close().awaitUninterruptibly(RELEASE_WAIT_MS);
                // A selector lets go of a closed socket only in its next round.
                listener.eventLoop()
                        .schedule(() -> {}, 1, TimeUnit.MILLISECONDS)
                        .awaitUninterruptibly(RELEASE_WAIT_MS);
            }
        }
    }

    /** Stops the server too. */
    void close() {
        release();
        connections.shutdown();
    }

    private static final class Open extends NIOServerCnxnFactory {
        /** The inherited method reads a system property, and warns that it is not set. */
        @Override
        protected void initMaxCnxns() {
            maxCnxns = MAX_CONNECTIONS;
        }

        /** The JVM's JAAS file is meant for the broker's own listeners. */
        @Override
        protected void configureSaslLogin() {}
    }
}
