package io.klamm.metadata.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** The port on which an embedded server takes clients. Its {@code shutdown} stops that server too. */
final class ClientPort extends NIOServerCnxnFactory {
    private static final int MAX_CONNECTIONS = 200;

    private ClientPort() {}

    /** Holds the port, and accepts nobody before {@link #start}. */
    static ClientPort bind(InetSocketAddress address) throws IOException {
        ClientPort port = new ClientPort();
        try {
            port.configure(address, MAX_CONNECTIONS);
        } catch (IOException e) {
            port.shutdown();
            throw e;
        }
        return port;
    }

    boolean isServing() {
        ZooKeeperServer server = getZooKeeperServer();
        return server != null && server.isRunning();
    }

    /** The inherited method reads a system property, and warns that it is not set. */
    @Override
    protected void initMaxCnxns() {
        maxCnxns = MAX_CONNECTIONS;
    }

    /** The JVM's JAAS file is meant for the broker's own listeners. */
    @Override
    protected void configureSaslLogin() {}
}
