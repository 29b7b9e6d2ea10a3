package io.klamm.cli.zookeeper;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.klamm.tools.frame.Pairs;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;

/** Reads a {@code zoo.cfg} with ZooKeeper's own parser, and makes sure that its ports can be had. */
final class ZooCfg {
    private static final String ADMIN_SERVER = "admin.enableServer";

    private ZooCfg() {}

    static QuorumPeerConfig read(Path file, Terminal terminal) {
        Map<String, String> keys = Pairs.inFile(file);
        if (!keys.getOrDefault(ADMIN_SERVER, "").strip().equals("false")
                && keys.keySet().stream().anyMatch(key -> key.startsWith("admin."))) {
            terminal.warn("The admin keys have no effect, since ZooKeeper's web server is not part of Klamm;"
                    + " the four-letter words of 4lw.commands.whitelist tell the same.");
        }
        QuorumPeerConfig config = new QuorumPeerConfig();
        try {
            config.parse(file.toAbsolutePath().toString());
        } catch (QuorumPeerConfig.ConfigException refused) {
            throw new ToolException("ZooKeeper refuses " + file, Throwables.getRootCause(refused));
        }
        System.setProperty("zookeeper." + ADMIN_SERVER, "false");
        if (clientAddresses(config).isEmpty() && !config.isDistributed()) {
            throw new ToolException(file + " sets neither clientPort nor secureClientPort.");
        }
        clientAddresses(config).forEach(ZooCfg::probe);
        if (config.isDistributed()) {
            peerAddresses(config, file).forEach(ZooCfg::probe);
        }
        return config;
    }

    static List<InetSocketAddress> clientAddresses(QuorumPeerConfig config) {
        return Stream.of(config.getClientPortAddress(), config.getSecureClientPortAddress())
                .filter(Objects::nonNull)
                .toList();
    }

    static String text(InetSocketAddress address) {
        return HostAndPort.fromParts(address.getHostString(), address.getPort()).toString();
    }

    /** ZooKeeper binds these later, on threads of its own, where a failure would come after the start had returned. */
    private static List<InetSocketAddress> peerAddresses(QuorumPeerConfig config, Path file) {
        QuorumPeer.QuorumServer own = config.getServers().get(config.getServerId());
        if (own == null) {
            throw new ToolException("The file myid in " + config.getDataDir() + " holds " + config.getServerId()
                    + ", and " + file + " has no server." + config.getServerId() + ".");
        }
        return Stream.of(own.addr, own.electionAddr)
                .flatMap(addresses -> addresses.getAllAddresses().stream())
                .map(address -> config.getQuorumListenOnAllIPs() ? new InetSocketAddress(address.getPort()) : address)
                .toList();
    }

    private static void probe(InetSocketAddress address) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(address);
        } catch (IOException e) {
            throw new ToolException("ZooKeeper cannot listen on " + text(address), e);
        }
    }
}
